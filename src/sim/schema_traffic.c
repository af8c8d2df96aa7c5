/* Traffic as a whole, and who holds each track, in a save. */
#include "sim/schemas.h"

#include "traffic/alarms.h"
#include "traffic/contacts.h"
#include "traffic/obstacles.h"

#define A_TOTAL AT_MOST(1e18)

static const char *const OUTCOME_NAMES[] = {[OUTCOME_ARRIVED] = "arrived",
                                            [OUTCOME_DIVERTED] = "diverted",
                                            [OUTCOME_REMOVED] = "removed",
                                            [OUTCOME_WRECKED] = "wrecked"};
const Schema OUTCOME_CHOICE = CHOICE(OUTCOME_NAMES);

static bool check_kind(Checker *checker, const void *value) {
    const char *name = ((const Kind *)value)->name;
    return checker_expect(checker, name && !name[strspn(name, ID_CHARACTERS)], "its name is no id");
}

static const SchemaField KIND_FIELDS[] = {
    FIELD(Kind, name),
    FIELD_AS(Kind, traveller, &TRAVELLER_SCHEMA),
    FIELD(Kind, wheelbase, AT_MOST(100)),
    FIELD(Kind, spawned, A_COUNT),
    FIELD(Kind, arrived, A_COUNT),
};
DEFINE_SCHEMA(KIND, Kind, .check = check_kind);

static const SchemaField HOLDER_FIELDS[] = {
    FIELD_AS(Holder, vehicle, &VEHICLE_LINK),
    FIELD(Holder, base, WITHIN(LONGEST_TIME * 100)),
    FIELD_AS(Holder, band, &BAND_SCHEMA),
    FIELD_AS(Holder, body, &ANY_BODY_LINK),
    FIELD(Holder, is_guest),
};
DEFINE_SCHEMA(HOLDER, Holder);

static const SchemaField PROMISE_FIELDS[] = {
    FIELD_AS(Promise, vehicle, &ENTITY_SCHEMA),
    FIELD(Promise, length),
    FIELD(Promise, since),
    FIELD(Promise, until),
};
DEFINE_SCHEMA(PROMISE, Promise);

static const SchemaField BLOCKAGE_FIELDS[] = {
    FIELD_AS(Blockage, entity, &ENTITY_SCHEMA), FIELD(Blockage, from, WITHIN(FAR)),
    FIELD(Blockage, to, WITHIN(FAR)),           FIELD_AS(Blockage, band, &BAND_SCHEMA),
    FIELD(Blockage, speed, WITHIN(FASTEST)),    FIELD(Blockage, passable_from),
    FIELD(Blockage, bend, AT_MOST(FAR)),
};
DEFINE_SCHEMA(BLOCKAGE, Blockage);

static const SchemaField SWEEPER_FIELDS[] = {FIELD_AS(Sweeper, vehicle, &VEHICLE_LINK), FIELD(Sweeper, course)};
DEFINE_SCHEMA(SWEEPER, Sweeper);

/* With its extras in line, so that having none is the same as having empty ones. */
typedef struct {
    HolderArray holders, expected;
    BlockageArray blockages;
    EntityArray passers;
    SweeperArray sweepers;
    Promise promise, turn;
} SavedState;

static const SchemaField SAVED_STATE_FIELDS[] = {
    LIST(SavedState, holders, &HOLDER_SCHEMA),     LIST(SavedState, expected, &HOLDER_SCHEMA),
    LIST(SavedState, blockages, &BLOCKAGE_SCHEMA), LIST(SavedState, sweepers, &SWEEPER_SCHEMA),
    LIST(SavedState, passers, &VEHICLE_LINK),      FIELD_AS(SavedState, promise, &PROMISE_SCHEMA),
    FIELD_AS(SavedState, turn, &PROMISE_SCHEMA),
};
DEFINE_SCHEMA(SAVED_STATE, SavedState);

static SavedState saved_state(const TrackState *state) {
    const TrackExtras *extras = extras_of(state);
    return (SavedState){state->holders,   state->expected, extras->blockages, extras->passers,
                        extras->sweepers, extras->promise, extras->turn};
}

static void write_state(Writer *writer, const Schema *schema, const void *value) {
    SavedState saved = saved_state(value);
    schema_write(writer, schema->item, &saved);
}

static bool has_extras(const SavedState *saved) {
    return saved->blockages.items || saved->passers.items || saved->sweepers.items ||
           !entity_is_none(saved->promise.vehicle) || !entity_is_none(saved->turn.vehicle);
}

static void read_state(Reader *reader, const Schema *schema, void *value) {
    SavedState saved = {0};
    schema_read(reader, schema->item, &saved);
    TrackState *state = value;
    *state = (TrackState){saved.holders, saved.expected, NULL};
    if (has_extras(&saved))
        *extras_to_change(state) =
            (TrackExtras){saved.blockages, saved.passers, saved.sweepers, saved.promise, saved.turn};
}

static bool check_state(Checker *checker, const Schema *schema, const void *value) {
    SavedState saved = saved_state(value);
    return schema_check(checker, schema->item, &saved);
}

static const Schema TRACK_STATE_SCHEMA =
    SAVED_AS(TrackState, &SAVED_STATE_SCHEMA, write_state, read_state, check_state);

static bool check_obstacle(Checker *checker, const void *value) {
    const Obstacle *obstacle = value;
    return checker_expect(checker,
                          vec2_length(obstacle->velocity) < FASTEST && vec2_length(obstacle->slab.direction) < 2,
                          "it is too fast, or has no direction");
}

