#include "api/handles.h"

#include "api/budget.h"
#include "api/components.h"
#include "api/errors.h"
#include "base/hash.h"

enum { WORK_PER_PROPERTY = 20 };

static const Class *const CLASSES[HANDLE_TYPE_COUNT] = {&NODE_CLASS,   &ROAD_CLASS, &LANE_CLASS,    &JUNCTION_CLASS,
                                                        &ARM_CLASS,    &TURN_CLASS, &VEHICLE_CLASS, &DETECTOR_CLASS,
                                                        &ENTITY_CLASS, &PROP_CLASS};

/* Its upvalue holds methods as functions and properties as pointers to their entries. */
static int look_up(lua_State *lua) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TNIL)
        raise_unknown(lua, "field", luaL_tolstring(lua, 2, NULL), lua_upvalueindex(1));
    if (type == LUA_TFUNCTION)
        return 1;
    const Entry *property = lua_touserdata(lua, -1);
    lua_settop(lua, 1);
    budget_charge(lua, WORK_PER_PROPERTY);
    return property->function(lua);
}

static int refuse_change(lua_State *lua) {
    raise_error(lua, "'%s' cannot be set: a handle's fields are only for reading", luaL_tolstring(lua, 2, NULL));
}

/* The same in every process, as an address is not. */
static int describe(lua_State *lua) {
    const Handle *handle = lua_touserdata(lua, 1);
    const char *name = CLASSES[handle->type]->name;
    if (handle->type >= HANDLE_VEHICLE && handle->index > 0)
        lua_pushfstring(lua, "%s %I", name, (lua_Integer)handle->index);
    else if (handle->type == HANDLE_LANE || handle->type == HANDLE_ARM || handle->type == HANDLE_TURN)
        lua_pushfstring(lua, "%s %I/%I", name, (lua_Integer)handle->entity.index, (lua_Integer)handle->index + 1);
    else
        lua_pushfstring(lua, "%s %I", name, (lua_Integer)handle->entity.index);
    return 1;
}

void handles_register(lua_State *lua) {
    for (int type = 0; type < HANDLE_TYPE_COUNT; type++) {
        luaL_newmetatable(lua, CLASSES[type]->name);
        set_boolean(lua, "__metatable", false);
        lua_pushcfunction(lua, describe);
        lua_setfield(lua, -2, "__tostring");
        lua_pushcfunction(lua, refuse_change);
        lua_setfield(lua, -2, "__newindex");
        lua_newtable(lua);
        for (const Entry *entry = CLASSES[type]->entries; entry->name; entry++) {
            if (entry->parameters)
                entry_push(lua, entry, STOCK_MOD);
            else
                lua_pushlightuserdata(lua, (void *)entry);
            lua_setfield(lua, -2, entry->name);
        }
        lua_pushcclosure(lua, look_up, 1);
        lua_setfield(lua, -2, "__index");
        lua_pop(lua, 1);
    }
}

void handles_start(lua_State *lua) {
    push_shelf(lua, SHELF_HANDLES);
    make_weak(lua, "v");
    lua_pop(lua, 1);
}

void handles_shed_room(lua_State *lua) {
    lua_newtable(lua);
    push_shelf(lua, SHELF_HANDLES);
    table_overlay(lua, -2, -1);
    lua_pop(lua, 1);
    make_weak(lua, "v");
    lua_rawseti(lua, LUA_REGISTRYINDEX, scripts_of(lua)->shelves[SHELF_HANDLES]);
}

/* A vehicle is known by its id alone, for it has no entity until it starts. */
static lua_Integer key_of(HandleType type, Entity entity, int64_t index) {
    uint64_t thing = type == HANDLE_VEHICLE ? 0 : entity_bits(entity);
    return (lua_Integer)hash_integer(hash_integer(type, thing), (uint64_t)index);
}

Handle *handle_find(lua_State *lua, HandleType type, Entity entity, int64_t index) {
    push_shelf(lua, SHELF_HANDLES);
    lua_rawgeti(lua, -1, key_of(type, entity, index));
    Handle *handle = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return handle;
}

void handle_move(lua_State *lua, HandleType type, Entity from, Entity to, int count) {
    push_shelf(lua, SHELF_HANDLES);
    for (int index = 0; index < count; index++) {
        if (lua_rawgeti(lua, -1, key_of(type, from, index)) == LUA_TNIL) {
            lua_pop(lua, 1);
            continue;
        }
        ((Handle *)lua_touserdata(lua, -1))->entity = to;
        lua_rawseti(lua, -2, key_of(type, to, index));
        lua_pushnil(lua);
        lua_rawseti(lua, -2, key_of(type, from, index));
    }
    lua_pop(lua, 1);
}

int handle_push(lua_State *lua, HandleType type, Entity entity, int64_t index) {
    if (entity_is_none(entity) && type < HANDLE_VEHICLE)
        return give_nil(lua);
    push_shelf(lua, SHELF_HANDLES);
    if (lua_rawgeti(lua, -1, key_of(type, entity, index)) == LUA_TNIL) {
        lua_pop(lua, 1);
        Handle handle = {
            .seal = CLASSES, .type = type, .world = scripts_of(lua)->world_number, .entity = entity, .index = index};
        memcpy(lua_newuserdatauv(lua, handle_size(type), 0), &handle, handle_size(type));
        luaL_setmetatable(lua, CLASSES[type]->name);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key_of(type, entity, index));
    }
    lua_remove(lua, -2);
    return 1;
}

