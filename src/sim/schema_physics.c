/* Free vehicles and props in a save. The ranges are also what keeps Chipmunk from aborting. */
#include "sim/schemas.h"

#define A_SIZE BETWEEN(0.1, 1000)
#define A_MASS BETWEEN(0.1, 1e7)
#define A_TIME AT_MOST(LONGEST_TIME)
#define A_TOTAL AT_MOST(1e18)

static const Physics *checked_physics(const Checker *checker) {
    return ((const World *)checker->context)->physics;
}

static bool check_motion(Checker *checker, const void *value) {
    return checker_expect(checker, vec2_length(((const Motion *)value)->velocity) < 2 * FASTEST_BODY, "it is too fast");
}

static const SchemaField MOTION_FIELDS[] = {
    FIELD_AS(Motion, centre, &VEC2_SCHEMA),
    FIELD_AS(Motion, velocity, &VEC2_SCHEMA),
    FIELD(Motion, heading, WITHIN(2 * M_PI)),
    FIELD(Motion, spin, WITHIN(FASTEST)),
};
DEFINE_SCHEMA(MOTION, Motion, .check = check_motion);

static bool check_piece(Checker *checker, const void *value) {
    const Piece *piece = value;
    return checker_expect(checker, lesser(piece_length(piece), piece->body.width) > 0.1, "it has no size");
}

static const SchemaField PIECE_FIELDS[] = {
    FIELD_AS(Piece, body, &BODY_SCHEMA),     FIELD(Piece, mass, A_MASS),
    FIELD(Piece, wheelbase, AT_MOST(1000)),  FIELD(Piece, hitch, WITHIN(1000)),
    FIELD_AS(Piece, motion, &MOTION_SCHEMA),
};
DEFINE_SCHEMA(PIECE, Piece, .check = check_piece);

static bool check_rigid(Checker *checker, const void *value) {
    const Rigid *rigid = value;
    const Physics *physics = checked_physics(checker);
    const Vehicle *vehicle = ecs_get(physics->traffic->released, rigid->entity);
    bool sound = physics_rigid(physics, rigid->entity) == rigid && rigid->pieces.count <= MOST_BODIES &&
                 rigid->pieces.count == 1 + (vehicle ? vehicle->trailers.count : 0) &&
                 ecs_has(physics->vehicles, rigid->entity) == (vehicle != NULL) &&
                 ecs_has(physics->props, rigid->entity) == (vehicle == NULL) &&
                 !traffic_vehicle(physics->traffic, rigid->entity);
    array_each(piece, &rigid->pieces)
        sound = sound && (!vehicle || piece->wheelbase > 0.1);
    return checker_expect(checker, sound, "it is neither a prop nor a free vehicle");
}

static const SchemaField RIGID_FIELDS[] = {
    FIELD_AS(Rigid, entity, &ENTITY_SCHEMA),
    FIELD(Rigid, id, AN_ID),
    FIELD(Rigid, level, A_LEVEL),
    FIELD(Rigid, round),
    FIELD(Rigid, resting),
    LIST(Rigid, pieces, &PIECE_SCHEMA),
};
DEFINE_SCHEMA(RIGID, Rigid, .check = check_rigid);

static const SchemaField CONTROLS_FIELDS[] = {
    FIELD(Controls, throttle, WITHIN(1)), FIELD(Controls, brake, AT_MOST(1)), FIELD(Controls, steer, WITHIN(M_PI)),
    FIELD(Controls, handbrake),           FIELD(Controls, hazards),
};
DEFINE_SCHEMA(CONTROLS, Controls);

static const SchemaField CHASSIS_FIELDS[] = {
    FIELD(Chassis, grip, AT_MOST(10)),           FIELD(Chassis, lock, AT_MOST(M_PI_2)),
    FIELD(Chassis, acceleration, AT_MOST(1000)), FIELD(Chassis, top_speed, BETWEEN(0.01, FASTEST)),
    FIELD(Chassis, steer, WITHIN(M_PI_2)),       FIELD_AS(Chassis, controls, &CONTROLS_SCHEMA),
};
DEFINE_SCHEMA(CHASSIS, Chassis);

static const char *const GUIDE_END_NAMES[] = {
    [GUIDE_GOES_ON] = "goes_on", [GUIDE_ENDS_AT_GOAL] = "goal", [GUIDE_ENDS_SHORT] = "short"};
static const Schema GUIDE_END_CHOICE = CHOICE(GUIDE_END_NAMES);

static bool check_guide(Checker *checker, const void *value) {
    const Guide *guide = value;
    return checker_expect(checker, guide->speed_limits.count == guide->path.segments.count && guide_left(guide) > -1,
                          "it does not fit its path");
}

static const SchemaField GUIDE_FIELDS[] = {
    FIELD_AS(Guide, path, &PATH_SCHEMA),        LIST(Guide, speed_limits, &DOUBLE_SCHEMA),
    FIELD(Guide, progress, BETWEEN(-1, FAR)),   FIELD_AS(Guide, end, &GUIDE_END_CHOICE),
    FIELD(Guide, revision, .traits = UNHASHED),
};
DEFINE_SCHEMA(GUIDE, Guide, .check = check_guide);

static bool check_free_vehicle(Checker *checker, const void *value) {
    const FreeVehicle *vehicle = value;
    const Physics *physics = checked_physics(checker);
    return checker_expect(
        checker, physics_vehicle(physics, vehicle->entity) == vehicle && physics_rigid(physics, vehicle->entity),
        "it has no body");
}

