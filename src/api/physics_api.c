/* byway.physics: taking vehicles off their tracks and driving them. */
#include "api/physics_api.h"

#include "api/budget.h"
#include "physics/free_vehicles.h"
#include "physics/gaze.h"
#include "physics/nearby.h"

#define FASTEST_THROW 100.0 /* m/s */
#define FURTHEST_PICK 1e4   /* m */

enum { WORK_PER_SEARCH = 3000, WORK_PER_BODY = 5 };

static const Record CONTROLS_RECORD = {
    "byway.Controls", "What is left out is at rest.",
    (const Field[]){
        {"throttle?", AS_NUMBER, offsetof(Controls, throttle), "Below 0 to reverse.", -1, 1, NULL},
        {"brake?", AS_NUMBER, offsetof(Controls, brake), "At 1 it stops as hard as its tyres allow.", 0, 1, NULL},
        {"steer?", AS_NUMBER, offsetof(Controls, steer), "To the left. The wheels turn to it, as far as their lock.",
         -M_PI, M_PI, NULL},
        {"handbrake?", AS_BOOLEAN, offsetof(Controls, handbrake), .about = "Locks the rear wheels."},
        {"hazards?", AS_BOOLEAN, offsetof(Controls, hazards), .about = "Both indicators blink."},
        {0}}};

static const Record FREE_BODY_RECORD = {
    "byway.FreeBody", "A vehicle that is off its tracks.",
    (const Field[]){{"x", AS_NUMBER, .about = "Of its rear axle."},
                    {"y", AS_NUMBER, .about = "Of its rear axle."},
                    {"heading", AS_NUMBER, .about = ""},
                    {"speed", AS_NUMBER, .about = "Along its heading; below 0 in reverse."},
                    {"velocity_x", AS_NUMBER, .about = "Of its centre of mass, trailers included."},
                    {"velocity_y", AS_NUMBER, .about = "Likewise."},
                    {"spin", AS_NUMBER, .about = "Radians a second, to the left."},
                    {"mass", AS_NUMBER, .about = "In kilograms, trailers included."},
                    {"steer", AS_NUMBER, .about = "Where its wheels point."},
                    {"lock", AS_NUMBER, .about = "The greatest steering angle."},
                    {"wheelbase", AS_NUMBER, .about = ""},
                    {"pilot?", AS_TEXT, .about = "Its id."},
                    {"seconds", AS_NUMBER, .about = "Since it was last taken."},
                    {"impact", AS_NUMBER, .about = "The closing speed of its worst crash since then."},
                    {"damage", AS_NUMBER, .about = "The same, since it left its tracks."},
                    {"idle", AS_NUMBER, .about = "Seconds since it was taken or its controls were set."},
                    {"standing", AS_NUMBER, .about = "Seconds without a break."},
                    {"offset", AS_NUMBER, .about = "How far it is from its route; below 0 to the right."},
                    {"to_goal", AS_NUMBER, .about = "Along its route."},
                    {0}}};

static const Record GAZE_RECORD = {
    "byway.Outlook", "",
    (const Field[]){
        {"offset?", AS_NUMBER, offsetof(Gaze, offset), "Along a line so far to the left of the route.", -50, 50, NULL},
        {"heedless?", AS_BOOLEAN, offsetof(Gaze, heedless), .about = "Leaves out what is crossing its way."},
        {"behind?", AS_BOOLEAN, offsetof(Gaze, behind), .about = "Straight back, in place of ahead."},
        {0}}};

static const Record PHYSICS_TOTALS_RECORD = {
    "byway.PhysicsTotals", "",
    (const Field[]){{"crashes", AS_INTEGER, .about = "They also count among the collisions."},
                    {"knocks", AS_INTEGER, .about = "Of props from their places."},
                    {"steps", AS_INTEGER, .about = "In which Chipmunk2D was called."},
                    {"bodies", AS_INTEGER, .about = "That it was given, summed over those."},
                    {0}}};

Physics *changeable_physics(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)) && !physics_of(lua)->piloting)
        raise_error(lua, "vehicles and props cannot be moved from within a rule");
    settled_map(lua);
    return physics_of(lua);
}

Controls controls_read(lua_State *lua, int index) {
    Controls controls = {0};
    record_read(lua, index, &CONTROLS_RECORD, &controls);
    return controls;
}

/* Of looking through every body. */
static int64_t search_work(lua_State *lua) {
    return WORK_PER_SEARCH +
           WORK_PER_BODY * (int64_t)(ecs_count(traffic_of(lua)->vehicles) + ecs_count(physics_of(lua)->rigids));
}

static Entity check_present(lua_State *lua) {
    const Vehicle *vehicle = vehicle_at(lua, 1);
    if (!vehicle)
        raise_error(lua, "this vehicle is not on the road: it has yet to start, or its trip is over");
    return vehicle->entity;
}

