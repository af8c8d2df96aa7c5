#include "physics/free_vehicles.h"

#include "physics/berths.h"
#include "physics/gaze.h"
#include "physics/nearby.h"
#include "traffic/motion.h"
#include "traffic/release.h"

#define USUAL_DENSITY 170.0   /* kg for each m2 that a body covers, as a car has it */
#define FULL_THROTTLE 2.5     /* times its driver's usual acceleration */
#define TOP_SPEED 50.0        /* m/s, for a kind that has none */
#define GUIDE_AHEAD 150.0     /* m of guide, with less than which more is laid */
#define REJOINING_OFFSET 0.1  /* m from a lane */
#define REJOINING_ANGLE 0.02  /* rad */
#define REJOINING_ROOM 0.2    /* m all round */
#define SEARCH_REACH 300.0    /* m within which a lane is looked for */
#define ARRIVING_DISTANCE 6.0 /* m from its goal */

Rigid free_vehicle_rigid(const Physics *physics, const Vehicle *vehicle, Piece pieces[MOST_BODIES]) {
    const Map *map = physics->traffic->map;
    Build build = physics_build(physics, vehicle->trip.kind);
    Part parts[MOST_BODIES];
    int count = vehicle_parts(map, vehicle, parts);
    for (int i = 0; i < count; i++) {
        Body body = parts[i].body;
        double mass = build.masses[i] > 0 ? build.masses[i] : USUAL_DENSITY * (body.front + body.back) * body.width;
        pieces[i] = (Piece){.body = body, .mass = mass, .wheelbase = vehicle->wheelbase};
        double spin = parts[i].speed * tan(parts[i].steer) / vehicle->wheelbase;
        if (i > 0) {
            const Trailer *trailer = &map_rig(map, vehicle->traveller.rig)->trailers.items[i - 1];
            Vec2 arm = vec2_scale(parts[i - 1].pose.direction, trailer->hitch - piece_balance(&pieces[i - 1]));
            spin =
                vec2_cross(parts[i].pose.direction, motion_velocity_at(&pieces[i - 1].motion, arm)) / trailer->drawbar;
            pieces[i].wheelbase = trailer->drawbar;
            pieces[i].hitch = trailer->hitch;
        }
        piece_roll(&pieces[i], parts[i].pose, parts[i].speed, spin);
    }
    return (Rigid){
        .entity = vehicle->entity, .id = vehicle->trip.id, .level = parts[0].level, .pieces = {pieces, count}};
}

Chassis free_vehicle_chassis(const Physics *physics, const Vehicle *vehicle) {
    double lock = atan(vehicle->wheelbase / vehicle->traveller.least_radius);
    double steer = clamp(atan(vehicle->wheelbase * vehicle_placement(vehicle).curvature), -lock, lock);
    return (Chassis){.grip = physics_build(physics, vehicle->trip.kind).grip,
                     .lock = lock,
                     .acceleration = FULL_THROTTLE * vehicle->manner.acceleration,
                     .top_speed = lesser(vehicle->traveller.top_speed, TOP_SPEED),
                     .steer = steer,
                     .controls = {.brake = 1, .steer = steer}};
}

void free_vehicle_take(Physics *physics, Entity entity) {
    Traffic *traffic = physics->traffic;
    const Vehicle *vehicle = traffic_vehicle(traffic, entity);
    if (!vehicle)
        return;
    Piece pieces[MOST_BODIES];
    Rigid borrowed = free_vehicle_rigid(physics, vehicle, pieces);
    Rigid rigid = rigid_copy(&borrowed);
    FreeVehicle freed = {
        .entity = entity, .chassis = free_vehicle_chassis(physics, vehicle), .since = traffic_time(traffic)};
    freed.chassis.controls.brake = 0;
    guide_copy_route(&freed.guide, traffic, vehicle);
    traffic_release(traffic, entity);
    ecs_add(traffic->ecs, entity, physics->rigids, &rigid);
    ecs_add(traffic->ecs, entity, physics->vehicles, &freed);
    physics_note_move(physics, &rigid);
}

static Spot find_track(Physics *physics, Entity entity, double reach) {
    const Rigid *rigid = physics_rigid(physics, entity);
    return ground_find_track(&physics->ground, physics->traffic->map, piece_axle(&rigid->pieces.items[0]), rigid->level,
                             &physics_any_vehicle(physics, entity)->traveller, reach);
}

static void plan_guide(Physics *physics, FreeVehicle *vehicle) {
    Spot spot = find_track(physics, vehicle->entity, SEARCH_REACH);
    guide_plan(&vehicle->guide, physics->traffic, physics_any_vehicle(physics, vehicle->entity), spot);
}

static bool is_on_guide(const Guide *guide, const Rigid *rigid) {
    if (guide_is_empty(guide))
        return false;
    Pose axle = piece_axle(&rigid->pieces.items[0]);
    Pose wanted = guide_pose(guide, 0);
    return vec2_distance(axle.position, wanted.position) < rigid->pieces.items[0].body.width &&
           vec2_dot(axle.direction, wanted.direction) > 0;
}

void free_vehicle_set_pilot(Physics *physics, Entity entity, const char *pilot) {
    FreeVehicle *vehicle = physics_vehicle(physics, entity);
    berth_leave(physics, vehicle);
    free(vehicle->pilot);
    vehicle->pilot = pilot ? memory_copy_text(pilot) : NULL;
    vehicle->since = traffic_time(physics->traffic);
    vehicle->controlled = vehicle->since;
    vehicle->impact = 0;
    if (!is_on_guide(&vehicle->guide, physics_rigid(physics, entity)))
        plan_guide(physics, vehicle);
}

