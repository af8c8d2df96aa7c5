#include "api/steering.h"

#include "api/me_tables.h"
#include "api/physics_api.h"
#include "api/plain.h"
#include "api/routing.h"
#include "api/storage.h"
#include "physics/free_vehicles.h"
#include "traffic/demand.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"

#define TUNING " tuning" /* among the components, where none can have that id */

/* NULL unless it is on the road. */
static Vehicle *steered_vehicle(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua,
                    "a vehicle cannot be changed from within a rule; byway.emit an event, and do it in the handler");
    settled_map(lua);
    return (Vehicle *)vehicle_at(lua, 1);
}

static void push_tunings(lua_State *lua) {
    mod_state_push_part(lua, "components");
    luaL_getsubtable(lua, -1, TUNING);
    lua_remove(lua, -2);
}

void tuning_push(lua_State *lua, const Vehicle *vehicle) {
    if (!handle_find(lua, HANDLE_VEHICLE, vehicle->entity, (int64_t)vehicle->trip.id)) {
        lua_pushnil(lua);
        return;
    }
    push_tunings(lua);
    handle_push(lua, HANDLE_VEHICLE, vehicle->entity, (int64_t)vehicle->trip.id);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

/* One that waits for a gap to start in has its driver already. */
static Vehicle *find_prepared(lua_State *lua, int64_t id) {
    array_each(order, &traffic_of(lua)->demand->orders)
        if (order->prepared_for && order->first.trip.id == (uint64_t)id)
            return &order->first;
    return NULL;
}

int vehicle_tune(lua_State *lua) {
    enum { SELF = 1, GIVEN, COPY, TUNINGS, KEPT };
    Vehicle *on_road = steered_vehicle(lua);
    handle_check_live(lua, SELF);
    luaL_checktype(lua, GIVEN, LUA_TTABLE);
    lua_settop(lua, GIVEN);
    Vehicle *vehicle = on_road ? on_road : find_prepared(lua, handle_check(lua, SELF, HANDLE_VEHICLE)->index);
    plain_copy(lua, GIVEN, "a driver's params");
    push_tunings(lua);
    lua_newtable(lua);
    if (vehicle) {
        me_push(lua, vehicle);
        params_check_types(lua, -1, COPY);
        table_overlay(lua, -1, COPY);
        driver_read_manner(scripts_of(lua), vehicle);
    }
    if (on_road && on_road->legs.count > 0)
        motion_take_manner(on_road);
    lua_pushvalue(lua, SELF);
    lua_rawget(lua, TUNINGS);
    table_overlay(lua, KEPT, -1);
    table_overlay(lua, KEPT, COPY);
    lua_pushvalue(lua, SELF);
    lua_pushvalue(lua, KEPT);
    lua_rawset(lua, TUNINGS);
    return 0;
}

/* The lane and the point that a trip from the end of its claims would choose. */
static bool find_goal(Traffic *traffic, const Vehicle *vehicle, Endpoint to, Spot *goal) {
    const Track *lane = vehicle->legs.items[vehicle->held - 1].track;
    Endpoint from = {lane->owner, lane->forward ? 1 : 0, lane->forward ? FLOW_FORWARD : FLOW_BACKWARD, 0};
    Route route = {0};
    bool found = departure_route(traffic, &vehicle->traveller, 0, from, to, &route);
    *goal = route.goal;
    route_free(&route);
    return found;
}

int vehicle_reroute(lua_State *lua) {
    Vehicle *vehicle = steered_vehicle(lua);
    Traffic *traffic = traffic_of(lua);
    lua_settop(lua, 2);
    bool keeps_goal = lua_isnil(lua, 2);
    Endpoint to = keeps_goal ? (Endpoint){.share = 0} : endpoint_read(lua, "to");
    if (!vehicle || vehicle->legs.count == 0 || vehicle->ending || shift_is_under_way(&vehicle->shift) ||
        vehicle->legs.items[vehicle->held - 1].track->retired)
        return give_boolean(lua, false);
    routing_note_search(lua);
    traffic_meet_map(traffic);
    Spot former = vehicle->route.goal;
    bool found = (keeps_goal || find_goal(traffic, vehicle, to, &vehicle->route.goal)) &&
                 itinerary_replan(traffic, vehicle, vehicle->standing > 0, NULL, 0);
    if (!found) {
        vehicle->route.goal = former;
        return give_boolean(lua, false);
    }
    vehicle->trip.touring = vehicle->trip.diverted = false;
    lane_change_note_deadline(traffic, vehicle);
    return give_boolean(lua, true);
}

static bool withdraw(lua_State *lua) {
    Handle *handle = handle_check(lua, 1, HANDLE_VEHICLE);
    if (handle->finished || !demand_withdraw(traffic_of(lua), (uint64_t)handle->index))
        return false;
    handle->finished = true;
    handle->outcome = OUTCOME_DIVERTED;
    handle->finish_time = traffic_time(traffic_of(lua));
    return true;
}

int vehicle_remove(lua_State *lua) {
    Vehicle *vehicle = steered_vehicle(lua);
    if (!vehicle && withdraw(lua))
        return give_boolean(lua, true);
    if (vehicle && physics_vehicle(physics_of(lua), vehicle->entity))
        free_vehicle_finish(physics_of(lua), vehicle->entity);
    else if (vehicle)
        traffic_finish(traffic_of(lua), vehicle, OUTCOME_DIVERTED);
    return give_boolean(lua, vehicle);
}
