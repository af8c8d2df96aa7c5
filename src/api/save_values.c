/* Tables lie side by side and name each other by number, so nothing here recurses. The whole is a list: the number of
 * the first table, and then every table, as a list of its metatable, then each key and its value. Within one, a list
 * of an integer names a table, a list of a text names code, and a record is a handle. */
#include "api/save_values.h"

#include "api/code_names.h"
#include "api/handles.h"
#include "api/libraries.h"
#include "sim/schemas.h"

enum { BYTES_PER_TABLE = 100, BYTES_PER_VALUE = 24 }; /* in Lua, roughly */

static const char *const HANDLE_NAMES[HANDLE_TYPE_COUNT] = {
    [HANDLE_NODE] = "node",     [HANDLE_ROAD] = "road", [HANDLE_LANE] = "lane",       [HANDLE_JUNCTION] = "junction",
    [HANDLE_ARM] = "arm",       [HANDLE_TURN] = "turn", [HANDLE_VEHICLE] = "vehicle", [HANDLE_DETECTOR] = "detector",
    [HANDLE_ENTITY] = "entity", [HANDLE_PROP] = "prop"};
static const Schema HANDLE_CHOICE = CHOICE(HANDLE_NAMES);

static const SchemaField HANDLE_FIELDS[] = {
    FIELD_AS(Handle, type, &HANDLE_CHOICE),
    FIELD_AS(Handle, entity, &ENTITY_SCHEMA),
    FIELD(Handle, index, AT_MOST(1e18)),
    FIELD(Handle, finished),
    FIELD_AS(Handle, outcome, &OUTCOME_CHOICE),
    FIELD(Handle, finish_time),
    FIELD_AS(Handle, trip, &TRIP_SCHEMA),
    UNSAVED(Handle, world),
    UNSAVED(Handle, seal),
};
DEFINE_SCHEMA(HANDLE, Handle);

/* All but the last two are places on the stack. */
typedef struct {
    int roots;
    int names;   /* nil until they are first needed */
    int numbers; /* by table */
    Writer *writer;
    int *lost;
} Writing;

static bool push_name(lua_State *lua, const Writing *writing, int index) {
    if (lua_isnil(lua, writing->names)) {
        code_names_push(lua, writing->roots);
        lua_replace(lua, writing->names);
    }
    lua_pushvalue(lua, index);
    return lua_rawget(lua, writing->names) == LUA_TSTRING;
}

static bool has_name(lua_State *lua, const Writing *writing, int index) {
    bool named = push_name(lua, writing, lua_absindex(lua, index));
    lua_pop(lua, 1);
    return named;
}

static void queue_if_new(lua_State *lua, const Writing *writing, int queue, int index) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index))
        return;
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, writing->numbers) == LUA_TNIL) {
        lua_pushvalue(lua, index);
        lua_pushboolean(lua, true);
        lua_rawset(lua, writing->numbers);
        lua_pushvalue(lua, index);
        lua_rawseti(lua, queue, (lua_Integer)lua_rawlen(lua, queue) + 1);
    }
    lua_pop(lua, 1);
}

/* Pushes every table within reach, the oldest first: that is the order of `pairs` where tables are keys. */
static int push_tables(lua_State *lua, const Writing *writing, int first) {
    lua_newtable(lua);
    int queue = lua_gettop(lua);
    queue_if_new(lua, writing, queue, first);
    for (lua_Integer i = 1; lua_rawgeti(lua, queue, i) != LUA_TNIL; i++, lua_settop(lua, queue)) {
        for (lua_pushnil(lua); lua_next(lua, queue + 1); lua_pop(lua, 1)) {
            queue_if_new(lua, writing, queue, -2);
            queue_if_new(lua, writing, queue, -1);
        }
        if (lua_getmetatable(lua, queue + 1) && !has_name(lua, writing, -1))
            queue_if_new(lua, writing, queue, -1);
    }
    lua_settop(lua, queue - 1);
    int count = ordered_keys_push(lua, writing->numbers);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        lua_pushinteger(lua, i);
        lua_rawset(lua, writing->numbers);
    }
    return count;
}

static void write_code(lua_State *lua, const Writing *writing, int index) {
    if (push_name(lua, writing, index)) {
        put_list(writing->writer, 1);
        put_text(writing->writer, lua_tostring(lua, -1));
    } else {
        put_nil(writing->writer);
        ++*writing->lost;
    }
}

static void write_value(lua_State *lua, const Writing *writing, int index) {
    Writer *writer = writing->writer;
    int type = lua_type(lua, index);
    const Handle *handle = handle_any(lua, index);
    if (lua_isinteger(lua, index)) {
        put_integer(writer, lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        put_real(writer, lua_tonumber(lua, index));
    } else if (type == LUA_TBOOLEAN) {
        put_boolean(writer, lua_toboolean(lua, index));
    } else if (type == LUA_TSTRING) {
        put_slice(writer, (Slice){lua_tostring(lua, index), lua_rawlen(lua, index)});
    } else if (handle && handle->world == scripts_of(lua)->world_number && !handle_lacks_kind(lua, handle)) {
        schema_write(writer, &HANDLE_SCHEMA, memcpy(&(Handle){0}, handle, handle_size(handle->type)));
    } else if (type == LUA_TTABLE) {
        lua_pushvalue(lua, index);
        lua_rawget(lua, writing->numbers);
        put_list(writer, 1);
        put_integer(writer, lua_tointeger(lua, -1));
    } else {
        write_code(lua, writing, index);
    }
}

static void write_table(lua_State *lua, const Writing *writing, int table) {
    int count = ordered_keys_push(lua, table);
    int keys = lua_gettop(lua);
    put_list(writing->writer, 1 + 2 * count);
    if (!lua_getmetatable(lua, table))
        put_nil(writing->writer);
    else
        (has_name(lua, writing, -1) ? write_code : write_value)(lua, writing, keys + 1);
    for (int i = 1; i <= count; i++) {
        lua_settop(lua, keys);
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        write_value(lua, writing, keys + 1);
        write_value(lua, writing, keys + 2);
    }
}

void values_write(lua_State *lua, int index, int roots, Writer *writer, int *lost) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    Writing writing = {lua_absindex(lua, roots), top + 1, top + 2, writer, lost};
    index = lua_absindex(lua, index);
    lua_pushnil(lua);
    lua_newtable(lua);
    int count = push_tables(lua, &writing, index);
    int tables = lua_gettop(lua);
    put_list(writer, 1 + count);
    write_value(lua, &writing, index);
    for (int i = 1; i <= count; i++) {
        lua_settop(lua, tables);
        lua_rawgeti(lua, tables, i);
        write_table(lua, &writing, tables + 1);
    }
    lua_settop(lua, top);
}