Handle *handle_test(lua_State *lua, int index, HandleType type) {
    Handle *handle = handle_any(lua, index);
    if (!handle || handle->type != type)
        return NULL;
    if (handle->world != scripts_of(lua)->world_number)
        raise_error(lua, "this %s belongs to an earlier world", CLASSES[type]->name);
    return handle;
}

Handle *handle_check(lua_State *lua, int index, HandleType type) {
    Handle *handle = handle_test(lua, index, type);
    if (!handle)
        luaL_typeerror(lua, index, CLASSES[type]->name);
    return handle;
}

Handle *handle_any(lua_State *lua, int index) {
    Handle *handle = lua_touserdata(lua, index);
    return handle && lua_rawlen(lua, index) >= offsetof(Handle, finished) && handle->seal == CLASSES ? handle : NULL;
}

bool handle_exists(lua_State *lua, const Handle *handle) {
    if (handle->world != scripts_of(lua)->world_number)
        return false;
    const Map *map = handle->type > HANDLE_ROAD && handle->type < HANDLE_VEHICLE ? settled_map(lua) : map_of(lua);
    const Road *road = ecs_get(map->roads, handle->entity);
    const Junction *junction = map_junction(map, handle->entity);
    switch (handle->type) {
    case HANDLE_NODE:
        return ecs_has(map->nodes, handle->entity);
    case HANDLE_ROAD:
        return road;
    case HANDLE_LANE:
        return road && handle->index < road->lanes.count;
    case HANDLE_ARM:
        return junction && handle->index < junction->arms.count;
    case HANDLE_TURN:
        return junction && handle->index < junction->turns.count;
    case HANDLE_VEHICLE:
        return !handle->finished;
    case HANDLE_ENTITY:
        return script_entity_exists(lua, handle->index);
    default:
        return entity_is_none(handle->entity) || ecs_alive(map->ecs, handle->entity);
    }
}

_Noreturn static void refuse_stale(lua_State *lua, int index, HandleType type) {
    char message[ERROR_LENGTH / 8];
    snprintf(message, sizeof message, "this %s no longer exists", CLASSES[type]->name);
    raise_argument(lua, index, message);
}

void handle_check_live(lua_State *lua, int index) {
    const Handle *handle = handle_any(lua, index);
    if (!handle)
        luaL_typeerror(lua, index, "a handle");
    else if (!handle_exists(lua, handle))
        refuse_stale(lua, index, handle->type);
}

static Entity check_entity(lua_State *lua, int index, HandleType type, const Component *component) {
    Entity entity = handle_check(lua, index, type)->entity;
    if (!ecs_has(component, entity))
        refuse_stale(lua, index, type);
    return entity;
}

Entity check_node(lua_State *lua, int index) {
    return check_entity(lua, index, HANDLE_NODE, map_of(lua)->nodes);
}

Entity check_road(lua_State *lua, int index) {
    return check_entity(lua, index, HANDLE_ROAD, map_of(lua)->roads);
}

Entity check_junction(lua_State *lua, int index) {
    return check_entity(lua, index, HANDLE_JUNCTION, settled_map(lua)->junctions);
}

static Track *check_track(lua_State *lua, int index, const Handle *handle, const TrackArray *tracks) {
    if (!tracks || handle->index >= tracks->count)
        refuse_stale(lua, index, handle->type);
    return tracks->items[handle->index];
}

Track *check_lane(lua_State *lua, int index) {
    const Map *map = settled_map(lua);
    const Handle *handle = handle_check(lua, index, HANDLE_LANE);
    const Road *road = ecs_get(map->roads, handle->entity);
    return check_track(lua, index, handle, road ? &road->lanes : NULL);
}

Track *check_turn(lua_State *lua, int index) {
    const Map *map = settled_map(lua);
    const Handle *handle = handle_check(lua, index, HANDLE_TURN);
    const Junction *junction = map_junction(map, handle->entity);
    return check_track(lua, index, handle, junction ? &junction->turns : NULL);
}

int track_push(lua_State *lua, const Track *track) {
    if (track->retired)
        return give_nil(lua);
    if (track->is_turn)
        return handle_push(lua, HANDLE_TURN, track->owner, track->index);
    const TrackArray *lanes = &map_road(map_of(lua), track->owner)->lanes;
    int index = 0;
    while (lanes->items[index] != track)
        index++;
    return handle_push(lua, HANDLE_LANE, track->owner, index);
}

int vehicle_push(lua_State *lua, const Vehicle *vehicle) {
    if (!vehicle)
        return give_nil(lua);
    handle_push(lua, HANDLE_VEHICLE, vehicle->entity, (int64_t)vehicle->trip.id);
    ((Handle *)lua_touserdata(lua, -1))->entity = vehicle->entity;
    return 1;
}
