/* Bays and the cars that use them, in a save. */
#include "sim/schemas.h"

#include "parking/parkers.h"

#define A_TIME AT_MOST(LONGEST_TIME)
#define A_TOTAL AT_MOST(1e18)
#define A_LENGTH WITHIN(1000)

static const char *const BAY_STYLE_NAMES[] = {
    [BAY_PARALLEL] = "parallel", [BAY_ANGLED] = "angled", [BAY_SQUARE] = "square"};
static const Schema BAY_STYLE_CHOICE = CHOICE(BAY_STYLE_NAMES);

static const SchemaField WAY_OUT_FIELDS[] = {
    FIELD(WayOut, lead, A_LENGTH),
    FIELD(WayOut, turn, WITHIN(2 * M_PI)),
    FIELD(WayOut, joint, WITHIN(FAR)),
};
DEFINE_SCHEMA(WAY_OUT, WayOut);

static bool check_bay(Checker *checker, const void *value) {
    const Bay *bay = value;
    return checker_expect(checker, fabs(bay->way.joint - bay->stop) < 100, "it is too far from where cars stop for it");
}

static const SchemaField BAY_FIELDS[] = {
    FIELD_AS(Bay, axle, &POSE_SCHEMA),
    FIELD_AS(Bay, outline, &SLAB_SCHEMA),
    FIELD_AS(Bay, style, &BAY_STYLE_CHOICE),
    FIELD(Bay, lane, AT_MOST(31)),
    FIELD(Bay, side, WITHIN(1)),
    FIELD_AS(Bay, way, &WAY_OUT_SCHEMA),
    FIELD(Bay, stop, WITHIN(FAR)),
    FIELD(Bay, is_off_road),
    FIELD(Bay, is_closed),
    FIELD_AS(Bay, holder, &ENTITY_SCHEMA),
};
DEFINE_SCHEMA(BAY, Bay, .check = check_bay);

static const SchemaField ROAD_BAYS_FIELDS[] = {
    LIST(RoadBays, bays, &BAY_SCHEMA),
    FIELD(RoadBays, fingerprint),
    FIELD(RoadBays, served),
    FIELD_AS(RoadBays, bounds, &BOX_SCHEMA),
};
DEFINE_SCHEMA(ROAD_BAYS, RoadBays);

static const SchemaField BAY_REF_FIELDS[] = {FIELD_AS(BayRef, road, &ENTITY_SCHEMA), FIELD(BayRef, index, A_COUNT)};
DEFINE_SCHEMA(BAY_REF, BayRef);

static const SchemaField ARC_FIELDS[] = {
    FIELD_AS(Arc, start, &POSE_SCHEMA),
    FIELD(Arc, length, A_LENGTH),
    FIELD(Arc, curvature, WITHIN(10)),
};
DEFINE_SCHEMA(ARC, Arc);

static const SchemaField MANOEUVRE_FIELDS[] = {
    LIST(Manoeuvre, arcs, &ARC_SCHEMA),   FIELD(Manoeuvre, current, A_COUNT), FIELD(Manoeuvre, done, AT_MOST(1000)),
    FIELD(Manoeuvre, speed, AT_MOST(50)), FIELD(Manoeuvre, pause, A_TIME),
};
DEFINE_SCHEMA(MANOEUVRE, Manoeuvre);

static const char *const PARKER_STAGE_NAMES[] = {
    [PARKER_STANDING] = "standing", [PARKER_WAITING] = "waiting",     [PARKER_LEAVING] = "leaving",
    [PARKER_DRIVING] = "driving",   [PARKER_SEARCHING] = "searching", [PARKER_ENTERING] = "entering",
    [PARKER_PASSING] = "passing"};
static const Schema PARKER_STAGE_CHOICE = CHOICE(PARKER_STAGE_NAMES);

static bool check_parker(Checker *checker, const void *value) {
    const Parker *parker = value;
    const Parking *parking = ((const World *)checker->context)->parking;
    const Bay *bay = bay_at(parking, parker->bay);
    bool has_way = parker->manoeuvre.current < parker->manoeuvre.arcs.count && bay;
    return checker_expect(
               checker,
               parking->is_open && parking_parker(parking, parker->entity) == parker &&
                   (checker->skipped_traits & ON_TRACKS || physics_any_vehicle(parking->physics, parker->entity)),
               "it is no vehicle") &&
           checker_expect(checker, !bay || entity_equal(bay->holder, parker->entity), "its spot is another's") &&
           checker_expect(checker, !parker_is_manoeuvring(parker) || has_way, "it has no way in or out");
}

