#include "walk/walking.h"

#include "walk/caution.h"
#include "walk/crossings.h"
#include "walk/crowding.h"
#include "walk/perils.h"
#include "walk/stride.h"

#define CLOSE_CELL 3.0     /* m */
#define FAR_CELL 20.0      /* m */
#define CLAIMANT_CELL 48.0 /* m */
#define AT_GOAL 0.35       /* m */
#define NEAR_GOAL 5.0      /* m within which one who can get no nearer has arrived */
#define LONGEST_QUEUE 15.0 /* m likewise, for one who comes up to others who wait there */
#define GOAL_PATIENCE 2.0  /* s for which it tries */
#define GIVING_UP 180.0    /* s without headway after which it goes indoors where it is */

enum { MOST_REPLANS = 8 };   /* in a step */
enum { MOST_DETOURS = 100 }; /* on a walk, after which it gives up too */

int walking_kind(Walking *walking, const char *name) {
    for (int i = 0; i < walking->kinds.count; i++)
        if (strcmp(walking->kinds.items[i].name, name) == 0)
            return i;
    array_push(&walking->kinds, (WalkerKind){memory_copy_text(name)});
    return walking->kinds.count - 1;
}

static int slot_for(const Walking *walking, uint64_t id) {
    int low = 0;
    int high = walking->walkers.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (walking->walkers.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Walker *walking_find(const Walking *walking, uint64_t id) {
    int slot = slot_for(walking, id);
    return slot < walking->walkers.count && walking->walkers.items[slot].id == id ? &walking->walkers.items[slot]
                                                                                  : NULL;
}

Walker *walking_add(Walking *walking, const WalkerDef *def) {
    Walker walker = {.id = def->id,
                     .kind = def->kind,
                     .position = def->from.position,
                     .last_position = def->from.position,
                     .direction = {1, 0},
                     .level = def->from.level,
                     .pace = def->tastes.speed,
                     .aside = def->aside,
                     .gait = GAIT_STAYING,
                     .stays = true,
                     .tastes = def->tastes,
                     .goal = def->from};
    int slot = slot_for(walking, def->id);
    array_insert(&walking->walkers, slot, walker);
    walking->is_filed = false;
    return &walking->walkers.items[slot];
}

static bool find_way(Walking *walking, Walker *walker, Whereabouts goal) {
    const Map *map = walking->traffic->map;
    WalkEstimate estimate;
    if (!wayfinder_find(&walking->finder, map, (Whereabouts[]){{walker->position, walker->level}, goal},
                        &walker->tastes, &walker->way, &estimate))
        return false;
    walker->goal = goal;
    walker->revision = map->revision;
    walker->gait = walker->gait == GAIT_STAYING ? GAIT_WALKING : walker->gait;
    walker->level = walker->is_out ? walker->level : walker->way.items[0].level;
    stride_begin_leg(walker, 1);
    return true;
}

bool walking_send(Walking *walking, Walker *walker, Whereabouts goal) {
    if (!find_way(walking, walker, goal))
        return false;
    walker->started = traffic_time(walking->traffic);
    walker->distance = 0;
    walker->detours = 0;
    walking->totals.started++;
    walking->is_filed = false;
    return true;
}

void walking_remove(Walking *walking, Walker *walker) {
    int slot = (int)(walker - walking->walkers.items);
    array_free(&walker->way);
    array_remove(&walking->walkers, slot);
    walking->is_filed = false;
}

void walking_file(Walking *walking) {
    if (walking->is_filed)
        return;
    int count = walking->walkers.count;
    cells_begin(&walking->close, CLOSE_CELL, count);
    cells_begin(&walking->far, FAR_CELL, count);
    cells_begin(&walking->claimants, CLAIMANT_CELL, count / 4);
    for (int i = 0; i < count; i++) {
        const Walker *walker = &walking->walkers.items[i];
        cells_add(&walking->close, i, walker->position);
        cells_add(&walking->far, i, walker->position);
        if (walker_has_claim(walker))
            cells_add(&walking->claimants, i, walker->position);
    }
    walking->is_filed = true;
}

static void end_walk(Walking *walking, Walker *walker, bool is_stranded) {
    walking->totals.arrived += !is_stranded;
    walking->totals.stranded += is_stranded;
    walker->is_done = is_stranded || !walker->stays;
    walker->gait = GAIT_STAYING;
    array_clear(&walker->way);
    stride_begin_leg(walker, 0);
    walking->rules.arrive(walking->rules.context, walker, is_stranded);
}

/* One who is in the road first gets out of it. */
static void follow_edits(Walking *walking) {
    int replans = 0;
    array_each(walker, &walking->walkers) {
        if (walker->revision == walking->traffic->map->revision || walker->gait >= GAIT_CROSSING)
            continue;
        if (!find_way(walking, walker, walker->goal))
            end_walk(walking, walker, true);
        if (++replans == MOST_REPLANS)
            return;
    }
}

/* Before the drivers decide, while each still says what held it in the last step. */
static void look(void *context) {
    Walking *walking = context;
    if (walking->walkers.count == 0)
        return;
    if (!schedule_pending(walking->traffic->map->schedule))
        follow_edits(walking);
    walking_file(walking);
    crossings_decide(walking);
}

static void caution(void *context) {
    Walking *walking = context;
    if (walking->walkers.count == 0)
        return;
    walking_file(walking);
    caution_drivers(walking);
    perils_of_obstacles(walking);
    perils_of_convoys(walking);
}

static bool has_arrived(Walking *walking, const Walker *walker) {
    double distance = vec2_distance(walker->position, walker->goal.position);
    if (walker->leg >= walker->way.count || (distance < AT_GOAL && walker->level == array_last(&walker->way).level))
        return true;
    if (walker->stays && walker->gait == GAIT_WALKING && distance < LONGEST_QUEUE &&
        crowding_meets_stayer(walking, walker))
        return true;
    return distance < NEAR_GOAL && (walker->stuck > GOAL_PATIENCE || stride_is_at_blocked_goal(walking, walker));
}

static void drop_those_done(Walking *walking) {
    int kept = 0;
    array_each(walker, &walking->walkers) {
        if (walker->is_done)
            array_free(&walker->way);
        else if (walker != &walking->walkers.items[kept++])
            walking->walkers.items[kept - 1] = *walker;
    }
    walking->walkers.count = kept;
}

static void move(void *context) {
    Walking *walking = context;
    array_each(walker, &walking->walkers) {
        stride_take(walking, walker);
        if (walker->gait == GAIT_STAYING)
            continue;
        if (has_arrived(walking, walker))
            end_walk(walking, walker, false);
        else if (walker->stuck > GIVING_UP || walker->detours > MOST_DETOURS)
            end_walk(walking, walker, true);
    }
    drop_those_done(walking);
    walking->is_filed = false;
}

Walking *walking_create(Schedule *schedule, Traffic *traffic) {
    Walking *walking = NEW(Walking);
    walking->traffic = traffic;
    traffic->crowd = (Crowd){walking, perils_is_trodden};
    schedule_add(schedule, &(System){"kerbs", PHASE_CLAIM, false, walking, look});
    schedule_add(schedule, &(System){"caution", PHASE_DECIDE, false, walking, caution});
    schedule_add(schedule, &(System){"walking", PHASE_MOVE, false, walking, move});
    return walking;
}

void walking_free(Walking *walking) {
    array_each(walker, &walking->walkers)
        array_free(&walker->way);
    array_each(kind, &walking->kinds)
        free(kind->name);
    array_free(&walking->walkers);
    array_free(&walking->kinds);
    wayfinder_free(&walking->finder);
    cells_free(&walking->close);
    cells_free(&walking->far);
    cells_free(&walking->claimants);
    array_free(&walking->notices);
    array_free(&walking->perils);
    array_free(&walking->imprints);
    grid_free(&walking->obstacles);
    array_free(&walking->obstacle_boxes);
    array_free(&walking->found);
    array_free(&walking->near);
    array_free(&walking->crossed);
    free(walking);
}
