#include "api/edits.h"

#include "api/areas.h"
#include "api/events.h"
#include "api/handles.h"
#include "api/plain.h"

enum { DEEPEST_UNFOLDED = 24, MOST_UNFOLDED = 10000 };

/* Fields of the log, for the edit that is open. */
#define OPEN_CALLS "calls"
#define THINGS_BEFORE "things"
#define HURRIED "hurried"

const Record EDIT_RECORD = {
    "byway.Edit",
    "An edit as plain data. In its calls, `{thing = id}` is a node or a road, and `{made = n}` the nth that it makes.",
    (const Field[]){
        {"name?", AS_TEXT, .about = "None for an undo or a redo."},
        {"time?", AS_NUMBER, 0, "When it was made.", 0, INFINITY, NULL},
        {"instant?", AS_BOOLEAN, .about = "Whether it was made without road works."},
        {"hurried?", AS_BOOLEAN, .about = "It came before the junctions of the edit before had been worked out."},
        {"calls", AS_TABLE, 0, "Each is the name of a function of `byway.map`, and its arguments.", .type = "any[][]"},
        {0}}};

const Record HISTORY_RECORD = {
    "byway.EditHistory", "",
    (const Field[]){{"undo?", AS_TEXT, .about = "The name of the edit that would be undone."},
                    {"redo?", AS_TEXT, .about = "Likewise."},
                    {"done", AS_INTEGER, .about = "How many edits can be undone."},
                    {"changes", AS_INTEGER, .about = "Grows with each edit, undo and redo."},
                    {0}}};

Map *changeable_map(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "the map cannot be edited from within a rule");
    return map_of(lua);
}

void edit_log_push(lua_State *lua) {
    push_shelf(lua, SHELF_CONTROLS);
    luaL_getsubtable(lua, -1, "edits");
    lua_remove(lua, -2);
}

static void note_hurry(lua_State *lua, const Map *map) {
    edit_log_push(lua);
    set_boolean(lua, HURRIED, schedule_pending(map->schedule) != NULL);
    lua_pop(lua, 1);
}

static EditMark begin(lua_State *lua, Map *map) {
    if (map->history->depth == 0) {
        note_hurry(lua, map);
        edit_log_push(lua);
        set_integer(lua, THINGS_BEFORE, map->things.count);
        lua_newtable(lua);
        lua_setfield(lua, -2, OPEN_CALLS);
        lua_pop(lua, 1);
    }
    return edit_begin(map);
}

static int things_before(lua_State *lua) {
    edit_log_push(lua);
    lua_getfield(lua, -1, THINGS_BEFORE);
    int count = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return count;
}

static void push_open_calls(lua_State *lua) {
    edit_log_push(lua);
    lua_getfield(lua, -1, OPEN_CALLS);
    lua_remove(lua, -2);
}

/* Pops the list of its calls. */
static void log_edit(lua_State *lua, const char *name) {
    edit_log_push(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "calls");
    set_text(lua, "name", name);
    set_number(lua, "time", world_time(scripts_of(lua)->world));
    set_boolean(lua, "instant", map_of(lua)->instant);
    lua_getfield(lua, -2, HURRIED);
    bool is_hurried = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    if (is_hurried)
        set_boolean(lua, HURRIED, true);
    append_to_list(lua);
    lua_pop(lua, 2);
    if (!event_wanted(scripts_of(lua), "edit"))
        return;
    lua_newtable(lua);
    set_text(lua, "name", name);
    event_raise(lua, "edit");
}

static void commit(lua_State *lua, Map *map, const char *name) {
    if (!edit_commit(map, name))
        return;
    push_open_calls(lua);
    log_edit(lua, name);
}

/* Replaces the value on top with a copy in which no table is used twice. If that would take more entries than the
 * allowance has left, it is false, and leaves the stack untidy. */
static bool unfold(lua_State *lua, int depth, int *allowance) {
    if (!lua_istable(lua, -1))
        return true;
    if (depth > DEEPEST_UNFOLDED || !lua_checkstack(lua, LUA_MINSTACK))
        return false;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        if (--*allowance < 0 || !unfold(lua, depth + 1, allowance))
            return false;
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
    return true;
}

