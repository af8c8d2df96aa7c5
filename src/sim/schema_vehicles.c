/* A vehicle in a save. */
#include "sim/schemas.h"

#define AN_ODOMETER WITHIN(LONGEST_TIME * 100)
#define A_TIME AT_MOST(LONGEST_TIME)

static const SchemaField TRAVELLER_FIELDS[] = {
    FIELD(Traveller, users),
    FIELD_AS(Traveller, body, &BODY_SCHEMA),
    FIELD_AS(Traveller, rig, &RIG_LINK),
    FIELD(Traveller, has_trailers),
    FIELD(Traveller, least_radius, AT_MOST(FAR)),
    FIELD(Traveller, top_speed, AT_MOST(INFINITY)),
};
DEFINE_SCHEMA(TRAVELLER, Traveller);

static const SchemaField MANNER_FIELDS[] = {
    FIELD(Manner, speed_factor, AT_MOST(100)),
    FIELD(Manner, acceleration, AT_MOST(100)),
    FIELD(Manner, braking, AT_MOST(100)),
    FIELD(Manner, bend_acceleration, AT_MOST(100)),
    FIELD(Manner, standing_gap, AT_MOST(100)),
    FIELD(Manner, gap_factor, AT_MOST(100)),
    FIELD(Manner, patience, A_TIME),
    FIELD(Manner, side_gap, AT_MOST(100)),
    FIELD(Manner, passing_gap, AT_MOST(100)),
    FIELD(Manner, squeeze_speed, AT_MOST(100)),
    FIELD(Manner, group_size),
    FIELD(Manner, weaves),
};
DEFINE_SCHEMA(MANNER, Manner);

static const SchemaField LEG_FIELDS[] = {
    FIELD_AS(Leg, track, &TRACK_LINK),
    FIELD(Leg, base, AN_ODOMETER),
    FIELD_AS(Leg, band, &BAND_SCHEMA),
    FIELD_AS(Leg, body, &ANY_BODY_LINK),
    FIELD(Leg, gate),
    FIELD(Leg, clear),
    FIELD(Leg, step),
    FIELD(Leg, is_later_line),
};
DEFINE_SCHEMA(LEG, Leg);

static const SchemaField ORDER_FIELDS[] = {
    FIELD_AS(Order, first, &ENTITY_SCHEMA),
    FIELD(Order, from),
    FIELD(Order, to),
    FIELD(Order, lead),
    FIELD(Order, first_from),
    FIELD(Order, first_to),
};
DEFINE_SCHEMA(ORDER, Order);

static const SchemaField COURTESY_FIELDS[] = {
    FIELD_AS(Courtesy, favoured, &ENTITY_SCHEMA),
    FIELD(Courtesy, line),
    FIELD(Courtesy, until),
};
DEFINE_SCHEMA(COURTESY, Courtesy);

static const char *const WAIT_NAMES[WAIT_REASON_COUNT] = {
    [WAIT_NONE] = "none",         [WAIT_BARRIER] = "barrier",
    [WAIT_LEADER] = "leader",     [WAIT_CLOSED] = "closed",
    [WAIT_PRIORITY] = "priority", [WAIT_ROOM] = "room",
    [WAIT_SWEEP] = "sweep",       [WAIT_RULE] = "rule",
    [WAIT_CROSSING] = "crossing", [WAIT_LANE_CHANGE] = "lane_change",
    [WAIT_COURTESY] = "courtesy", [WAIT_OBSTACLE] = "obstacle",
    [WAIT_ONCOMING] = "oncoming", [WAIT_STOP] = "stop",
    [WAIT_WORKS] = "works",       [WAIT_WALKER] = "walker"};
static const Schema WAIT_CHOICE = CHOICE(WAIT_NAMES);

static const SchemaField WAIT_FIELDS[] = {
    FIELD_AS(Wait, reason, &WAIT_CHOICE),
    FIELD_AS(Wait, other, &ENTITY_SCHEMA),
};
DEFINE_SCHEMA(WAIT, Wait);

static const SchemaField SPOT_FIELDS[] = {FIELD_AS(Spot, lane, &ANY_LANE_LINK), FIELD(Spot, distance, WITHIN(FAR))};
DEFINE_SCHEMA(SPOT, Spot);