static const SchemaField OBSTACLE_FIELDS[] = {
    FIELD_AS(Obstacle, slab, &SLAB_SCHEMA),     FIELD(Obstacle, level, A_LEVEL), FIELD(Obstacle, is_barrier),
    FIELD_AS(Obstacle, velocity, &VEC2_SCHEMA), FIELD(Obstacle, is_lasting),     FIELD(Obstacle, is_claim),
};
DEFINE_SCHEMA(OBSTACLE, Obstacle, .check = check_obstacle);

static const SchemaField OBSTRUCTION_FIELDS[] = {
    LIST(Obstruction, parts, &OBSTACLE_SCHEMA),
    LIST(Obstruction, tracks, &TRACK_ID_LINK, .traits = ON_TRACKS),
    FIELD(Obstruction, still_since),
};
DEFINE_SCHEMA(OBSTRUCTION, Obstruction);

static void write_pairs(Writer *writer, const Schema *schema, const void *value) {
    (void)schema;
    const Table *pairs = value;
    put_list(writer, pairs->count);
    uint64_t key;
    for (int slot = 0; table_next(pairs, &slot, &key);)
        put_integer(writer, (int64_t)key);
}

static void read_pairs(Reader *reader, const Schema *schema, void *value) {
    (void)schema;
    for (int left = take_list(reader); left > 0 && reader_afford(reader, 8, sizeof(uint64_t)); left--)
        table_set(value, (uint64_t)take_integer(reader), 1);
}

static const Schema PAIRS = {.kind = SCHEMA_CUSTOM, .size = sizeof(Table), .write = write_pairs, .read = read_pairs};

static const SchemaField CONTACTS_FIELDS[] = {
    FIELD_AS(Contacts, pairs, &PAIRS), FIELD(Contacts, last_pair),    FIELD(Contacts, last_time),
    UNSAVED(Contacts, every_step),     UNSAVED(Contacts, footprints), UNSAVED(Contacts, marks),
    UNSAVED(Contacts, buckets),
};
DEFINE_SCHEMA(CONTACTS, Contacts);

static bool check_vigil(Checker *checker, const void *value) {
    const Vigil *vigil = value;
    return checker_expect(checker, vigil->calling <= vigil->turns.count, "it has fewer turns than it counts");
}

static const SchemaField VIGIL_FIELDS[] = {
    LIST(Vigil, turns, &TRACK_ID_LINK),
    FIELD(Vigil, calling, A_COUNT),
    FIELD(Vigil, call_range),
    FIELD(Vigil, gap_range),
    FIELD(Vigil, since, AT_MOST(LONGEST_TIME / 10)),
};
DEFINE_SCHEMA(VIGIL, Vigil, .check = check_vigil);

static const SchemaField TOTALS_FIELDS[] = {
    FIELD(TrafficTotals, spawned, A_TOTAL),    FIELD(TrafficTotals, arrived, A_TOTAL),
    FIELD(TrafficTotals, diverted, A_TOTAL),   FIELD(TrafficTotals, removed, A_TOTAL),
    FIELD(TrafficTotals, collisions, A_TOTAL), FIELD(TrafficTotals, vehicle_updates, A_TOTAL),
    FIELD(TrafficTotals, distance, A_TOTAL),   FIELD(TrafficTotals, longest_wait, A_TOTAL),
};
DEFINE_SCHEMA(TOTALS, TrafficTotals);

static const SchemaField TRAFFIC_FIELDS[] = {
    FIELD(Traffic, seed),
    FIELD(Traffic, steps, AT_MOST(LONGEST_TIME / 10)),
    FIELD_AS(Traffic, totals, &TOTALS_SCHEMA),
    LIST(Traffic, kinds, &KIND_SCHEMA),
    COMPONENT(Traffic, vehicles, &VEHICLE_SCHEMA, .traits = ON_TRACKS),
    COMPONENT(Traffic, released, &VEHICLE_SCHEMA),
    COMPONENT(Traffic, obstructions, &OBSTRUCTION_SCHEMA),
    COMPONENT(Traffic, alarms, &DOUBLE_SCHEMA, .traits = ON_TRACKS),
    COMPONENT(Traffic, vigils, &VIGIL_SCHEMA, .traits = ON_TRACKS),
    LIST(Traffic, tracks, &TRACK_STATE_SCHEMA, .traits = ON_TRACKS),
    FIELD(Traffic, map_revision, .traits = ON_TRACKS | UNHASHED),
    FIELD_AS(Traffic, works, POINTER_TO(&WORKS_SCHEMA), .traits = ON_TRACKS),
    FIELD_AS(Traffic, demand, POINTER_TO(&DEMAND_SCHEMA)),
    FIELD_AS(Traffic, survey, POINTER_TO(&SURVEY_SCHEMA)),
    FIELD_AS(Traffic, contacts, POINTER_TO(&CONTACTS_SCHEMA), .traits = UNHASHED),
    UNSAVED(Traffic, ecs),
    UNSAVED(Traffic, map),
    UNSAVED(Traffic, rules),
    UNSAVED(Traffic, crowd),
    UNSAVED(Traffic, router),
    UNSAVED(Traffic, encounters),
    UNSAVED(Traffic, agenda),
    UNSAVED(Traffic, crew),
};
DEFINE_SCHEMA(TRAFFIC, Traffic);
