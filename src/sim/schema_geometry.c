/* Points, paths and bodies in a save. */
#include "sim/schemas.h"

#include "base/random.h"

#define LONGEST_BODY 1000.0 /* m */
#define ROUNDING 1e-3

static const SchemaField RANDOM_FIELDS[] = {FIELD(Random, state)};
DEFINE_SCHEMA(RANDOM, Random);

static const SchemaField VEC2_FIELDS[] = {FIELD(Vec2, x, WITHIN(FAR)), FIELD(Vec2, y, WITHIN(FAR))};
DEFINE_SCHEMA(VEC2, Vec2);

static const SchemaField BOX_FIELDS[] = {FIELD_AS(Box, low, &VEC2_SCHEMA), FIELD_AS(Box, high, &VEC2_SCHEMA)};
DEFINE_SCHEMA(BOX, Box);

static bool check_pose(Checker *checker, const void *value) {
    return checker_expect(checker, vec2_length(((const Pose *)value)->direction) < 1 + ROUNDING, "it is no direction");
}

static const SchemaField POSE_FIELDS[] = {
    FIELD_AS(Pose, position, &VEC2_SCHEMA),
    FIELD_AS(Pose, direction, &VEC2_SCHEMA),
};
DEFINE_SCHEMA(POSE, Pose, .check = check_pose);

static const SchemaField SEGMENT_FIELDS[] = {
    FIELD_AS(Segment, start, &POSE_SCHEMA),
    FIELD(Segment, distance, AT_MOST(FAR)),
    FIELD(Segment, length, AT_MOST(FAR)),
    FIELD(Segment, curvature, WITHIN(FAR)),
};
DEFINE_SCHEMA(SEGMENT, Segment);

static bool check_path(Checker *checker, const void *value) {
    const Path *path = value;
    double length = 0;
    bool sound = true;
    array_each(segment, &path->segments) {
        sound = sound && segment->length > 0 && fabs(segment->distance - length) < ROUNDING &&
                fabs(segment->curvature * segment->length) < 4 * M_PI &&
                vec2_length(segment->start.direction) > 1 - ROUNDING;
        length += segment->length;
    }
    return checker_expect(checker, sound && fabs(path->length - length) < ROUNDING, "its segments do not make a path");
}

static const SchemaField PATH_FIELDS[] = {
    LIST(Path, segments, &SEGMENT_SCHEMA),
    FIELD(Path, length, AT_MOST(FAR)),
};
DEFINE_SCHEMA(PATH, Path, .check = check_path);

static const SchemaField SLAB_FIELDS[] = {
    FIELD_AS(Slab, centre, &VEC2_SCHEMA),
    FIELD_AS(Slab, direction, &VEC2_SCHEMA),
    FIELD(Slab, half_length, AT_MOST(LONGEST_BODY)),
    FIELD(Slab, half_width, AT_MOST(LONGEST_BODY)),
};
DEFINE_SCHEMA(SLAB, Slab);

static const SchemaField BAND_FIELDS[] = {FIELD(Band, low), FIELD(Band, high)};
DEFINE_SCHEMA(BAND, Band);

static const SchemaField BODY_FIELDS[] = {
    FIELD(Body, front, AT_MOST(LONGEST_BODY)),
    FIELD(Body, back, AT_MOST(LONGEST_BODY)),
    FIELD(Body, width, AT_MOST(LONGEST_BODY)),
    FIELD(Body, offset, WITHIN(LONGEST_BODY)),
};
DEFINE_SCHEMA(BODY, Body);

static const SchemaField TRAILER_FIELDS[] = {
    FIELD_AS(Trailer, body, &BODY_SCHEMA),
    FIELD(Trailer, hitch, WITHIN(LONGEST_BODY)),
    FIELD(Trailer, drawbar, BETWEEN(0.1, LONGEST_BODY)),
};
DEFINE_SCHEMA(TRAILER, Trailer);

static bool check_rig(Checker *checker, const void *value) {
    return checker_expect(checker, ((const Rig *)value)->trailers.count <= MOST_TRAILERS, "it has too many trailers");
}

static const SchemaField RIG_FIELDS[] = {
    FIELD_AS(Rig, unit, &BODY_SCHEMA),
    FIELD(Rig, wheelbase, BETWEEN(0.1, LONGEST_BODY)),
    FIELD(Rig, least_radius, BETWEEN(0.1, LONGEST_BODY)),
    LIST(Rig, trailers, &TRAILER_SCHEMA),
    FIELD(Rig, runs_on, A_COUNT),
    FIELD(Rig, floats),
};
DEFINE_SCHEMA(RIG, Rig, .check = check_rig);
