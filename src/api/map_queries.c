/* What scripts can ask of the map before they edit it. */
#include "api/edits.h"

#include "api/budget.h"
#include "api/handles.h"
#include "base/hash.h"
#include "draw/mesh.h"
#include "map/derive.h"

#define SKETCH_TOLERANCE 0.1 /* m */

enum { GLANCES_PER_UNIT = 16 }; /* of work */
enum { DEEPEST_HASHED = 8 };

const Record CROSSING_RECORD = {"byway.RoadCrossing", "",
                                (const Field[]){{"road", AS_ANYTHING, .about = "", .type = "byway.Road"},
                                                {"share", AS_NUMBER, .about = "Of the way along that road."},
                                                {"along", AS_NUMBER, .about = "How far along the planned one."},
                                                {"angle", AS_NUMBER, .about = "Between the two, up to a right angle."},
                                                {0}}};

const Record SURVEY_RECORD = {
    "byway.RoadSurvey", "",
    (const Field[]){
        {"points", AS_TABLE, 0, "Along its centre line.", .type = "number[][]"},
        {"length", AS_NUMBER, .about = ""},
        {"width", AS_NUMBER, .about = "With its pavements."},
        {"radius", AS_NUMBER, .about = "Of its tightest bend, once that has been eased."},
        {"least_radius", AS_NUMBER, .about = "That its profile needs."},
        {"crossings", AS_TABLE, 0, "With roads on any level, in order.", .type = "byway.RoadCrossing[]"},
        {"overlaps?", AS_ANYTHING, 0, "The road on its level that it would most lie along.", .type = "byway.Road"},
        {"water?", AS_TABLE, 0, "Where it would first be in a lake or a river.", .type = "number[]"},
        {"overlap", AS_NUMBER, .about = "For what length."},
        {0}}};

static void charge_for_search(lua_State *lua, const Component *among) {
    budget_note_errand(scripts_of(lua), ecs_count(among) / GLANCES_PER_UNIT);
}

int map_nearest_node(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    charge_for_search(lua, map_of(lua)->nodes);
    return handle_push(lua, HANDLE_NODE, map_node_near(map_of(lua), point, luaL_optnumber(lua, 3, INFINITY)), 0);
}

int give_road_point(lua_State *lua, RoadPoint point) {
    if (entity_is_none(point.road))
        return give_nil(lua);
    handle_push(lua, HANDLE_ROAD, point.road, 0);
    lua_pushnumber(lua, point.share);
    return 2;
}

int map_nearest_road(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    double reach = luaL_optnumber(lua, 3, INFINITY);
    charge_for_search(lua, map_of(lua)->roads);
    return give_road_point(lua, map_road_near(settled_map(lua), point, reach));
}

static void push_crossings(lua_State *lua, const Path *centre) {
    RoadCrossings crossings = {0};
    map_find_crossings(map_of(lua), centre, &crossings);
    lua_newtable(lua);
    array_each(crossing, &crossings) {
        lua_newtable(lua);
        handle_push(lua, HANDLE_ROAD, crossing->at.road, 0);
        lua_setfield(lua, -2, "road");
        set_number(lua, "share", crossing->at.share);
        set_number(lua, "along", crossing->along);
        set_number(lua, "angle", crossing->angle);
        append_to_list(lua);
    }
    array_free(&crossings);
}

static void set_water(lua_State *lua, const Path *centre) {
    double along = map_find_ground(map_of(lua), centre, MATERIAL_WATER);
    if (along >= 0)
        set_point(lua, "water", path_pose(centre, along, 0).position);
}

int map_survey(lua_State *lua) {
    RoadDef def = {.profile = NULL};
    lua_settop(lua, 6);
    if (!lua_isnil(lua, 6)) {
        const Road *like = map_road(map_of(lua), check_road(lua, 6));
        def = (RoadDef){.profile = like->profile, .level = like->level, .radius = like->radius};
    }
    road_options_read(lua, 5, &def);
    Vec2 ends[2] = {point_arguments(lua, 1), point_arguments(lua, 3)};
    const Map *map = settled_map(lua);
    charge_for_search(lua, map->roads);
    Road road;
    Error error;
    if (!map_check_position(ends[START], &error) || !map_check_position(ends[END], &error) ||
        !road_make(&def, ends[START], ends[END], &road, &error))
        return give_failure(lua, error.message);
    road.centre = road_fit_centre(&road);
    array_clear(&road.points);
    path_flatten(&road.centre, 0, road.centre.length, 0, SKETCH_TOLERANCE, &road.points);
    lua_newtable(lua);
    points_push(lua, road.points.items, road.points.count);
    lua_setfield(lua, -2, "points");
    set_number(lua, "length", road.centre.length);
    set_number(lua, "width", def.profile->left_edge + def.profile->right_edge);
    set_number(lua, "radius", path_tightest_radius(&road.centre));
    set_number(lua, "least_radius", profile_least_radius(def.profile));
    push_crossings(lua, &road.centre);
    lua_setfield(lua, -2, "crossings");
    RoadPoint overlap = map_find_overlap(map, &road.centre, def.profile->half_width, def.level);
    handle_push(lua, HANDLE_ROAD, overlap.road, 0);
    lua_setfield(lua, -2, "overlaps");
    set_number(lua, "overlap", overlap.distance);
    set_water(lua, &road.centre);
    road_release(&road);
    return 1;
}

