/* Passages, convoys and crossings in a save. */
#include "sim/schemas.h"

#define A_RATE BETWEEN(0.01, 100)
#define A_TIME AT_MOST(LONGEST_TIME)
#define LONGEST_PASSAGE 1e6 /* m */

static const SchemaField STINT_FIELDS[] = {
    FIELD_AS(Stint, road, &ENTITY_SCHEMA),
    FIELD(Stint, forward),
    FIELD(Stint, from, WITHIN(FAR)),
    FIELD(Stint, level, A_LEVEL),
    FIELD(Stint, speed_limit, BETWEEN(0.01, FASTEST)),
    FIELD_AS(Stint, marks, &VEC2_SCHEMA),
};
DEFINE_SCHEMA(STINT, Stint);

static const SchemaField HANDLING_FIELDS[] = {
    FIELD(Handling, acceleration, A_RATE),
    FIELD(Handling, braking, A_RATE),
    FIELD(Handling, bend_acceleration, A_RATE),
    FIELD(Handling, top_speed, BETWEEN(0.01, INFINITY)),
};
DEFINE_SCHEMA(HANDLING, Handling);

static bool check_passage(Checker *checker, const void *value) {
    const Passage *passage = value;
    bool sound = passage->rig > 0 && passage->path.segments.count > 0 && passage->path.length < LONGEST_PASSAGE &&
                 passage->stints.count > 0 && passage->halts.count > 1 && passage->halts.count <= MOST_HALTS;
    for (int i = 0; sound && i < passage->halts.count; i++)
        sound = passage->halts.items[i] > (i > 0 ? passage->halts.items[i - 1] : 0) &&
                passage->halts.items[i] < passage->path.length + 1;
    return checker_expect(checker, sound, "it has no rig, no way, or no halts in order along that");
}

static const SchemaField PASSAGE_FIELDS[] = {
    FIELD(Passage, number, A_COUNT),
    FIELD(Passage, users, A_COUNT),
    FIELD_AS(Passage, kind, &KIND_LINK),
    FIELD_AS(Passage, rig, &RIG_LINK),
    FIELD_AS(Passage, handling, &HANDLING_SCHEMA),
    FIELD_AS(Passage, path, &PATH_SCHEMA),
    LIST(Passage, stints, &STINT_SCHEMA),
    LIST(Passage, halts, &DOUBLE_SCHEMA, AT_MOST(FAR)),
    UNSAVED(Passage, patches),
    UNSAVED(Passage, blocks),
};
DEFINE_SCHEMA(PASSAGE, Passage, .check = check_passage);

static const char *const CONVOY_STAGE_NAMES[] = {
    [CONVOY_WAITING] = "waiting", [CONVOY_READY] = "ready", [CONVOY_RUNNING] = "running"};
static const Schema CONVOY_STAGE_CHOICE = CHOICE(CONVOY_STAGE_NAMES);

static const SchemaField CONVOY_FIELDS[] = {
    FIELD(Convoy, id, AN_ID),
    FIELD(Convoy, passage, A_COUNT),
    FIELD_AS(Convoy, stage, &CONVOY_STAGE_CHOICE),
    FIELD(Convoy, nose, AT_MOST(FAR)),
    FIELD(Convoy, speed, AT_MOST(FASTEST)),
    FIELD(Convoy, last_move, AT_MOST(FASTEST)),
    FIELD(Convoy, reach, AT_MOST(FAR)),
    FIELD(Convoy, end, AT_MOST(INFINITY), .traits = UNHASHED),
    FIELD(Convoy, halt, AT_MOST(MOST_HALTS)),
    FIELD(Convoy, dwell, A_TIME),
    FIELD(Convoy, started, A_TIME),
    FIELD(Convoy, standing, A_TIME),
    FIELD(Convoy, refused, A_TIME),
};
DEFINE_SCHEMA(CONVOY, Convoy);

static const SchemaField CROSSING_FIELDS[] = {
    FIELD(Crossing, passage, A_COUNT),
    FIELD(Crossing, first, AT_MOST(LONGEST_PASSAGE)),
    FIELD(Crossing, last, AT_MOST(LONGEST_PASSAGE)),
    FIELD(Crossing, is_shared),
    FIELD_AS(Crossing, aspect, &ASPECT_CHOICE),
    FIELD(Crossing, since, A_TIME),
    FIELD_AS(Crossing, obstacle, &ENTITY_SCHEMA),
    UNSAVED(Crossing, barriers),
};
DEFINE_SCHEMA(CROSSING, Crossing);

static bool check_ways(Checker *checker, const void *value) {
    const Ways *ways = value;
    bool sound = ways->passages.count <= MOST_PASSAGES && ways->convoys.count <= MOST_CONVOYS;
    array_each(convoy, &ways->convoys) {
        const Passage *passage = ways_passage(ways, convoy->passage);
        sound = sound && passage && convoy->halt < passage->halts.count;
    }
    array_each(crossing, &ways->crossings)
        sound = sound && ways_passage(ways, crossing->passage) && crossing->first <= crossing->last;
    return checker_expect(checker, sound, "it holds too much, or a convoy or a crossing is on no passage");
}

static const SchemaField WAYS_FIELDS[] = {
    LIST(Ways, passages, &PASSAGE_SCHEMA),
    LIST(Ways, convoys, &CONVOY_SCHEMA),
    LIST(Ways, crossings, &CROSSING_SCHEMA),
    FIELD(Ways, last_number, A_COUNT),
    UNSAVED(Ways, traffic),
    UNSAVED(Ways, revision),
    UNSAVED(Ways, retired),
};
DEFINE_SCHEMA(WAYS, Ways, .check = check_ways);
