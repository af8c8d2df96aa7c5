/* What people edit of a map, in a save. */
#include "sim/schemas.h"

#include "map/arm.h"
#include "map/bans.h"

#define WIDEST_LANE 200.0 /* m */
#define WIDEST_ROAD 1e4   /* m */

static const SchemaField COLOUR_FIELDS[] = {
    FIELD(Colour, red),
    FIELD(Colour, green),
    FIELD(Colour, blue),
    FIELD(Colour, alpha),
};
DEFINE_SCHEMA(COLOUR, Colour);

static const SchemaField SURFACE_FIELDS[] = {
    FIELD_AS(Surface, colour, &COLOUR_SCHEMA),
    FIELD(Surface, material, AT_MOST(UINT8_MAX)),
    FIELD(Surface, layer, AT_MOST(SURFACE_LAYERS - 1)),
    FIELD(Surface, source),
};
DEFINE_SCHEMA(SURFACE, Surface);

static bool check_line(Checker *checker, const void *value) {
    const LineStyle *line = value;
    return checker_expect(checker, line->gap == 0 || line->gap >= 0.1, "its dashes are too fine");
}

static const SchemaField LINE_STYLE_FIELDS[] = {
    FIELD_AS(LineStyle, colour, &COLOUR_SCHEMA),
    FIELD(LineStyle, width, AT_MOST(WIDEST_LANE)),
    FIELD(LineStyle, dash, AT_MOST(FAR)),
    FIELD(LineStyle, gap, AT_MOST(FAR)),
    FIELD(LineStyle, source),
};
DEFINE_SCHEMA(LINE_STYLE, LineStyle, .check = check_line);

static const char *const FLOW_NAMES[] = {
    [FLOW_NONE] = "none", [FLOW_FORWARD] = "forward", [FLOW_BACKWARD] = "backward", [FLOW_BOTH] = "both"};
const Schema FLOW_CHOICE = CHOICE(FLOW_NAMES);

static const char *const FOOTING_NAMES[] = {
    [FOOTING_NONE] = "none", [FOOTING_BESIDE] = "beside", [FOOTING_ROUGH] = "rough", [FOOTING_PAVED] = "paved"};
static const Schema FOOTING_CHOICE = CHOICE(FOOTING_NAMES);

static bool check_lane(Checker *checker, const void *value) {
    const Lane *lane = value;
    return checker_expect(checker, !lane_is_driven(lane) || lane->design.front > 0, "it is designed for nobody");
}

static const SchemaField LANE_FIELDS[] = {
    FIELD(Lane, width, BETWEEN(0.1, WIDEST_LANE)),
    FIELD_AS(Lane, flow, &FLOW_CHOICE),
    FIELD(Lane, users),
    FIELD_AS(Lane, design, &BODY_SCHEMA),
    FIELD(Lane, arrows, AT_MOST(ARROW_LEFT | ARROW_THROUGH | ARROW_RIGHT)),
    FIELD(Lane, raised),
    FIELD_AS(Lane, footing, &FOOTING_CHOICE),
    FIELD_AS(Lane, surface, &SURFACE_SCHEMA, .traits = UNHASHED),
    FIELD_AS(Lane, line, &LINE_STYLE_SCHEMA, .traits = UNHASHED),
    UNSAVED(Lane, offset),
};
DEFINE_SCHEMA(LANE, Lane, .check = check_lane);

static bool check_profile(Checker *checker, const void *value) {
    const Profile *profile = value;
    int forward = 0;
    int backward = 0;
    double width = 0;
    array_each(lane, &profile->lanes) {
        forward += lane_runs(lane, true);
        backward += lane_runs(lane, false);
        width += lane->width;
    }
    return checker_expect(checker, width > 0 && width < WIDEST_ROAD && greater(forward, backward) <= MOST_LANES_ONE_WAY,
                          "it has no lanes, or too many");
}

/* What is unsaved is measured again. */
static const SchemaField PROFILE_FIELDS[] = {
    LIST(Profile, lanes, &LANE_SCHEMA),
    FIELD_AS(Profile, surface, &SURFACE_SCHEMA, .traits = UNHASHED),
    FIELD_AS(Profile, kerb, &SURFACE_SCHEMA, .traits = UNHASHED),
    FIELD(Profile, corner_radius, AT_MOST(WIDEST_LANE)),
    UNSAVED(Profile, half_width),
    UNSAVED(Profile, left_edge),
    UNSAVED(Profile, right_edge),
    UNSAVED(Profile, users),
};
DEFINE_SCHEMA(PROFILE, Profile, .check = check_profile);

static const SchemaField CONTROL_FIELDS[] = {
    FIELD(Control, rule, A_COUNT),
    FIELD(Control, precedence),
    FIELD(Control, gathers, AT_MOST(WIDEST_LANE)),
    FIELD(Control, setback, AT_MOST(WIDEST_LANE)),
};
DEFINE_SCHEMA(CONTROL, Control);

static const SchemaField NODE_FIELDS[] = {
    FIELD_AS(Node, position, &VEC2_SCHEMA),
    FIELD(Node, edge),
    FIELD(Node, source_id, ANY_INTEGER, .traits = UNHASHED),
    FIELD_AS(Node, control, &CONTROL_SCHEMA),
    FIELD(Node, radius, AT_MOST(FAR)),
    LIST(Node, roads, &ROAD_LINK),
    FIELD_AS(Node, junction, &ENTITY_SCHEMA, .traits = DERIVED),
};
DEFINE_SCHEMA(NODE, Node);