static uint64_t hash_point(uint64_t hash, Vec2 point) {
    return hash_number(hash_number(hash, point.x), point.y);
}

static uint64_t hash_road(const Map *map, const Road *road) {
    uint64_t hash = hash_number(hash_integer((uint64_t)road->level, (uint64_t)road->rank), road->speed_limit);
    hash = hash_number(hash_integer(hash, 2U * road->crossings[START] + road->crossings[END]), road->radius);
    const char *texts[] = {road->name, road->role, road->signs[START], road->signs[END]};
    for (int i = 0; i < COUNT_OF(texts); i++)
        hash = hash_text(hash_integer(hash, (uint64_t)i), texts[i] ? texts[i] : "");
    array_each(point, &road->points)
        hash = hash_point(hash, *point);
    array_each(lane, &road->profile->lanes)
        hash = hash_number(hash_integer(hash_integer(hash, lane->users), lane->arrows << 2 | lane->flow), lane->width);
    array_each(index, &road->bans) {
        const Ban *ban = &map->bans.items[*index];
        for (int i = 0; ban->users && i < ban->roads.count; i++)
            hash = hash_integer(hash_integer(hash, ban->users), (uint64_t)map_serial(map, ban->roads.items[i]));
    }
    return hash;
}

static uint64_t hash_area(const Area *area) {
    uint64_t hash = hash_number(hash_point(hash_point(0, area->bounds.low), area->bounds.high), area->height);
    return area->use ? hash_text(hash, area->use) : hash;
}

static uint64_t hash_value(lua_State *lua, int known, int depth);

/* Of the table on top. Tables may share parts and hold themselves, so each is hashed once for each depth, and then
 * found in the table at `known + depth`. The order of its keys makes no difference. */
static uint64_t hash_table(lua_State *lua, int known, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushvalue(lua, -1);
    bool is_known = lua_rawget(lua, known + depth) != LUA_TNIL;
    uint64_t hash = is_known ? (uint64_t)lua_tointeger(lua, -1) : LUA_TTABLE;
    lua_pop(lua, 1);
    if (is_known)
        return hash;
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        uint64_t value = hash_value(lua, known, depth + 1);
        lua_pushvalue(lua, -1);
        hash += hash_integer(hash_value(lua, known, depth + 1), value);
    }
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, (lua_Integer)hash);
    lua_rawset(lua, known + depth);
    return hash;
}

/* Of the value on top, which it pops. */
static uint64_t hash_value(lua_State *lua, int known, int depth) {
    uint64_t hash = (uint64_t)lua_type(lua, -1);
    const Handle *road = luaL_testudata(lua, -1, ROAD_CLASS.name);
    if (road)
        hash = (uint64_t)map_serial(map_of(lua), road->entity);
    else if (lua_type(lua, -1) == LUA_TNUMBER)
        hash = hash_number(hash, lua_tonumber(lua, -1));
    else if (lua_type(lua, -1) == LUA_TSTRING)
        hash = hash_text(hash, lua_tostring(lua, -1));
    else if (lua_istable(lua, -1) && depth < DEEPEST_HASHED)
        hash = hash_table(lua, known, depth);
    else
        hash = hash_integer(hash, (uint64_t)lua_toboolean(lua, -1));
    lua_pop(lua, 1);
    return hash;
}

/* A sum, so that the order in which things came and went makes no difference. */
int map_fingerprint(lua_State *lua) {
    const Map *map = map_of(lua);
    budget_note_errand(scripts_of(lua), ecs_count(map->nodes) + ecs_count(map->roads) + ecs_count(map->areas));
    uint64_t sum = map->left_hand;
    int known = lua_gettop(lua) + 1;
    for (int depth = 0; depth < DEEPEST_HASHED; depth++)
        lua_newtable(lua);
    push_shelf(lua, SHELF_CONTROLS);
    ecs_each(Node, node, map->nodes) {
        lua_rawgeti(lua, -1, node->control.rule);
        sum += hash_number(hash_point(hash_value(lua, known, 0) + node->edge, node->position), node->radius);
    }
    ecs_each(Road, road, map->roads)
        sum += hash_road(map, road);
    ecs_each(Area, area, map->areas)
        sum += hash_area(area);
    digest_push(lua, sum);
    return 1;
}