int give_copy(lua_State *lua) {
    int original = lua_gettop(lua);
    if (unfold(lua, 0, &(int){MOST_UNFOLDED}))
        return 1;
    lua_settop(lua, original);
    plain_copy(lua, original, NULL);
    lua_remove(lua, original);
    return 1;
}

/* The context of this and the next is the count of nodes and roads before the edit. */
static bool handle_to_number(lua_State *lua, void *context) {
    int things = *(const int *)context;
    const Handle *handle = luaL_testudata(lua, -1, NODE_CLASS.name);
    handle = handle ? handle : luaL_testudata(lua, -1, ROAD_CLASS.name);
    if (!handle)
        return false;
    int serial = map_serial(map_of(lua), handle->entity);
    lua_pop(lua, 1);
    lua_createtable(lua, 0, 1);
    set_integer(lua, serial > things ? "made" : "thing", serial > things ? serial - things : serial);
    return true;
}

static bool number_to_handle(lua_State *lua, void *context) {
    int things = *(const int *)context;
    if (!lua_istable(lua, -1))
        return false;
    int top = lua_gettop(lua);
    bool is_made = lua_getfield(lua, top, "made") == LUA_TNUMBER;
    bool is_known = is_made || lua_getfield(lua, top, "thing") == LUA_TNUMBER;
    double serial = lua_tonumber(lua, -1) + (is_made ? things : 0);
    lua_settop(lua, top - is_known);
    if (!is_known)
        return false;
    const Map *map = map_of(lua);
    if (!(serial >= 1 && serial <= map->things.count))
        raise_error(lua, "this edit is for another map: there is no node or road %g", serial);
    Entity entity = map->things.items[(int)serial - 1];
    return handle_push(lua, ecs_has(map->nodes, entity) ? HANDLE_NODE : HANDLE_ROAD, entity, 0);
}

EditCall edit_call_begin(lua_State *lua, int arguments) {
    Map *map = changeable_map(lua);
    const History *history = map->history;
    EditCall call = {map, .arguments = (int)lesser(arguments, lua_gettop(lua)),
                     .is_recorded = map->in_use || history->depth > 0 || history->edits.count > 0};
    if (call.is_recorded)
        call.mark = begin(lua, map);
    return call;
}

void edit_call_end(lua_State *lua, const EditCall *call, const char *function, const char *name) {
    if (!call->is_recorded)
        return;
    push_open_calls(lua);
    lua_newtable(lua);
    lua_pushstring(lua, function);
    append_to_list(lua);
    int things = things_before(lua);
    for (int i = 1; i <= call->arguments; i++) {
        plain_copy_converting(lua, i, NULL, (Conversion){handle_to_number, &things});
        lua_rawseti(lua, -2, i + 1);
    }
    append_to_list(lua);
    lua_pop(lua, 1);
    commit(lua, call->map, name);
}

void edit_call_fail(lua_State *lua, const EditCall *call, const Error *error) {
    if (call->is_recorded)
        edit_cancel(call->map, call->mark);
    raise_error(lua, "%s", error->message);
}

/* Calls the function that lies under so many arguments as one edit. */
static void call_as_one(lua_State *lua, const char *name, int arguments) {
    Map *map = changeable_map(lua);
    EditMark mark = begin(lua, map);
    push_open_calls(lua);
    lua_Integer calls = (lua_Integer)lua_rawlen(lua, -1);
    lua_pop(lua, 1);
    if (lua_pcall(lua, arguments, LUA_MULTRET, 0) == LUA_OK) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        commit(lua, map, name);
        return;
    }
    edit_cancel(map, mark);
    push_open_calls(lua);
    for (lua_Integer i = (lua_Integer)lua_rawlen(lua, -1); i > calls; i--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, i);
    }
    lua_pop(lua, 1);
    lua_error(lua);
}

int edit_as_one(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    call_as_one(lua, name, 0);
    return lua_gettop(lua) - 1;
}

static int travel(lua_State *lua, const char *function, const char *(*take)(Map *)) {
    Map *map = changeable_map(lua);
    if (map->history->depth > 0)
        raise_error(lua, "%s cannot be part of an edit", function);
    note_hurry(lua, map);
    const char *name = take(map);
    if (!name)
        return give_nil(lua);
    lua_pushstring(lua, name);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, function);
    append_to_list(lua);
    append_to_list(lua);
    log_edit(lua, NULL);
    return 1;
}

