/* Handles: how scripts hold things in the world. The same thing always gives the same handle, so handles can be
 * compared and used as keys. One whose thing is gone raises an error, except a vehicle's, which keeps its trip. */
#pragma once

#include "api/state.h"

typedef enum {
    HANDLE_NODE,
    HANDLE_ROAD,
    HANDLE_LANE,
    HANDLE_JUNCTION,
    HANDLE_ARM,
    HANDLE_TURN,
    HANDLE_VEHICLE,
    HANDLE_DETECTOR,
    HANDLE_ENTITY,
    HANDLE_PROP,
    HANDLE_TYPE_COUNT
} HandleType;

typedef struct {
    const void *seal; /* tells it from other userdata, more quickly than its metatable would */
    HandleType type;
    int world; /* the number of the world that it belongs to */
    Entity entity;
    int64_t index; /* of a lane in its road, an arm or turn in its junction, or a detector; a vehicle's id */
    /* Only a vehicle's handle has room for the rest, which tells of it once it has left the road. */
    bool finished;
    Outcome outcome;
    double finish_time;
    Trip trip;
} Handle;

static inline size_t handle_size(HandleType type) {
    return type == HANDLE_VEHICLE ? sizeof(Handle) : offsetof(Handle, finished);
}

extern const Class NODE_CLASS, ROAD_CLASS, LANE_CLASS, JUNCTION_CLASS, ARM_CLASS, TURN_CLASS, VEHICLE_CLASS,
    DETECTOR_CLASS, ENTITY_CLASS, PROP_CLASS;

/* What scripts call each Aspect; it ends with NULL. */
extern const char *const ASPECTS[];

/* Once for the Lua state, and once for each world. */
void handles_register(lua_State *lua);
void handles_start(lua_State *lua);
/* After a collection: their table keeps room for as many as there have ever been at once. */
void handles_shed_room(lua_State *lua);

/* Pushes the handle, or nil where the thing needs an entity and has none. Returns 1. */
int handle_push(lua_State *lua, HandleType type, Entity entity, int64_t index);
/* NULL if no script holds it. */
Handle *handle_find(lua_State *lua, HandleType type, Entity entity, int64_t index);
/* Has the first so many handles of one entity stand for another's things. */
void handle_move(lua_State *lua, HandleType type, Entity from, Entity to, int count);
/* NULL when the value at `index` is something else. */
Handle *handle_test(lua_State *lua, int index, HandleType type);
Handle *handle_check(lua_State *lua, int index, HandleType type);
/* Of any type and any world; NULL when the value at `index` is no handle. */
Handle *handle_any(lua_State *lua, int index);
/* Whether its thing is still there. A vehicle is, from when it is ordered until it finishes. */
bool handle_exists(lua_State *lua, const Handle *handle);
/* Raises an error unless the value at `index` is a handle whose thing is. */
void handle_check_live(lua_State *lua, int index);

/* A rewind may go back to before there was any kind of vehicle, and scripts may hold one that is yet to come. */
static inline bool handle_lacks_kind(lua_State *lua, const Handle *handle) {
    return handle->type == HANDLE_VEHICLE && traffic_of(lua)->kinds.count == 0;
}

/* With its type and its index, this tells one handle from another. A vehicle has no entity until it starts. */
static inline int64_t handle_owner_number(const Handle *handle) {
    uint64_t number = (uint64_t)handle->entity.index << 32 | handle->entity.generation;
    return handle->type == HANDLE_VEHICLE ? 0 : (int64_t)number;
}

/* Each raises an error unless the value at `index` is a handle to such a thing that still exists. */
Entity check_node(lua_State *lua, int index);
Entity check_road(lua_State *lua, int index);
Entity check_junction(lua_State *lua, int index);
Track *check_lane(lua_State *lua, int index);
Track *check_turn(lua_State *lua, int index);

/* For byway.traffic. */
int turns_demand(lua_State *lua);

/* A lane or a turn. */
int track_push(lua_State *lua, const Track *track);
int vehicle_push(lua_State *lua, const Vehicle *vehicle);
/* Of the handle at `index`; NULL unless it is on the road. One that is free of its tracks has no legs. */
const Vehicle *vehicle_at(lua_State *lua, int index);
/* NULL unless it is on its tracks. */
const Vehicle *bound_vehicle_at(lua_State *lua, int index);
