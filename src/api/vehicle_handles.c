/* What scripts can read of a vehicle: before it starts, on the road, and after its trip. */
#include "api/me_tables.h"
#include "api/parts_api.h"
#include "api/physics_api.h"
#include "api/steering.h"

static const char *const WAIT_REASONS[WAIT_REASON_COUNT] = {
    [WAIT_BARRIER] = "barrier",   [WAIT_LEADER] = "leader",     [WAIT_CLOSED] = "signal",
    [WAIT_PRIORITY] = "priority", [WAIT_ROOM] = "room",         [WAIT_SWEEP] = "swing",
    [WAIT_RULE] = "rule",         [WAIT_CROSSING] = "crossing", [WAIT_LANE_CHANGE] = "lane_change",
    [WAIT_COURTESY] = "courtesy", [WAIT_OBSTACLE] = "obstacle", [WAIT_ONCOMING] = "oncoming",
    [WAIT_STOP] = "stop",         [WAIT_WORKS] = "road_works",  [WAIT_WALKER] = "walker"};

static const Vehicle *find_by_id(const Component *vehicles, uint64_t id) {
    ecs_each(Vehicle, vehicle, vehicles)
        if (vehicle->trip.id == id)
            return vehicle;
    return NULL;
}

const Vehicle *vehicle_at(lua_State *lua, int index) {
    Handle *handle = handle_check(lua, index, HANDLE_VEHICLE);
    if (handle->finished)
        return NULL;
    if (!entity_is_none(handle->entity))
        return physics_any_vehicle(physics_of(lua), handle->entity);
    const Vehicle *vehicle = find_by_id(traffic_of(lua)->vehicles, (uint64_t)handle->index);
    vehicle = vehicle ? vehicle : find_by_id(traffic_of(lua)->released, (uint64_t)handle->index);
    if (vehicle)
        handle->entity = vehicle->entity;
    return vehicle;
}

const Vehicle *bound_vehicle_at(lua_State *lua, int index) {
    const Vehicle *vehicle = vehicle_at(lua, index);
    return vehicle && vehicle->legs.count > 0 ? vehicle : NULL;
}

static const Vehicle *self_vehicle(lua_State *lua) {
    return vehicle_at(lua, 1);
}

static Pose axle_of(lua_State *lua, const Vehicle *vehicle) {
    const Rigid *rigid = physics_rigid(physics_of(lua), vehicle->entity);
    return rigid ? piece_axle(&rigid->pieces.items[0]) : vehicle_placement(vehicle).pose;
}

static const Trip *self_trip(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return vehicle ? &vehicle->trip : &handle_check(lua, 1, HANDLE_VEHICLE)->trip;
}

static int give_if(lua_State *lua, bool known, double value) {
    return known ? give_number(lua, value) : give_nil(lua);
}

static int vehicle_id(lua_State *lua) {
    return give_integer(lua, handle_check(lua, 1, HANDLE_VEHICLE)->index);
}

static int vehicle_kind(lua_State *lua) {
    if (handle_lacks_kind(lua, handle_check(lua, 1, HANDLE_VEHICLE)))
        raise_error(lua, "this vehicle has yet to be made");
    return give_text(lua, traffic_of(lua)->kinds.items[self_trip(lua)->kind].name);
}

static int vehicle_state(lua_State *lua) {
    static const char *const outcomes[] = {"arrived", "diverted", "removed", "wrecked"};
    const Handle *handle = handle_check(lua, 1, HANDLE_VEHICLE);
    if (handle->finished)
        return give_text(lua, outcomes[handle->outcome]);
    if (self_vehicle(lua) && physics_is_parked(physics_of(lua), handle->entity))
        return give_text(lua, "parked");
    return give_text(lua, bound_vehicle_at(lua, 1) ? "driving" : self_vehicle(lua) ? "free" : "waiting");
}

static int vehicle_arrived(lua_State *lua) {
    const Handle *handle = handle_check(lua, 1, HANDLE_VEHICLE);
    return give_boolean(lua, handle->finished && handle->outcome == OUTCOME_ARRIVED);
}

static int vehicle_finished(lua_State *lua) {
    const Handle *handle = handle_check(lua, 1, HANDLE_VEHICLE);
    return give_if(lua, handle->finished, handle->finish_time);
}