int edit_undo(lua_State *lua) {
    return travel(lua, "undo", map_undo);
}

int edit_redo(lua_State *lua) {
    return travel(lua, "redo", map_redo);
}

int edit_history(lua_State *lua) {
    const History *history = map_of(lua)->history;
    edit_log_push(lua);
    lua_newtable(lua);
    set_text(lua, "undo", history->done > 0 ? history->edits.items[history->done - 1].name : NULL);
    set_text(lua, "redo", history->done < history->edits.count ? history->edits.items[history->done].name : NULL);
    set_integer(lua, "done", history->done);
    set_integer(lua, "changes", (lua_Integer)lua_rawlen(lua, -2));
    return 1;
}

int edit_log(lua_State *lua) {
    edit_log_push(lua);
    int log = lua_gettop(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, log); i++) {
        lua_rawgeti(lua, log, i);
        give_copy(lua);
        append_to_list(lua);
    }
    return 1;
}

static lua_CFunction editing_function(lua_State *lua, const char *name) {
    static const luaL_Reg functions[] = {{"node", map_add_node_call},
                                         {"road", map_add_road_call},
                                         {"remove", map_remove_call},
                                         {"change", map_change_call},
                                         {"move", map_move_call},
                                         {"split", map_split_call},
                                         {"reverse", map_reverse_call},
                                         {"junction", map_junction_call},
                                         {"ban", map_ban_call},
                                         {"unban", map_unban_call},
                                         {"area", map_area_call},
                                         {"clear", map_clear_call},
                                         {"merge", map_merge_call},
                                         {"undo", edit_undo},
                                         {"redo", edit_redo}};
    for (int i = 0; name && i < COUNT_OF(functions); i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].func;
    raise_error(lua, "each call of an edit must begin with the name of a function that edits the map");
}

/* Takes the list of calls. */
static int make_calls(lua_State *lua) {
    enum { MOST_ARGUMENTS = 3 };
    int things = map_of(lua)->things.count;
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, 1); i++) {
        lua_settop(lua, 1);
        bool has_name = lua_rawgeti(lua, 1, i) == LUA_TTABLE && lua_rawgeti(lua, 2, 1) == LUA_TSTRING;
        lua_pushcfunction(lua, editing_function(lua, has_name ? lua_tostring(lua, -1) : NULL));
        for (int argument = 1; argument <= MOST_ARGUMENTS; argument++) {
            lua_rawgeti(lua, 2, argument + 1);
            plain_copy_converting(lua, -1, NULL, (Conversion){number_to_handle, &things});
            lua_remove(lua, -2);
        }
        lua_call(lua, MOST_ARGUMENTS, 0);
    }
    return 0;
}

/* Takes the edit. */
static int make_edit(lua_State *lua) {
    const char *name = lua_getfield(lua, 1, "name") == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    lua_pushcfunction(lua, make_calls);
    lua_getfield(lua, 1, "calls");
    if (name)
        call_as_one(lua, name, 1);
    else
        lua_call(lua, 1, 0);
    return 0;
}

/* Which short roads a junction takes in can depend on what it was before, so it is derived between two edits just
 * if it was when they were first made. */
void edit_apply(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    record_read(lua, index, &EDIT_RECORD, NULL);
    Map *map = changeable_map(lua);
    lua_getfield(lua, index, HURRIED);
    if (!lua_toboolean(lua, -1))
        settled_map(lua);
    lua_pop(lua, 1);
    bool instant = map->instant;
    if (lua_getfield(lua, index, "instant") == LUA_TBOOLEAN)
        map->instant = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    lua_pushcfunction(lua, make_edit);
    lua_pushvalue(lua, index);
    bool sound = lua_pcall(lua, 1, 0, 0) == LUA_OK;
    map->instant = instant;
    if (!sound)
        lua_error(lua);
}

int edit_make_again(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    edit_apply(lua, 1);
    return 0;
}

int edit_instant(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        luaL_checktype(lua, 1, LUA_TBOOLEAN);
        map_of(lua)->instant = lua_toboolean(lua, 1);
    }
    return give_boolean(lua, map_of(lua)->instant);
}