/* With its grading spelt out, for the numbers of those follow from the map's whole past. */
typedef struct {
    int lane;
    uint8_t changes_entering[MOST_LANES_ONE_WAY];
    uint8_t changes_leaving[MOST_LANES_ONE_WAY];
} SavedStep;

static const SchemaField SAVED_STEP_FIELDS[] = {
    FIELD_AS(SavedStep, lane, &LANE_ID_LINK),
    FIELD(SavedStep, changes_entering),
    FIELD(SavedStep, changes_leaving),
};
DEFINE_SCHEMA(SAVED_STEP, SavedStep);

static void write_step(Writer *writer, const Schema *schema, const void *value) {
    const RouteStep *step = value;
    const Grading *grading = &written_map(writer)->gradings.known.items[step->grading];
    SavedStep saved = {.lane = step->lane};
    memcpy(saved.changes_entering, grading->changes_entering, sizeof saved.changes_entering);
    memcpy(saved.changes_leaving, grading->changes_leaving, sizeof saved.changes_leaving);
    schema_write(writer, schema->item, &saved);
}

static void read_step(Reader *reader, const Schema *schema, void *value) {
    SavedStep saved = {0};
    schema_read(reader, schema->item, &saved);
    Grading grading;
    memcpy(grading.changes_entering, saved.changes_entering, sizeof saved.changes_entering);
    memcpy(grading.changes_leaving, saved.changes_leaving, sizeof saved.changes_leaving);
    *(RouteStep *)value =
        (RouteStep){(uint64_t)saved.lane, (uint64_t)gradings_number(&read_map(reader)->gradings, &grading)};
}

static bool check_step(Checker *checker, const Schema *schema, const void *value) {
    return schema_check(checker, schema->item, &(SavedStep){.lane = ((const RouteStep *)value)->lane});
}

static const Schema ROUTE_STEP_SCHEMA = SAVED_AS(RouteStep, &SAVED_STEP_SCHEMA, write_step, read_step, check_step);

static const SchemaField ROUTE_FIELDS[] = {
    LIST(Route, steps, &ROUTE_STEP_SCHEMA),
    FIELD_AS(Route, start, &SPOT_SCHEMA),
    FIELD_AS(Route, goal, &SPOT_SCHEMA),
};
DEFINE_SCHEMA(ROUTE, Route);

static const SchemaField TRIP_FIELDS[] = {
    FIELD(Trip, id, AN_ID),
    FIELD(Trip, luck),
    FIELD_AS(Trip, kind, &KIND_LINK),
    FIELD_AS(Trip, flow, &FLOW_LINK),
    FIELD(Trip, ordered, A_TIME),
    FIELD(Trip, started, A_TIME),
    FIELD(Trip, distance, AN_ODOMETER),
    FIELD(Trip, delay, WITHIN(LONGEST_TIME)),
    FIELD(Trip, time_standing, A_TIME),
    FIELD(Trip, touring),
    FIELD(Trip, diverted),
};
DEFINE_SCHEMA(TRIP, Trip);

static const SchemaField PLACEMENT_FIELDS[] = {
    FIELD_AS(Placement, pose, &POSE_SCHEMA),
    FIELD(Placement, curvature, WITHIN(10)),
    FIELD(Placement, level, A_LEVEL),
};
DEFINE_SCHEMA(PLACEMENT, Placement);

static const SchemaField EXCURSION_FIELDS[] = {
    FIELD(Excursion, is_on),
    FIELD_AS(Excursion, placement, &PLACEMENT_SCHEMA),
    FIELD(Excursion, speed, WITHIN(100)),
};
DEFINE_SCHEMA(EXCURSION, Excursion);