static int vehicle_started(lua_State *lua) {
    return give_if(lua, self_vehicle(lua) || handle_check(lua, 1, HANDLE_VEHICLE)->finished, self_trip(lua)->started);
}

static int vehicle_distance_driven(lua_State *lua) {
    return give_number(lua, self_trip(lua)->distance);
}

static int vehicle_delay(lua_State *lua) {
    return give_number(lua, self_trip(lua)->delay);
}

static int vehicle_time_standing(lua_State *lua) {
    return give_number(lua, self_trip(lua)->time_standing);
}

static int vehicle_speed(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_number(lua, vehicle ? vehicle_true_speed(vehicle) : 0);
}

/* One that stands may still be holding its brake. */
static int vehicle_acceleration(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return give_number(lua, vehicle && vehicle->speed > 0 ? vehicle->acceleration : 0);
}

static int vehicle_standing(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_number(lua, vehicle ? vehicle->standing : 0);
}

static int vehicle_to_line(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return give_if(lua, vehicle, vehicle ? vehicle->reach - vehicle->odometer : 0);
}

static int vehicle_x(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_if(lua, vehicle, vehicle ? axle_of(lua, vehicle).position.x : 0);
}

static int vehicle_y(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_if(lua, vehicle, vehicle ? axle_of(lua, vehicle).position.y : 0);
}

static int vehicle_heading(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_if(lua, vehicle, vehicle ? vec2_angle(axle_of(lua, vehicle).direction) : 0);
}

static int push_track_if(lua_State *lua, bool is_turn) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return vehicle && vehicle_track(vehicle)->is_turn == is_turn ? track_push(lua, vehicle_track(vehicle))
                                                                 : give_nil(lua);
}

static int vehicle_lane(lua_State *lua) {
    return push_track_if(lua, false);
}

static int vehicle_turn(lua_State *lua) {
    return push_track_if(lua, true);
}

static int vehicle_reason(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_text(lua, vehicle ? WAIT_REASONS[vehicle->wait.reason] : NULL);
}

static int vehicle_waits_for(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return vehicle_push(lua, vehicle ? physics_any_vehicle(physics_of(lua), vehicle->wait.other) : NULL);
}

static int vehicle_driver(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    if (!vehicle)
        return give_nil(lua);
    lua_newtable(lua);
    me_peek(lua, vehicle);
    me_set_speeds(lua, vehicle);
    table_overlay(lua, -2, -1);
    lua_pop(lua, 1);
    return 1;
}

static int vehicle_parts_now(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    Part parts[MOST_BODIES];
    return parts_push(lua, parts, vehicle ? physics_parts(physics_of(lua), vehicle->entity, parts) : 0);
}

static int vehicle_offset(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return give_if(lua, vehicle, vehicle ? shift_at(&vehicle->shift, vehicle->odometer).offset : 0);
}

static int vehicle_passing(lua_State *lua) {
    static const char *const stages[] = {[PASS_OUT] = "out", [PASS_GIVEN_UP] = "given_up", [PASS_BACK] = "back"};
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return give_text(lua, vehicle ? stages[vehicle->pass.stage] : NULL);
}

static int vehicle_indicating(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    int side = vehicle ? vehicle_indicator(vehicle) : -1;
    return give_text(lua, side == LEFT ? "left" : side == RIGHT ? "right" : NULL);
}

static int vehicle_stop(lua_State *lua) {
    Vehicle *vehicle = (Vehicle *)bound_vehicle_at(lua, 1);
    double seconds = finite_argument(lua, 2);
    luaL_argcheck(lua, seconds > 0, 2, "a stop lasts more than 0 s");
    if (!vehicle)
        return give_boolean(lua, false);
    array_insert(&vehicle->stops, 0, (Stop){.seconds = seconds});
    vehicle->stop_line = INFINITY;
    return give_boolean(lua, true);
}

static int vehicle_stops_left(lua_State *lua) {
    const Vehicle *vehicle = self_vehicle(lua);
    return give_integer(lua, vehicle ? vehicle->stops.count : 0);
}

static int vehicle_at_stop(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    return give_boolean(lua, vehicle && vehicle->stops.count > 0 && vehicle_is_at_stop(vehicle));
}

