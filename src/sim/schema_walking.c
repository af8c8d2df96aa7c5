/* Walkers in a save. Each carries its own way, so it needs nothing that is derived from the map. */
#include "sim/schemas.h"

#define A_DELAY AT_MOST(1000)

static const SchemaField TASTES_FIELDS[] = {
    FIELD(Tastes, speed, BETWEEN(0.1, FASTEST_WALKER)),
    FIELD(Tastes, rough, BETWEEN(1, 100)),
    FIELD(Tastes, shared, BETWEEN(1, 100)),
    FIELD(Tastes, gap_delay, A_DELAY),
    FIELD(Tastes, marked_delay, A_DELAY),
    FIELD(Tastes, signal_delay, A_DELAY),
};
DEFINE_SCHEMA(TASTES, Tastes);

static const SchemaField WHEREABOUTS_FIELDS[] = {FIELD_AS(Whereabouts, position, &VEC2_SCHEMA),
                                                 FIELD(Whereabouts, level, A_LEVEL)};
DEFINE_SCHEMA(WHEREABOUTS, Whereabouts);

static const SchemaField WAYPOINT_FIELDS[] = {
    FIELD_AS(Waypoint, position, &VEC2_SCHEMA),
    FIELD(Waypoint, play, AT_MOST(1000)),
    FIELD(Waypoint, level, A_LEVEL),
    FIELD(Waypoint, is_exposed),
    FIELD(Waypoint, is_afield),
};
DEFINE_SCHEMA(WAYPOINT, Waypoint);

static const char *const GAIT_NAMES[] = {[GAIT_WALKING] = "walking",
                                         [GAIT_WAITING] = "waiting",
                                         [GAIT_ASKING] = "asking",
                                         [GAIT_CROSSING] = "crossing",
                                         [GAIT_STAYING] = "staying"};
static const Schema GAIT_CHOICE = CHOICE(GAIT_NAMES);

static bool check_walker(Checker *checker, const void *value) {
    const Walker *walker = value;
    bool has_way = walker->leg >= 1 && walker->leg <= walker->way.count;
    return checker_expect(checker, walker->gait == GAIT_STAYING ? walker->way.count == 0 : has_way,
                          "it is not on its way");
}

static const SchemaField WALKER_FIELDS[] = {
    FIELD(Walker, id, AN_ID),
    FIELD(Walker, kind, A_COUNT),
    FIELD_AS(Walker, position, &VEC2_SCHEMA),
    FIELD_AS(Walker, direction, &VEC2_SCHEMA),
    FIELD_AS(Walker, last_position, &VEC2_SCHEMA),
    FIELD(Walker, level, A_LEVEL),
    FIELD(Walker, pace, AT_MOST(FASTEST_WALKER)),
    FIELD(Walker, aside, WITHIN(1)),
    FIELD_AS(Walker, gait, &GAIT_CHOICE),
    FIELD(Walker, is_out),
    FIELD(Walker, stays),
    FIELD_AS(Walker, tastes, &TASTES_SCHEMA),
    FIELD_AS(Walker, goal, &WHEREABOUTS_SCHEMA),
    LIST(Walker, way, &WAYPOINT_SCHEMA),
    FIELD(Walker, leg, A_COUNT),
    FIELD(Walker, revision, .traits = UNHASHED),
    FIELD(Walker, detours, A_COUNT),
    FIELD(Walker, left),
    FIELD(Walker, stuck, AT_MOST(1e6)),
    FIELD(Walker, waited, AT_MOST(LONGEST_TIME)),
    FIELD(Walker, started, AT_MOST(LONGEST_TIME)),
    FIELD(Walker, distance, AT_MOST(1e12)),
    FIELD_AS(Walker, shooed, &VEC2_SCHEMA),
    UNSAVED(Walker, is_done),
};
DEFINE_SCHEMA(WALKER, Walker, .check = check_walker);

static const SchemaField WALKER_KIND_FIELDS[] = {FIELD(WalkerKind, name)};
DEFINE_SCHEMA(WALKER_KIND, WalkerKind);

static const SchemaField WALKING_TOTALS_FIELDS[] = {
    FIELD(WalkingTotals, started, AN_ID),
    FIELD(WalkingTotals, arrived, AN_ID),
    FIELD(WalkingTotals, stranded, AN_ID),
    FIELD(WalkingTotals, longest_wait, AT_MOST(LONGEST_TIME)),
};
DEFINE_SCHEMA(WALKING_TOTALS, WalkingTotals);

static bool check_walking(Checker *checker, const void *value) {
    const Walking *walking = value;
    array_each(kind, &walking->kinds)
        if (!kind->name)
            return checker_expect(checker, false, "a kind has no name");
    array_each(walker, &walking->walkers)
        if (walker->kind >= walking->kinds.count || (walker > walking->walkers.items && walker[-1].id >= walker->id))
            return checker_expect(checker, false, "a walker is of no kind, or out of order");
    return checker_expect(checker, walking->walkers.count <= MOST_WALKERS, "it holds too many");
}

static const SchemaField WALKING_FIELDS[] = {
    LIST(Walking, walkers, &WALKER_SCHEMA),
    LIST(Walking, kinds, &WALKER_KIND_SCHEMA),
    FIELD_AS(Walking, totals, &WALKING_TOTALS_SCHEMA),
    UNSAVED(Walking, traffic),
    UNSAVED(Walking, ways),
    UNSAVED(Walking, rules),
    UNSAVED(Walking, finder),
    UNSAVED(Walking, is_filed),
    UNSAVED(Walking, close),
    UNSAVED(Walking, far),
    UNSAVED(Walking, claimants),
    UNSAVED(Walking, notices),
    UNSAVED(Walking, perils),
    UNSAVED(Walking, imprints),
    UNSAVED(Walking, obstacles),
    UNSAVED(Walking, obstacle_boxes),
    UNSAVED(Walking, found),
    UNSAVED(Walking, near),
    UNSAVED(Walking, crossed),
};
DEFINE_SCHEMA(WALKING, Walking, .check = check_walking);