static Entity check_free(lua_State *lua) {
    Entity entity = check_present(lua);
    if (!physics_vehicle(physics_of(lua), entity))
        raise_error(lua, "this vehicle is on its tracks: call byway.physics.take first");
    return entity;
}

static Entity check_driven(lua_State *lua) {
    Entity entity = check_free(lua);
    if (ecs_has(physics_of(lua)->berths, entity))
        raise_error(lua, "this vehicle is parked: call byway.physics.take first");
    return entity;
}

static int take(lua_State *lua) {
    Physics *physics = changeable_physics(lua);
    Entity entity = check_present(lua);
    const char *pilot = luaL_optstring(lua, 2, NULL);
    if (pilot)
        definition_push(lua, "pilot", pilot);
    budget_note_errand(scripts_of(lua), search_work(lua));
    free_vehicle_take(physics, entity);
    free_vehicle_set_pilot(physics, entity, pilot);
    return 0;
}

static int control(lua_State *lua) {
    free_vehicle_control(changeable_physics(lua), check_driven(lua), controls_read(lua, 2));
    return 0;
}

static int set_velocity(lua_State *lua) {
    Physics *physics = changeable_physics(lua);
    Rigid *rigid = physics_rigid(physics, check_driven(lua));
    Vec2 velocity = point_arguments(lua, 2);
    if (!(vec2_length(velocity) <= FASTEST_THROW))
        raise_error(lua, "a speed can be at most %g m/s", FASTEST_THROW);
    rigid_rest(rigid);
    rigid->resting = false;
    for (int i = 0; i < rigid->pieces.count; i++)
        rigid->pieces.items[i].motion.velocity = velocity;
    physics_note_move(physics, rigid);
    return 0;
}

static int rejoin(lua_State *lua) {
    budget_note_errand(scripts_of(lua), search_work(lua));
    return give_boolean(lua, free_vehicle_rejoin(changeable_physics(lua), check_driven(lua)));
}

static int finish(lua_State *lua) {
    free_vehicle_finish(changeable_physics(lua), check_free(lua));
    return 0;
}

static void set_guidance(lua_State *lua, const Guide *guide, Vec2 axle) {
    double offset = 0;
    if (!guide_is_empty(guide)) {
        Pose pose = guide_pose(guide, 0);
        Vec2 aside = vec2_subtract(axle, pose.position);
        offset = copysign(vec2_length(aside), vec2_cross(pose.direction, aside));
    }
    set_number(lua, "offset", offset);
    set_number(lua, "to_goal", guide->end == GUIDE_GOES_ON ? INFINITY : guide_left(guide));
}

void free_body_push(lua_State *lua, Entity entity) {
    const Physics *physics = physics_of(lua);
    const FreeVehicle *vehicle = physics_vehicle(physics, entity);
    const Rigid *rigid = physics_rigid(physics, entity);
    const Piece *piece = &rigid->pieces.items[0];
    Vec2 axle = piece_axle(piece).position;
    Vec2 velocity = vec2_scale(rigid_momentum(rigid), 1 / rigid_mass(rigid));
    lua_newtable(lua);
    set_number(lua, "x", axle.x);
    set_number(lua, "y", axle.y);
    set_number(lua, "heading", piece->motion.heading);
    set_number(lua, "speed", piece_speed(piece));
    set_number(lua, "velocity_x", velocity.x);
    set_number(lua, "velocity_y", velocity.y);
    set_number(lua, "spin", piece->motion.spin);
    set_number(lua, "mass", rigid_mass(rigid));
    set_number(lua, "steer", vehicle->chassis.steer);
    set_number(lua, "lock", vehicle->chassis.lock);
    set_number(lua, "wheelbase", piece->wheelbase);
    set_text(lua, "pilot", vehicle->pilot);
    set_number(lua, "seconds", traffic_time(physics->traffic) - vehicle->since);
    set_number(lua, "impact", vehicle->impact);
    set_number(lua, "damage", vehicle->damage);
    set_number(lua, "idle", traffic_time(physics->traffic) - vehicle->controlled);
    set_number(lua, "standing", vehicle->standing);
    set_guidance(lua, &vehicle->guide, axle);
}

static int get_body(lua_State *lua) {
    const Vehicle *vehicle = vehicle_at(lua, 1);
    if (!vehicle || !physics_vehicle(physics_of(lua), vehicle->entity))
        return give_nil(lua);
    free_body_push(lua, vehicle->entity);
    return 1;
}

static int list_vehicles(lua_State *lua) {
    lua_newtable(lua);
    ecs_each(FreeVehicle, vehicle, physics_of(lua)->vehicles) {
        if (ecs_has(physics_of(lua)->berths, vehicle->entity))
            continue;
        body_push(lua, vehicle->entity);
        append_to_list(lua);
    }
    return 1;
}