static int vehicle_dwell(lua_State *lua) {
    Vehicle *vehicle = (Vehicle *)bound_vehicle_at(lua, 1);
    double seconds = finite_argument(lua, 2);
    luaL_argcheck(lua, seconds >= 0, 2, "a stop lasts 0 s or more");
    bool is_at_stop = vehicle && vehicle->stops.count > 0 && vehicle_is_at_stop(vehicle);
    if (is_at_stop)
        vehicle->stops.items[0].seconds = seconds;
    return give_boolean(lua, is_at_stop);
}

const Class VEHICLE_CLASS = {
    "byway.Vehicle", "Its trip can still be read after it has left the road.",
    (const Entry[]){
        {"id", vehicle_id, NULL, "integer", "As in the trace."},
        {"kind", vehicle_kind, NULL, "string", ""},
        {"state", vehicle_state, NULL,
         "\"waiting\"|\"driving\"|\"free\"|\"parked\"|\"arrived\"|\"diverted\"|\"removed\"|\"wrecked\"", ""},
        {"arrived", vehicle_arrived, NULL, "boolean", ""},
        {"started", vehicle_started, NULL, "number?", "The time."},
        {"finished", vehicle_finished, NULL, "number?", "The time."},
        {"distance", vehicle_distance_driven, NULL, "number", "Driven so far."},
        {"delay", vehicle_delay, NULL, "number", "Time beyond free flow, with any spent waiting to start."},
        {"time_standing", vehicle_time_standing, NULL, "number", "In all."},
        {"x", vehicle_x, NULL, "number?", "Of its rear axle."},
        {"y", vehicle_y, NULL, "number?", "Of its rear axle."},
        {"heading", vehicle_heading, NULL, "number?", ""},
        {"speed", vehicle_speed, NULL, "number", ""},
        {"acceleration", vehicle_acceleration, NULL, "number", "In the last step; 0 unless it is driving."},
        {"parts", vehicle_parts_now, NULL, "byway.Part[]", "Its own body and then its trailers; empty off the road."},
        {"offset", vehicle_offset, NULL, "number?", "To the left of its lane's middle, or of its line if it is long."},
        {"passing", vehicle_passing, NULL, "\"out\"|\"given_up\"|\"back\"|nil", "How far it is with a pass."},
        {"indicator", vehicle_indicating, NULL, "\"left\"|\"right\"|nil", ""},
        {"lane", vehicle_lane, NULL, "byway.Lane?", "That it is on."},
        {"turn", vehicle_turn, NULL, "byway.Turn?", "That it is on."},
        {"to_line", vehicle_to_line, NULL, "number?", "How far it may drive without another claim."},
        {"standing", vehicle_standing, NULL, "number", "Seconds without a break."},
        {"reason", vehicle_reason, NULL,
         "\"leader\"|\"signal\"|\"barrier\"|\"priority\"|\"room\"|\"swing\"|\"rule\"|\"crossing\"|\"lane_change\"|"
         "\"courtesy\"|\"obstacle\"|\"oncoming\"|\"stop\"|\"road_works\"|\"walker\"|nil",
         "Why it waits."},
        {"waits_for", vehicle_waits_for, NULL, "byway.Vehicle?", ""},
        {"driver", vehicle_driver, NULL, "table?", "A copy of its `me`."},
        {"tune", vehicle_tune, "params: table", "", "Puts these plain values in its `me`, for the rest of its trip."},
        {"reroute", vehicle_reroute, "to?: byway.Node|byway.Road|byway.Place", "boolean",
         "Plans anew, to there or to its goal. False if there is no way, or while it changes lane or is about to "
         "arrive."},
        {"stop", vehicle_stop, "seconds: number", "boolean",
         "It stops in its lane as soon as it can in comfort. False unless it is driving."},
        {"stops_left", vehicle_stops_left, NULL, "integer",
         "With any that it is making. It drops those off its route."},
        {"at_stop", vehicle_at_stop, NULL, "boolean", "Whether it stands at one."},
        {"dwell", vehicle_dwell, "seconds: number", "boolean",
         "It leaves its stop so long from now. False unless it stands at one."},
        {"remove", vehicle_remove, "", "boolean",
         "Ends its trip here, as `diverted`. One that waits to start is withdrawn, with no event. False if it had "
         "ended."},
        {0}}};
