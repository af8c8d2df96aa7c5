/* The schemas that a world's tables share. The context of a reader or a checker is the World. */
#pragma once

#include "ecs/ecs_schema.h"
#include "sim/world.h"

#define FAR 1e7           /* m; beyond anything on a map */
#define LONGEST_TIME 1e10 /* s */
#define FASTEST 1e4       /* m/s */

/* Ranges, for a field's options. */
#define AT_MOST(limit) .low = 0, .high = (limit)
#define WITHIN(limit) .low = -(limit), .high = (limit)
#define BETWEEN(least, most) .low = (least), .high = (most)
#define ANY_INTEGER WITHIN(INFINITY) /* of 64 bits */
#define A_LEVEL WITHIN(DEEPEST_LEVEL)
#define AN_ID AT_MOST(1e15)
#define A_COUNT AT_MOST(INT_MAX / 2)

/* For a type that three functions turn into a plainer record, and back. */
#define SAVED_AS(Type, record, its_write, its_read, its_check)                                                         \
    {                                                                                                                  \
        .kind = SCHEMA_CUSTOM, .size = sizeof(Type), .item = (record), .write = (its_write), .read = (its_read),       \
        .check_within = (its_check)                                                                                    \
    }

/* The context of a writer. */
typedef struct {
    const Map *map;
    Table profile_numbers; /* by address: a profile's place among the map's, or in a hash its digest */
} Numbering;

void numbering_make(Numbering *numbering, const Map *map, bool for_hash);

/* schema_links.c: pointers, entities and indices that name something else. Those called ANY may name nothing. */
extern const Schema TRACK_LINK, ANY_TRACK_LINK, LANE_LINK, ANY_LANE_LINK, ANY_PROFILE_LINK;
extern const Schema NODE_LINK, ROAD_LINK, VEHICLE_LINK, BODY_LINK, ANY_BODY_LINK, RIG_LINK, KIND_LINK, FLOW_LINK,
    TRACK_ID_LINK, LIVE_TRACK_ID_LINK, LANE_ID_LINK;
/* The lists that own what the first of those point to. */
extern const Schema ALL_TRACKS, ALL_PROFILES;

/* schema_geometry.c */
extern const Schema VEC2_SCHEMA, BOX_SCHEMA, POSE_SCHEMA, PATH_SCHEMA, SLAB_SCHEMA, BAND_SCHEMA, BODY_SCHEMA,
    RIG_SCHEMA, RANDOM_SCHEMA;
/* schema_map.c and schema_tracks.c */
extern const Schema COLOUR_SCHEMA, MAP_SCHEMA, NODE_SCHEMA, ROAD_SCHEMA, AREA_SCHEMA, PROFILE_SCHEMA, SURFACE_SCHEMA,
    LINE_STYLE_SCHEMA, CONTROL_SCHEMA, FLOW_CHOICE, JUNCTION_SCHEMA, TRACK_SCHEMA;
/* schema_vehicles.c, schema_demand.c and schema_traffic.c */
extern const Schema VEHICLE_SCHEMA, TRAVELLER_SCHEMA, TRIP_SCHEMA, SPOT_SCHEMA, DEMAND_SCHEMA, ENDPOINT_SCHEMA,
    CARRIAGEWAY_SCHEMA, SURVEY_SCHEMA, TRAFFIC_SCHEMA, OUTCOME_CHOICE;
/* schema_edits.c */
extern const Schema HEIRS_SCHEMA, CONSTRUCTION_SCHEMA, HISTORY_SCHEMA, WORKS_SCHEMA;
/* schema_sideways.c */
extern const Schema SHIFT_SCHEMA, VISIT_SCHEMA, PASS_SCHEMA, OVERTAKING_SCHEMA, STOP_SCHEMA, COURSE_SCHEMA;
/* schema_ways.c, and what it borrows from schema_tracks.c */
extern const Schema WAYS_SCHEMA, ASPECT_CHOICE;
/* schema_fluids.c */
extern const Schema FLUIDS_SCHEMA;
/* schema_cover.c */
extern const Schema COVER_SCHEMA;
/* schema_physics.c */
extern const Schema PHYSICS_SCHEMA;
/* schema_walking.c */
extern const Schema WALKING_SCHEMA;
/* schema_parking.c */
extern const Schema PARKING_SCHEMA;
/* schema_sky.c */
extern const Schema SKY_SCHEMA;

static inline const Map *written_map(const Writer *writer) {
    return ((const Numbering *)writer->context)->map;
}

static inline Map *read_map(const Reader *reader) {
    return ((World *)reader->context)->map;
}

static inline const Map *checked_map(const Checker *checker) {
    return ((const World *)checker->context)->map;
}

static inline const Traffic *checked_traffic(const Checker *checker) {
    return ((const World *)checker->context)->traffic;
}
