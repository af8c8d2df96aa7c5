#include "traffic/alarms.h"

#include "traffic/agenda.h"
#include "traffic/crew.h"
#include "traffic/holders.h"

#define ALARM_SLACK 1e-6 /* s, against rounding in sums of steps */

enum { WATCH_STEPS = 5, SHARE = 128 };

static int count_within(const Traffic *traffic, const HolderArray *holders, double range, bool only_moving) {
    int count = 0;
    array_each(holder, holders) {
        double distance = holder_distance_short(traffic, holder);
        count += distance >= 0 && distance <= range && !(only_moving && vehicle_of(traffic, holder->vehicle)->stalled);
    }
    return count;
}

static int count_demand(const Traffic *traffic, const int *turns, int count, double range, bool only_moving) {
    int demand = 0;
    for (int i = 0; i < count; i++) {
        const TrackState *state = &traffic->tracks.items[turns[i]];
        demand += count_within(traffic, &state->holders, range, only_moving) +
                  count_within(traffic, &state->expected, range, only_moving);
    }
    return demand;
}

int turns_count_demand(const Traffic *traffic, const int *turns, int count, double range, bool only_moving) {
    for (int link = 0; link < TURN_LINKS; link++)
        fetch_turns(traffic, turns, count, link);
    return count_demand(traffic, turns, count, range, only_moving);
}

static bool is_met(const Traffic *traffic, const Vigil *vigil) {
    const int *rest = vigil->turns.items + vigil->calling;
    return count_demand(traffic, vigil->turns.items, vigil->calling, vigil->call_range, false) > 0 &&
           count_demand(traffic, rest, vigil->turns.count - vigil->calling, vigil->gap_range, true) == 0;
}

static void keep_watch(const Traffic *traffic, int first, int end) {
    const Vigil *vigils = (const void *)traffic->vigils->values;
    const Vigil *due[SHARE];
    int count = 0;
    for (const Vigil *vigil = vigils + first; vigil < vigils + end; vigil++) {
        due[count] = vigil;
        count += (vigil->turns.count > 0) & (traffic->steps >= vigil->since) &
                 ((traffic->steps - vigil->since) % WATCH_STEPS == 0);
    }
    for (int i = 0; i < count; i++)
        __builtin_prefetch(due[i]->turns.items);
    for (int link = 0; link < TURN_LINKS; link++)
        for (int i = 0; i < count; i++)
            fetch_turns(traffic, due[i]->turns.items, due[i]->turns.count, link);
    for (int i = 0; i < count; i++) {
        double *alarm = ecs_get(traffic->alarms, traffic->vigils->members.entities.items[due[i] - vigils]);
        if (alarm && is_met(traffic, due[i]))
            *alarm = 0;
    }
}

void alarms_ring(void *context) {
    Traffic *traffic = context;
    double now = traffic_time(traffic);
    crew_run(traffic, ecs_count(traffic->vigils), SHARE, keep_watch);
    const Entity *junction = traffic->alarms->members.entities.items;
    ecs_each(double, alarm, traffic->alarms) {
        if (*alarm <= now + ALARM_SLACK) {
            alarms_end_vigil(traffic, *junction);
            *alarm = now + traffic->rules.update(traffic->rules.context, *junction);
        }
        junction++;
    }
}

void alarms_set(Traffic *traffic, Entity junction, double time) {
    if (isfinite(time) || ecs_has(traffic->alarms, junction))
        ecs_add(traffic->ecs, junction, traffic->alarms, &time);
}

void alarms_await(Traffic *traffic, Entity junction, const Vigil *vigil) {
    Vigil fresh = {.calling = 0};
    Vigil *kept = ecs_has(traffic->vigils, junction) ? ecs_get(traffic->vigils, junction) : &fresh;
    *kept = (Vigil){kept->turns, vigil->calling, vigil->call_range, vigil->gap_range, vigil->since};
    array_clear(&kept->turns);
    array_each(turn, &vigil->turns)
        array_push(&kept->turns, *turn);
    if (kept == &fresh)
        ecs_add(traffic->ecs, junction, traffic->vigils, kept);
}

void alarms_end_vigil(const Traffic *traffic, Entity junction) {
    Vigil *vigil = ecs_get(traffic->vigils, junction);
    if (!vigil)
        return;
    array_clear(&vigil->turns);
    vigil->calling = 0;
}

void vigil_release(void *data) {
    array_free(&((Vigil *)data)->turns);
}
