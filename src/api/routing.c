#include "api/routing.h"

#include "api/budget.h"
#include "map/network.h"
#include "map/route_measure.h"
#include "traffic/demand.h"

#define GREATEST_COST 1e6   /* s */
#define NEAREST_RANGE 500.0 /* m */

enum { WORK_PER_ROAD = 10, WORK_PER_LOOKUP = 1000 };

static int set_cost(lua_State *lua) {
    Entity road = check_road(lua, 1);
    Toll toll = {.seconds = finite_argument(lua, 2), .users = UINT32_MAX};
    luaL_argcheck(lua, toll.seconds >= 0 && toll.seconds <= GREATEST_COST, 2, "must be from 0 to 1e6");
    if (!lua_isnoneornil(lua, 3)) {
        luaL_checktype(lua, 3, LUA_TTABLE);
        toll.users = users_read(lua, 3);
    }
    Map *map = map_of(lua);
    if (toll.seconds > 0)
        ecs_add(map->ecs, road, map->tolls, &toll);
    else
        ecs_remove(map->ecs, road, map->tolls);
    return 0;
}

static int get_cost(lua_State *lua) {
    const Toll *toll = ecs_get(map_of(lua)->tolls, check_road(lua, 1));
    Users users = lua_isnoneornil(lua, 2) ? UINT32_MAX : user_group(lua, luaL_checkstring(lua, 2));
    return give_number(lua, toll && toll->users & users ? toll->seconds : 0);
}

void routing_note_search(lua_State *lua) {
    budget_note_errand(scripts_of(lua), (int64_t)WORK_PER_ROAD * ecs_count(settled_map(lua)->roads));
}

static int find_way(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "a way cannot be looked for from within a rule");
    lua_settop(lua, 3);
    int kind = kind_argument(lua, 3);
    lua_pushvalue(lua, 1);
    Endpoint from = endpoint_read(lua, "from");
    lua_pushvalue(lua, 2);
    Endpoint to = endpoint_read(lua, "to");
    Traffic *traffic = traffic_of(lua);
    routing_note_search(lua);
    Route route = {0};
    bool found = departure_route(traffic, &traffic->kinds.items[kind].traveller, 0, from, to, &route);
    lua_newtable(lua);
    array_each(step, &route.steps) {
        handle_push(lua, HANDLE_ROAD, step_lane(map_of(lua), step)->owner, 0);
        append_to_list(lua);
    }
    RouteMeasure measure = route_measure(map_of(lua), &route, &traffic->kinds.items[kind].traveller);
    route_free(&route);
    if (!found)
        return give_nil(lua);
    lua_pushnumber(lua, measure.seconds);
    lua_pushnumber(lua, measure.metres);
    return 3;
}

static int find_nearest(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    int kind = kind_argument(lua, 3);
    const Map *map = settled_map(lua);
    RoadPoint nearest = network_nearest(demand_network(traffic_of(lua), kind), map, point, NEAREST_RANGE);
    budget_charge(lua, WORK_PER_LOOKUP);
    if (entity_is_none(nearest.road))
        return give_nil(lua);
    lua_newtable(lua);
    handle_push(lua, HANDLE_ROAD, nearest.road, 0);
    lua_setfield(lua, -2, "road");
    set_number(lua, "at", nearest.share);
    lua_pushnumber(lua, nearest.distance);
    return 2;
}

const Module ROUTING_MODULE = {
    .name = "routing",
    .about = "A driver takes the way that seems quickest: free driving, recent waits, and the costs set here.",
    .entries =
        (const Entry[]){
            {"set_cost", set_cost, "road: byway.Road; seconds: number; groups?: string[]", "",
             "Makes it seem so much slower, to all or to some, in routes planned from now on. It replaces any other "
             "cost."},
            {"cost", get_cost, "road: byway.Road; group?: string", "number", "As it was set."},
            {"find", find_way,
             "from: byway.Node|byway.Road|byway.Place; to: byway.Node|byway.Road|byway.Place; kind?: string",
             "byway.Road[]?; number?; number?",
             "The roads of the best way for that kind of vehicle, if there is one; then its seconds, at the limits and "
             "with recent waits, and its length."},
            {"nearest", find_nearest, "x: number; y: number; kind?: string", "byway.Place?; number?",
             "The nearest place within 500 m, on the ground, where that kind's random trips could start, and its "
             "distance."},
            {0}},
};