static const SchemaField PARKER_FIELDS[] = {
    FIELD_AS(Parker, entity, &ENTITY_SCHEMA),
    FIELD_AS(Parker, stage, &PARKER_STAGE_CHOICE),
    FIELD_AS(Parker, bay, &BAY_REF_SCHEMA),
    FIELD_AS(Parker, shunned, &BAY_REF_SCHEMA),
    FIELD_AS(Parker, goal, &VEC2_SCHEMA),
    FIELD(Parker, goes_away),
    FIELD(Parker, hindered, A_TIME),
    FIELD(Parker, search_from, WITHIN(1e12)),
    FIELD(Parker, searched, WITHIN(1e12)),
    FIELD(Parker, next_look, A_TIME),
    FIELD(Parker, is_redirected),
    FIELD(Parker, alias, AN_ID),
    FIELD_AS(Parker, manoeuvre, &MANOEUVRE_SCHEMA),
};
DEFINE_SCHEMA(PARKER, Parker, .check = check_parker);

static bool check_turner(Checker *checker, const void *value) {
    const Turner *turner = value;
    const Parking *parking = ((const World *)checker->context)->parking;
    const Vehicle *vehicle = traffic_vehicle(parking->traffic, turner->entity);
    bool is_turning = turner->has_begun && vehicle && vehicle->excursion.is_on;
    bool has_way = turner->manoeuvre.current < turner->manoeuvre.arcs.count;
    return checker_expect(checker, ecs_get(parking->turners, turner->entity) == turner, "it is no vehicle") &&
           checker_expect(checker,
                          !is_turning || (has_way && turner->end > vehicle->odometer && turner->end < vehicle->reach),
                          "it has no way round");
}

static const SchemaField TURNER_FIELDS[] = {
    FIELD_AS(Turner, entity, &ENTITY_SCHEMA), FIELD(Turner, has_begun),
    FIELD(Turner, hindered, A_TIME),          FIELD(Turner, first_swing, AT_MOST(M_PI)),
    FIELD(Turner, end, WITHIN(1e12)),         FIELD_AS(Turner, manoeuvre, &MANOEUVRE_SCHEMA),
};
DEFINE_SCHEMA(TURNER, Turner, .check = check_turner);

static const SchemaField PARKING_TOTALS_FIELDS[] = {
    FIELD(ParkingTotals, parkings, A_TOTAL),
    FIELD(ParkingTotals, given_up, A_TOTAL),
    FIELD(ParkingTotals, towed, A_TOTAL),
    FIELD(ParkingTotals, turns, A_TOTAL),
    FIELD(ParkingTotals, search_distance, WITHIN(1e18)),
};
DEFINE_SCHEMA(PARKING_TOTALS, ParkingTotals);

static bool check_parking(Checker *checker, const void *value) {
    const Parking *parking = value;
    array_each(entity, &parking->astir->members.entities)
        if (!parking_parker(parking, *entity))
            return checker_expect(checker, false, "what is on its way to park is no car");
    return checker_expect(checker, !parking->is_open || parking->design.least_radius < 100,
                          "its spots are for a car that cannot turn");
}

static const SchemaField PARKING_FIELDS[] = {
    FIELD(Parking, is_open),
    FIELD_AS(Parking, design, &TRAVELLER_SCHEMA),
    FIELD_AS(Parking, widest, &BODY_SCHEMA),
    FIELD(Parking, revision, .traits = UNHASHED, .usual = -1),
    FIELD(Parking, areas, .traits = UNHASHED),
    COMPONENT(Parking, bays, &ROAD_BAYS_SCHEMA),
    COMPONENT(Parking, parkers, &PARKER_SCHEMA),
    COMPONENT(Parking, turners, &TURNER_SCHEMA),
    COMPONENT(Parking, astir, NULL),
    FIELD_AS(Parking, totals, &PARKING_TOTALS_SCHEMA),
    UNSAVED(Parking, physics),
    UNSAVED(Parking, traffic),
    UNSAVED(Parking, rules),
    UNSAVED(Parking, cramped),
    UNSAVED(Parking, surveyed),
    UNSAVED(Parking, habits),
    UNSAVED(Parking, listed),
    UNSAVED(Parking, near),
    UNSAVED(Parking, reached),
    UNSAVED(Parking, distances),
    UNSAVED(Parking, heap),
    UNSAVED(Parking, slabs),
};
DEFINE_SCHEMA(PARKING, Parking, .check = check_parking);