void free_vehicle_startle(Physics *physics, Entity entity) {
    if (physics->rules.startle)
        physics->rules.startle(physics->rules.context, entity);
    else
        free_vehicle_set_pilot(physics, entity, NULL);
}

void free_vehicle_control(Physics *physics, Entity entity, Controls controls) {
    FreeVehicle *vehicle = physics_vehicle(physics, entity);
    Chassis *chassis = &vehicle->chassis;
    Rigid *rigid = physics_rigid(physics, entity);
    bool was_resting = rigid->resting;
    bool had_hazards = chassis->controls.hazards;
    chassis->controls = controls;
    vehicle->controlled = traffic_time(physics->traffic);
    rigid->resting = rigid->resting && chassis_is_idle(chassis);
    if (was_resting && (!rigid->resting || had_hazards != controls.hazards))
        physics_note_move(physics, rigid);
}

void free_vehicle_follow(Physics *physics, FreeVehicle *vehicle) {
    const Rigid *rigid = physics_rigid(physics, vehicle->entity);
    const Piece *piece = &rigid->pieces.items[0];
    Vehicle *released = physics_any_vehicle(physics, vehicle->entity);
    double speed = vec2_length(piece->motion.velocity);
    bool stands = speed < STANDING_SPEED;
    vehicle->standing = stands ? vehicle->standing + STEP_SECONDS : 0;
    released->speed = piece_speed(piece);
    released->standing = vehicle->standing;
    released->trip.distance += speed * STEP_SECONDS;
    released->trip.time_standing += stands ? STEP_SECONDS : 0;
    released->trip.delay += STEP_SECONDS * greater(1 - speed / released->desired_speed, 0);
    Guide *guide = &vehicle->guide;
    if (!rigid->resting)
        guide_follow(guide, piece_axle(piece).position);
    bool runs_out = !rigid->resting && guide->end == GUIDE_GOES_ON && guide_left(guide) < GUIDE_AHEAD;
    if (runs_out || guide->revision != physics->traffic->map->revision)
        plan_guide(physics, vehicle);
}

static void make_bound(Physics *physics, Entity entity) {
    physics_forget(physics, entity);
    ecs_remove(physics->traffic->ecs, entity, physics->vehicles);
}

static bool lies_along(const Piece *piece, Spot spot) {
    Pose axle = piece_axle(piece);
    Pose lane = path_pose(&spot.lane->path, spot.distance, 0);
    return !spot.lane->is_turn && piece_speed(piece) > -STANDING_SPEED &&
           vec2_distance(axle.position, lane.position) < REJOINING_OFFSET &&
           fabs(vec2_turn(axle.direction, lane.direction)) < REJOINING_ANGLE;
}

/* On its tracks it could not stop for a body that is already too near, and any touch would knock it off again. */
static bool has_room(Physics *physics, Entity entity, double speed) {
    if (!nearby_is_clear(physics, physics_rigid(physics, entity), (Wariness){.margin = REJOINING_ROOM}))
        return false;
    Ahead ahead = gaze_ahead(physics, entity, (Gaze){0});
    return ahead.gap >
           1 + stopping_distance(speed, AMBER_BRAKING) - stopping_distance(greater(ahead.speed, 0), HARDEST_BRAKING);
}

void free_vehicle_rehire(Traffic *traffic, Vehicle *vehicle) {
    traffic->rules.dismiss(traffic->rules.context, vehicle);
    traffic->rules.hire(traffic->rules.context, vehicle);
    motion_take_manner(vehicle);
}

bool free_vehicle_rejoin(Physics *physics, Entity entity) {
    const Rigid *rigid = physics_rigid(physics, entity);
    double speed = greater(piece_speed(&rigid->pieces.items[0]), 0);
    Spot spot = find_track(physics, entity, REJOINING_OFFSET);
    if (!spot.lane || physics_any_vehicle(physics, entity)->route.goal.lane->retired ||
        !lies_along(&rigid->pieces.items[0], spot) || track_level(spot.lane, spot.distance) != rigid->level ||
        !has_room(physics, entity, speed))
        return false;
    Vehicle *vehicle = physics_any_vehicle(physics, entity);
    for (int i = 0; i < vehicle->trailers.count; i++)
        vehicle->trailers.items[i] = piece_axle(&rigid->pieces.items[i + 1]);
    if (!traffic_rejoin(physics->traffic, entity, spot, speed))
        return false;
    vehicle = traffic_vehicle(physics->traffic, entity);
    free_vehicle_rehire(physics->traffic, vehicle);
    trailers_drag(physics->traffic->map, vehicle);
    make_bound(physics, entity);
    return true;
}

void free_vehicle_finish(Physics *physics, Entity entity) {
    const Guide *guide = &physics_vehicle(physics, entity)->guide;
    Vec2 axle = piece_axle(&physics_rigid(physics, entity)->pieces.items[0]).position;
    Outcome outcome = OUTCOME_WRECKED;
    if (!guide_is_empty(guide) && guide->end != GUIDE_GOES_ON && physics_vehicle(physics, entity)->impact == 0 &&
        vec2_distance(axle, guide_pose(guide, guide_left(guide)).position) < ARRIVING_DISTANCE)
        outcome = guide->end == GUIDE_ENDS_AT_GOAL ? OUTCOME_ARRIVED : OUTCOME_DIVERTED;
    if (ecs_has(physics->berths, entity)) {
        /* It never started, so it is in no total. */
        outcome = OUTCOME_DIVERTED;
        physics->traffic->totals.diverted--;
    }
    make_bound(physics, entity);
    traffic_finish(physics->traffic, physics_any_vehicle(physics, entity), outcome);
}