static const SchemaField FREE_VEHICLE_FIELDS[] = {
    FIELD_AS(FreeVehicle, entity, &ENTITY_SCHEMA),
    FIELD_AS(FreeVehicle, chassis, &CHASSIS_SCHEMA),
    FIELD(FreeVehicle, pilot),
    FIELD(FreeVehicle, since, A_TIME),
    FIELD(FreeVehicle, controlled, A_TIME),
    FIELD(FreeVehicle, impact, AT_MOST(FAR)),
    FIELD(FreeVehicle, damage, AT_MOST(FAR)),
    FIELD(FreeVehicle, standing, A_TIME),
    FIELD_AS(FreeVehicle, guide, &GUIDE_SCHEMA),
};
DEFINE_SCHEMA(FREE_VEHICLE, FreeVehicle, .check = check_free_vehicle);

static const SchemaField BERTH_FIELDS[] = {
    FIELD_AS(Berth, axle, &VEC2_SCHEMA),
    FIELD(Berth, from_lane, AT_MOST(FAR)),
    FIELD(Berth, is_shaken),
    FIELD(Berth, is_tended),
};
DEFINE_SCHEMA(BERTH, Berth);

static bool check_prop(Checker *checker, const void *value) {
    const Prop *prop = value;
    const Physics *physics = checked_physics(checker);
    return checker_expect(checker,
                          physics_prop(physics, prop->entity) == prop && physics_rigid(physics, prop->entity) &&
                              prop->kind < physics->prop_kinds.count,
                          "it has no body, or is of no kind");
}

static const SchemaField PROP_FIELDS[] = {
    FIELD_AS(Prop, entity, &ENTITY_SCHEMA), FIELD(Prop, kind, A_COUNT), FIELD_AS(Prop, home, &POSE_SCHEMA),
    FIELD(Prop, home_level, A_LEVEL),       FIELD(Prop, knocked),       FIELD(Prop, fallen),
};
DEFINE_SCHEMA(PROP, Prop, .check = check_prop);

static bool check_prop_kind(Checker *checker, const void *value) {
    return checker_expect(checker, ((const PropKind *)value)->name, "it has no name");
}

static const SchemaField PROP_KIND_FIELDS[] = {
    FIELD(PropKind, name),
    FIELD(PropKind, length, A_SIZE),
    FIELD(PropKind, width, A_SIZE),
    FIELD(PropKind, mass, A_MASS),
    FIELD(PropKind, friction, AT_MOST(10)),
    FIELD(PropKind, toppling, AT_MOST(INFINITY)),
    FIELD(PropKind, flattens),
    FIELD(PropKind, round),
};
DEFINE_SCHEMA(PROP_KIND, PropKind, .check = check_prop_kind);

static const SchemaField BUILD_FIELDS[] = {
    FIELD(Build, masses, AT_MOST(1e7)),
    FIELD(Build, grip, AT_MOST(10)),
    FIELD(Build, pilot),
    FIELD(Build, walks),
};
DEFINE_SCHEMA(BUILD, Build);

static const SchemaField SCRAPE_FIELDS[] = {FIELD(Scrape, ids), FIELD(Scrape, time, A_TIME)};
DEFINE_SCHEMA(SCRAPE, Scrape);

static const SchemaField PHYSICS_TOTALS_FIELDS[] = {
    FIELD(PhysicsTotals, steps, A_TOTAL),
    FIELD(PhysicsTotals, bodies, A_TOTAL),
    FIELD(PhysicsTotals, crashes, A_TOTAL),
    FIELD(PhysicsTotals, knocks, A_TOTAL),
};
DEFINE_SCHEMA(PHYSICS_TOTALS, PhysicsTotals);

static bool check_physics(Checker *checker, const void *value) {
    const Physics *physics = value;
    array_each(entity, &physics->berths->members.entities)
        if (!physics_vehicle(physics, *entity))
            return checker_expect(checker, false, "what is parked is no vehicle");
    array_each(entity, &physics->sleepers->members.entities)
        if (!ecs_has(physics->berths, *entity))
            return checker_expect(checker, false, "what sleeps is not parked");
    return checker_expect(checker, ecs_count(physics->vehicles) == ecs_count(physics->traffic->released),
                          "a vehicle that is off its tracks has no body");
}

static const SchemaField PHYSICS_FIELDS[] = {
    LIST(Physics, builds, &BUILD_SCHEMA),
    LIST(Physics, prop_kinds, &PROP_KIND_SCHEMA),
    COMPONENT(Physics, rigids, &RIGID_SCHEMA),
    COMPONENT(Physics, vehicles, &FREE_VEHICLE_SCHEMA),
    COMPONENT(Physics, props, &PROP_SCHEMA),
    COMPONENT(Physics, berths, &BERTH_SCHEMA),
    COMPONENT(Physics, sleepers, NULL),
    LIST(Physics, scrapes, &SCRAPE_SCHEMA),
    FIELD_AS(Physics, totals, &PHYSICS_TOTALS_SCHEMA),
    UNSAVED(Physics, traffic),
    UNSAVED(Physics, rules),
    UNSAVED(Physics, piloting),
    UNSAVED(Physics, filing),
    UNSAVED(Physics, ground),
    UNSAVED(Physics, bout),
    UNSAVED(Physics, blows),
    UNSAVED(Physics, found),
    UNSAVED(Physics, listed),
};
DEFINE_SCHEMA(PHYSICS, Physics, .check = check_physics);