/* With no lane anywhere near, its route is straight ahead, and has no speed. */
static int route(lua_State *lua) {
    Entity entity = check_free(lua);
    double distance = finite_argument(lua, 2);
    luaL_argcheck(lua, distance >= 0, 2, "must be 0 or more");
    const Guide *guide = &physics_vehicle(physics_of(lua), entity)->guide;
    Pose pose = pose_advance(piece_axle(&physics_rigid(physics_of(lua), entity)->pieces.items[0]), distance, 0);
    double curvature = 0;
    double speed_limit = 0;
    if (!guide_is_empty(guide)) {
        int segment = path_segment_at(&guide->path, guide->progress + distance);
        pose = guide_pose(guide, distance);
        curvature = distance < guide_left(guide) ? guide->path.segments.items[segment].curvature : 0;
        speed_limit = guide->speed_limits.items[segment];
    }
    return GIVE_NUMBERS(lua, pose.position.x, pose.position.y, vec2_angle(pose.direction), curvature, speed_limit);
}

static int gap(lua_State *lua) {
    budget_note_errand(scripts_of(lua), search_work(lua));
    Gaze gaze = {0};
    record_read(lua, 2, &GAZE_RECORD, &gaze);
    Ahead ahead = gaze_ahead(physics_of(lua), check_free(lua), gaze);
    return GIVE_NUMBERS(lua, ahead.gap, ahead.speed, ahead.alignment);
}

static int nearest(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    double reach = lesser(finite_argument(lua, 3), FURTHEST_PICK);
    static const char *const sorts[] = {"vehicle", "prop", NULL};
    bool props = choice_read(lua, "the sort", luaL_optstring(lua, 4, "vehicle"), sorts);
    budget_note_errand(scripts_of(lua), search_work(lua));
    return body_push(lua, nearby_pick(physics_of(lua), point, reach, props));
}

static int totals(lua_State *lua) {
    const PhysicsTotals *so_far = &physics_of(lua)->totals;
    lua_newtable(lua);
    set_integer(lua, "crashes", so_far->crashes);
    set_integer(lua, "knocks", so_far->knocks);
    set_integer(lua, "steps", so_far->steps);
    set_integer(lua, "bodies", so_far->bodies);
    return 1;
}

const Module PHYSICS_MODULE = {
    .name = "physics",
    .about = "Props, and vehicles that are off their tracks. Traffic brakes for them, but they can crash.",
    .entries =
        (const Entry[]){
            {"take", take, "vehicle: byway.Vehicle; pilot?: string", "",
             "Frees a vehicle from its tracks, or gives a free one another pilot. With none, it obeys `control`."},
            {"control", control, "vehicle: byway.Vehicle; controls: byway.Controls", "",
             "Sets a free vehicle's controls, which stay so."},
            {"set_velocity", set_velocity, "vehicle: byway.Vehicle; x: number; y: number", "",
             "Throws a free vehicle, whichever way it faces."},
            {"rejoin", rejoin, "vehicle: byway.Vehicle", "boolean",
             "Hands a free vehicle back to its driver, if it lies along a lane that has a gap for it."},
            {"finish", finish, "vehicle: byway.Vehicle", "",
             "Takes a free vehicle away. It has arrived if it is at its goal, and otherwise it is wrecked."},
            {"body", get_body, "vehicle: byway.Vehicle", "byway.FreeBody?", "Nil unless the vehicle is free."},
            {"route", route, "vehicle: byway.Vehicle; distance: number", "number; number; number; number; number",
             "The x, y, heading, curvature and speed limit of a free vehicle's route, so far ahead."},
            {"gap", gap, "vehicle: byway.Vehicle; outlook?: byway.Outlook", "number; number; number",
             "The distance from a free vehicle to the first body or wall along its route, or 10 km if there is none "
             "within 80 m; "
             "the speed of that; and how far it faces the same way, from 1 to -1."},
            {"vehicles", list_vehicles, "", "byway.Vehicle[]", "Those that are free."},
            {"place", place_prop, "kind: string; x: number; y: number; options?: byway.Placing", "byway.Prop",
             "Stands a prop there."},
            {"props", list_props, "", "byway.Prop[]", "All of them."},
            {"nearest", nearest, "x: number; y: number; reach: number; sort?: \"vehicle\"|\"prop\"", "any",
             "The vehicle, free or not, or else the prop, whose body is nearest; nil if none is within reach."},
            {"totals", totals, "", "byway.PhysicsTotals", ""},
            {0}},
    .records = (const Record *const[]){&CONTROLS_RECORD, &FREE_BODY_RECORD, &GAZE_RECORD, &PLACING_RECORD,
                                       &PHYSICS_TOTALS_RECORD, NULL},
    .classes = (const Class *const[]){&PROP_CLASS, NULL},
};
