/* Queries of scripts' components, and the systems that run over them. Things come in the order of `pairs`. */
#include "api/components.h"

#include "api/events.h"
#include "api/handles.h"
#include "api/libraries.h"

enum { MOST_TERMS = 8, WORK_PER_THING = 100, ANY_THING = -1 };

/* What a query may name beside components, by HandleType. */
static const char *const THINGS[HANDLE_TYPE_COUNT] = {
    [HANDLE_NODE] = "node", [HANDLE_ROAD] = "road", [HANDLE_JUNCTION] = "junction", [HANDLE_VEHICLE] = "vehicle"};

typedef struct {
    double every;
} SystemDef;

const Record SYSTEM_RECORD = {
    "byway.System", "Systems run after each step, in the order of their definition.",
    (const Field[]){
        {"query", AS_TABLE, 0, "Components, and perhaps one of `vehicle`, `road`, `node` and `junction`.",
         .type = "string[]"},
        {"without?", AS_TABLE, 0, "Components that a thing must lack.", .type = "string[]"},
        {"every?", AS_NUMBER, offsetof(SystemDef, every), "Seconds between runs; by default a step.", 0, 1e7, NULL},
        {"run", AS_FUNCTION, 0, "Given each thing, and then its value of each component in `query`.",
         .type = "fun(thing: any, ...: any)"},
        {0}}};

/* The ids of its components, and the values of each by handle, lie on the stack. */
typedef struct {
    int type; /* of handle, or ANY_THING */
    struct {
        const char *id;
        int members;
        bool wanted;
    } terms[2 * MOST_TERMS];
    int count;
} Query;

int thing_type(const char *name) {
    for (int type = 0; type < HANDLE_TYPE_COUNT; type++)
        if (THINGS[type] && strcmp(THINGS[type], name) == 0)
            return type;
    return ANY_THING;
}

static void read_terms(lua_State *lua, int index, bool wanted, Query *query) {
    int count = lua_istable(lua, index) ? (int)lua_rawlen(lua, index) : !lua_isnoneornil(lua, index);
    if (count > MOST_TERMS || (wanted && count == 0))
        raise_error(lua, "a query names from 1 to %d components", MOST_TERMS);
    luaL_checkstack(lua, 2 * MOST_TERMS + LUA_MINSTACK, NULL);
    for (int i = 1; i <= count; i++) {
        lua_istable(lua, index) ? (void)lua_rawgeti(lua, index, i) : lua_pushvalue(lua, index);
        if (lua_type(lua, -1) != LUA_TSTRING)
            raise_error(lua, "a query is a list of ids, and holds no %s", luaL_typename(lua, -1));
        const char *id = lua_tostring(lua, -1);
        if (wanted && thing_type(id) != ANY_THING && query->type != ANY_THING)
            raise_error(lua, "nothing is both a %s and a %s", THINGS[query->type], id);
        if (wanted && thing_type(id) != ANY_THING) {
            query->type = thing_type(id);
            continue;
        }
        query->terms[query->count].id = id;
        query->terms[query->count].wanted = wanted;
        query->terms[query->count++].members = component_push_members(lua, id);
    }
}

static Query query_read(lua_State *lua, int with, int without) {
    Query query = {.type = ANY_THING};
    read_terms(lua, with, true, &query);
    read_terms(lua, without, false, &query);
    return query;
}

/* Pushes a table whose keys are all the things of a type. */
static void push_things(lua_State *lua, HandleType type) {
    const Map *map = settled_map(lua);
    const Component *component = type == HANDLE_NODE       ? map->nodes
                                 : type == HANDLE_ROAD     ? map->roads
                                 : type == HANDLE_JUNCTION ? map->junctions
                                                           : traffic_of(lua)->vehicles;
    lua_createtable(lua, 0, ecs_count(component));
    array_each(entity, &component->members.entities) {
        if (type == HANDLE_VEHICLE)
            vehicle_push(lua, traffic_vehicle(traffic_of(lua), *entity));
        else
            handle_push(lua, type, *entity, 0);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
}

static int push_candidates(lua_State *lua, const Query *query) {
    if (query->count > 0 && query->terms[0].wanted)
        lua_pushvalue(lua, query->terms[0].members);
    else
        push_things(lua, query->type);
    int count = ordered_keys_push(lua, -1);
    budget_note_errand(scripts_of(lua), (int64_t)count * WORK_PER_THING);
    return count;
}

/* Of the value on top. */
static bool matches(lua_State *lua, const Query *query) {
    const Handle *handle = handle_any(lua, -1);
    bool fits = handle && (query->type == ANY_THING || (int)handle->type == query->type) && handle_exists(lua, handle);
    for (int i = 0; fits && i < query->count; i++) {
        lua_pushvalue(lua, -1);
        fits = (lua_rawget(lua, query->terms[i].members) != LUA_TNIL) == query->terms[i].wanted;
        lua_pop(lua, 1);
    }
    return fits;
}

int query_list(lua_State *lua) {
    lua_settop(lua, 2);
    Query query = query_read(lua, 1, 2);
    int count = push_candidates(lua, &query);
    lua_newtable(lua);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, -2, i);
        if (matches(lua, &query))
            append_to_list(lua);
        else
            lua_pop(lua, 1);
    }
    return 1;
}

/* Its upvalue is the definition. A thing that an earlier call has changed is judged as it is by then. */
static int run_system(lua_State *lua) {
    lua_settop(lua, 0);
    lua_getfield(lua, lua_upvalueindex(1), "query");
    lua_getfield(lua, lua_upvalueindex(1), "without");
    Query query = query_read(lua, 1, 2);
    int count = push_candidates(lua, &query);
    int candidates = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, candidates)) {
        lua_getfield(lua, lua_upvalueindex(1), "run");
        lua_rawgeti(lua, candidates, i);
        if (!matches(lua, &query))
            continue;
        for (int term = 0; term < query.count && query.terms[term].wanted; term++)
            component_push_value(lua, candidates + 2, query.terms[term].id);
        lua_call(lua, lua_gettop(lua) - candidates - 1, 0);
    }
    return 0;
}

int define_system(lua_State *lua) {
    SystemDef def = {0};
    definition_read(lua, "system", &SYSTEM_RECORD, &def);
    int definition = lua_gettop(lua);
    lua_getfield(lua, definition, "query");
    lua_getfield(lua, definition, "without");
    query_read(lua, definition + 1, definition + 2);
    lua_settop(lua, definition);
    if (definition_keep(lua, "system"))
        system_retire(lua, lua_tostring(lua, 1));
    lua_pushcclosure(lua, run_system, 1);
    system_add(lua, lua_tostring(lua, 1), def.every, definition);
    return 0;
}