static const SchemaField ROAD_FIELDS[] = {
    FIELD_AS(Road, nodes, &ENTITY_SCHEMA),
    LIST(Road, points, &VEC2_SCHEMA),
    LIST(Road, controls, &VEC2_SCHEMA),
    FIELD(Road, radius, AT_MOST(FAR)),
    FIELD_AS(Road, exact, &PATH_SCHEMA),
    FIELD_AS(Road, profile, &ANY_PROFILE_LINK),
    FIELD(Road, level, A_LEVEL),
    FIELD(Road, speed_limit, AT_MOST(FASTEST)),
    FIELD(Road, rank, AT_MOST(1000)),
    FIELD(Road, source_id, ANY_INTEGER, .traits = UNHASHED),
    FIELD(Road, name, .traits = UNHASHED),
    FIELD(Road, role),
    FIELD(Road, signs),
    FIELD(Road, crossings),
    FIELD(Road, length, AT_MOST(FAR)),
    LIST(Road, bans, &INT_SCHEMA),
    FIELD_AS(Road, centre, &PATH_SCHEMA, .traits = DERIVED),
    UNSAVED(Road, bounds),
    FIELD(Road, trims, AT_MOST(FAR), .traits = DERIVED),
    FIELD(Road, absorbed, .traits = DERIVED),
    LIST(Road, lanes, &LANE_LINK, .traits = DERIVED),
    UNSAVED(Road, deserted),
};
DEFINE_SCHEMA(ROAD, Road);

static bool check_ban(Checker *checker, const void *value) {
    int count = ((const Ban *)value)->roads.count;
    return checker_expect(checker, count >= 2 && count <= LONGEST_BAN, "it has too few roads, or too many");
}

static const SchemaField BAN_FIELDS[] = {LIST(Ban, roads, &ENTITY_SCHEMA), FIELD(Ban, users)};
DEFINE_SCHEMA(BAN, Ban, .check = check_ban);

static const SchemaField AREA_FIELDS[] = {
    LIST(Area, rings, LIST_OF(&VEC2_SCHEMA)),
    FIELD_AS(Area, surface, &SURFACE_SCHEMA, .traits = UNHASHED),
    FIELD(Area, height, AT_MOST(FAR)),
    FIELD(Area, use),
    FIELD(Area, has_door),
    FIELD_AS(Area, door, &VEC2_SCHEMA),
    UNSAVED(Area, bounds),
};
DEFINE_SCHEMA(AREA, Area);

static const SchemaField TOLL_FIELDS[] = {FIELD(Toll, seconds, AT_MOST(LONGEST_TIME)), FIELD(Toll, users)};
DEFINE_SCHEMA(TOLL, Toll);

/* A map is settled before it is saved, so nothing is stale. */
static const SchemaField MAP_FIELDS[] = {
    FIELD(Map, left_hand),
    FIELD(Map, revision, A_COUNT, .traits = UNHASHED),
    FIELD_AS(Map, profiles, &ALL_PROFILES, .traits = UNHASHED),
    COMPONENT(Map, nodes, &NODE_SCHEMA),
    COMPONENT(Map, roads, &ROAD_SCHEMA),
    COMPONENT(Map, areas, &AREA_SCHEMA),
    COMPONENT(Map, tolls, &TOLL_SCHEMA),
    LIST(Map, bans, &BAN_SCHEMA),
    LIST(Map, bodies, &BODY_SCHEMA, .traits = UNHASHED),
    FIELD(Map, judged_rigs, .traits = CACHED),
    FIELD(Map, judged_revision, .traits = CACHED),
    LIST(Map, rigs, &RIG_SCHEMA, .traits = UNHASHED),
    COMPONENT(Map, junctions, &JUNCTION_SCHEMA, .traits = DERIVED),
    FIELD_AS(Map, tracks, &ALL_TRACKS, .traits = DERIVED),
    LIST(Map, free_track_ids, &TRACK_ID_LINK, .traits = DERIVED),
    LIST(Map, recent_waits, &FLOAT_SCHEMA, AT_MOST(LONGEST_TIME), .traits = DERIVED),
    LIST(Map, things, &ENTITY_SCHEMA),
    COMPONENT(Map, serials, &INT_SCHEMA),
    COMPONENT(Map, heirs, &HEIRS_SCHEMA),
    COMPONENT(Map, constructions, &CONSTRUCTION_SCHEMA),
    FIELD_AS(Map, history, POINTER_TO(&HISTORY_SCHEMA), .traits = FLEETING),
    FIELD(Map, in_use),
    FIELD(Map, instant),
    FIELD(Map, fresh_for, A_COUNT),
    LIST(Map, retired, &TRACK_LINK, .traits = DERIVED),
    COMPONENT(Map, former_roads, &ROAD_SCHEMA, .traits = DERIVED),
    UNSAVED(Map, derived_at),
    UNSAVED(Map, lane_ids_end),
    UNSAVED(Map, gradings),
    UNSAVED(Map, zones),
    UNSAVED(Map, withdrawn),
    UNSAVED(Map, nowhere),
    UNSAVED(Map, no_node),
    UNSAVED(Map, no_junction),
    UNSAVED(Map, stale_retirement),
    UNSAVED(Map, track_grid),
    UNSAVED(Map, sills),
    UNSAVED(Map, ecs),
    UNSAVED(Map, schedule),
    UNSAVED(Map, rules),
    UNSAVED(Map, stale_shape),
    UNSAVED(Map, stale_junction),
    UNSAVED(Map, stale_trims),
    UNSAVED(Map, stale_lanes),
    UNSAVED(Map, stale_turns),
    UNSAVED(Map, stale_zones),
    UNSAVED(Map, stale_picture),
    UNSAVED(Map, bays),
};
DEFINE_SCHEMA(MAP, Map);