/* Its driver is saved by the scripts. */
static const SchemaField VEHICLE_FIELDS[] = {
    FIELD_AS(Vehicle, entity, &ENTITY_SCHEMA),
    FIELD_AS(Vehicle, trip, &TRIP_SCHEMA),
    FIELD_AS(Vehicle, traveller, &TRAVELLER_SCHEMA),
    FIELD_AS(Vehicle, body, &BODY_LINK),
    FIELD_AS(Vehicle, manner, &MANNER_SCHEMA),
    FIELD(Vehicle, wheelbase, AT_MOST(100)),
    FIELD(Vehicle, odometer, AN_ODOMETER),
    FIELD(Vehicle, speed, WITHIN(FASTEST)),
    FIELD(Vehicle, acceleration),
    FIELD(Vehicle, desired_speed, AT_MOST(FASTEST)),
    FIELD(Vehicle, last_move, WITHIN(FASTEST)),
    LIST(Vehicle, trailers, &POSE_SCHEMA),
    FIELD_AS(Vehicle, route, &ROUTE_SCHEMA, .traits = ON_TRACKS),
    LIST(Vehicle, legs, &LEG_SCHEMA, .traits = ON_TRACKS),
    FIELD(Vehicle, held, A_COUNT, .traits = ON_TRACKS),
    FIELD(Vehicle, slot, A_COUNT, .traits = ON_TRACKS | UNHASHED),
    FIELD(Vehicle, reach),
    FIELD(Vehicle, clear),
    FIELD(Vehicle, ending),
    FIELD(Vehicle, relents_until),
    FIELD(Vehicle, awaited_until),
    LIST(Vehicle, orders, &ORDER_SCHEMA, .traits = ON_TRACKS),
    LIST(Vehicle, courses, &COURSE_SCHEMA, .traits = ON_TRACKS),
    FIELD(Vehicle, courses_made, A_COUNT),
    FIELD_AS(Vehicle, shift, &SHIFT_SCHEMA, .traits = ON_TRACKS),
    LIST(Vehicle, visits, &VISIT_SCHEMA, .traits = ON_TRACKS),
    FIELD_AS(Vehicle, pass, &PASS_SCHEMA, .traits = ON_TRACKS),
    FIELD_AS(Vehicle, overtaking, &OVERTAKING_SCHEMA, .traits = ON_TRACKS),
    FIELD_AS(Vehicle, ahead, &ENTITY_SCHEMA),
    FIELD(Vehicle, in_group, A_COUNT),
    LIST(Vehicle, stops, &STOP_SCHEMA),
    FIELD(Vehicle, stop_line, .usual = INFINITY),
    FIELD(Vehicle, hold, .usual = INFINITY),
    FIELD(Vehicle, berth, AT_MOST(100)),
    FIELD(Vehicle, change_deadline, .usual = INFINITY),
    FIELD_AS(Vehicle, courtesy, &COURTESY_SCHEMA),
    FIELD(Vehicle, bend_allowance),
    FIELD(Vehicle, bend_speed),
    FIELD(Vehicle, bends_known_until, .usual = -INFINITY),
    FIELD(Vehicle, top_speed),
    FIELD_AS(Vehicle, refusal, &WAIT_SCHEMA),
    FIELD_AS(Vehicle, wait, &WAIT_SCHEMA),
    FIELD(Vehicle, overdraws),
    FIELD(Vehicle, urged),
    FIELD(Vehicle, has_rivals),
    FIELD(Vehicle, stalled),
    FIELD(Vehicle, standing, A_TIME),
    FIELD(Vehicle, refused_time, A_TIME),
    FIELD(Vehicle, starved_time, A_TIME),
    FIELD(Vehicle, last_chance, .usual = -INFINITY),
    FIELD(Vehicle, sees_from),
    FIELD(Vehicle, lane_wait, A_TIME),
    FIELD(Vehicle, plan_wait, A_TIME),
    FIELD(Vehicle, change_wait, A_TIME),
    FIELD(Vehicle, free_speed, AT_MOST(FASTEST)),
    FIELD(Vehicle, delay_booked, WITHIN(LONGEST_TIME), .traits = UNHASHED),
    FIELD(Vehicle, entered, A_TIME),
    FIELD(Vehicle, plans, A_COUNT),
    FIELD_AS(Vehicle, excursion, &EXCURSION_SCHEMA, .traits = ON_TRACKS),
    UNSAVED(Vehicle, keeps_slot),
    UNSAVED(Vehicle, moves),
    UNSAVED(Vehicle, outlook),
    UNSAVED(Vehicle, script),
};
DEFINE_SCHEMA(VEHICLE, Vehicle);
