#include "ecs/schedule.h"

void schedule_add(Schedule *schedule, const System *system) {
    int index = schedule->systems.count;
    while (index > 0 && schedule->systems.items[index - 1].phase > system->phase)
        index--;
    array_insert(&schedule->systems, index, *system);
    array_insert(&schedule->seconds, index, 0);
}

void schedule_add_catch_up(Schedule *schedule, const CatchUp *catch_up) {
    array_push(&schedule->catch_ups, *catch_up);
}

void schedule_offer_halt(const Schedule *schedule) {
    if (schedule->halting.offer)
        schedule->halting.offer(schedule->halting.context);
}

bool schedule_has_run(const Schedule *schedule, const void *context, Phase phase) {
    for (int i = 0; i < schedule->systems_run; i++)
        if (schedule->systems.items[i].context == context && schedule->systems.items[i].phase == phase)
            return true;
    return false;
}

void schedule_step(Schedule *schedule) {
    schedule->systems_run = 0;
    array_each(system, &schedule->systems) {
        double start = schedule->clock ? schedule->clock() : 0;
        if (!system->immediate)
            ecs_defer(schedule->ecs);
        schedule->running = system;
        system->run(system->context);
        schedule->running = NULL;
        if (!system->immediate)
            ecs_flush(schedule->ecs);
        if (schedule->clock)
            schedule->seconds.items[system - schedule->systems.items] += schedule->clock() - start;
        schedule->systems_run++;
        schedule_offer_halt(schedule);
    }
}

const CatchUp *schedule_pending(const Schedule *schedule) {
    array_each(catch_up, &schedule->catch_ups)
        if (ecs_count(catch_up->stale) > 0)
            return catch_up;
    return NULL;
}

bool schedule_catch_up(Schedule *schedule, long budget) {
    const CatchUp *catch_up = schedule_pending(schedule);
    if (schedule->catching_up)
        return false;
    schedule->catching_up = true;
    while (catch_up && budget > 0) {
        Entity entity = array_last(&catch_up->stale->members.entities);
        ecs_remove(schedule->ecs, entity, catch_up->stale);
        budget -= catch_up->refresh(catch_up->context, entity);
        catch_up = schedule_pending(schedule);
    }
    schedule->catching_up = false;
    return catch_up == NULL;
}

void schedule_free(Schedule *schedule) {
    array_free(&schedule->systems);
    array_free(&schedule->seconds);
    array_free(&schedule->catch_ups);
}