/* The first three are places on the stack. */
typedef struct {
    int roots;
    int tables;     /* by number */
    int metatables; /* by table */
    Reader *reader;
    int *lost;
} Reading;

static void read_handle(lua_State *lua, Reader *reader) {
    Handle saved = {0};
    schema_read(reader, &HANDLE_SCHEMA, &saved);
    Checker checker = {.context = scripts_of(lua)->world};
    bool is_vehicle = saved.type == HANDLE_VEHICLE;
    if (is_vehicle && !schema_check(&checker, &KIND_LINK, &saved.trip.kind))
        reader_fail(reader, "a script holds a vehicle of no kind");
    if (!reader_afford(reader, 1, sizeof saved)) {
        lua_pushnil(lua);
        return;
    }
    handle_push(lua, saved.type, saved.entity, saved.index);
    if (!is_vehicle)
        return;
    saved.world = scripts_of(lua)->world_number;
    saved.entity = (Entity){0};
    Handle *handle = lua_touserdata(lua, -1);
    saved.seal = handle->seal;
    *handle = saved;
}

static void read_link(lua_State *lua, const Reading *reading) {
    Reader *reader = reading->reader;
    if (take_list(reader) != 1)
        reader_fail(reader, "a script's value is of no known type");
    if (reader_peek(reader) != TAG_TEXT) {
        if (lua_rawgeti(lua, reading->tables, take_integer(reader)) == LUA_TNIL)
            reader_fail(reader, "a script's table is missing");
        return;
    }
    Slice name = take_slice(reader);
    code_find(lua, reading->roots, name.bytes, name.length);
    *reading->lost += lua_isnil(lua, -1);
}

static void read_value(lua_State *lua, const Reading *reading) {
    Reader *reader = reading->reader;
    Tag tag = reader_afford(reader, 1, BYTES_PER_VALUE) ? reader_peek(reader) : TAG_NIL;
    if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(lua, take_boolean(reader));
    } else if (tag == TAG_INTEGER) {
        lua_pushinteger(lua, take_integer(reader));
    } else if (tag == TAG_FLOAT || tag == TAG_DOUBLE) {
        lua_pushnumber(lua, take_real(reader));
    } else if (tag == TAG_TEXT) {
        Slice text = take_slice(reader);
        lua_pushlstring(lua, text.bytes, text.length);
    } else if (tag == TAG_LIST) {
        read_link(lua, reading);
    } else if (tag == TAG_RECORD) {
        read_handle(lua, reader);
    } else {
        take_nil(reader);
        lua_pushnil(lua);
    }
}

static void read_table(lua_State *lua, const Reading *reading, int table) {
    Reader *reader = reading->reader;
    int count = take_list(reader);
    if (count % 2 == 0)
        reader_fail(reader, "a script's table has a key with no value");
    lua_pushvalue(lua, table);
    read_value(lua, reading);
    lua_rawset(lua, reading->metatables);
    for (int i = 1; i < count && !reader->failed; i += 2, lua_settop(lua, table)) {
        read_value(lua, reading);
        read_value(lua, reading);
        bool is_key = !lua_isnil(lua, -2) && lua_rawequal(lua, -2, -2);
        if (is_key)
            lua_rawset(lua, table);
    }
}

/* Scripts can have no finalisers, so a save can give them none. */
static void set_metatables(lua_State *lua, const Reading *reading) {
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, reading->metatables); lua_settop(lua, key)) {
        lua_pushliteral(lua, "__gc");
        if (!lua_istable(lua, key + 1) || lua_rawget(lua, key + 1) != LUA_TNIL)
            continue;
        lua_pop(lua, 1);
        lua_setmetatable(lua, key);
    }
}

void values_read(lua_State *lua, int roots, Reader *reader, int *lost) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    Reading reading = {lua_absindex(lua, roots), top + 1, top + 2, reader, lost};
    lua_newtable(lua);
    lua_newtable(lua);
    int count = take_list(reader) - 1;
    if (count < 1)
        reader_fail(reader, "it holds nothing of the scripts");
    for (int i = 1; i <= count && reader_afford(reader, 1, BYTES_PER_TABLE); i++) {
        lua_newtable(lua);
        lua_rawseti(lua, reading.tables, i);
    }
    read_value(lua, &reading);
    for (int i = 1; i <= count && !reader->failed; i++, lua_settop(lua, top + 3)) {
        lua_rawgeti(lua, reading.tables, i);
        read_table(lua, &reading, top + 4);
    }
    set_metatables(lua, &reading);
    if (!lua_istable(lua, top + 3))
        reader_fail(reader, "it holds nothing of the scripts");
    if (reader->failed)
        lua_newtable(lua);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}
