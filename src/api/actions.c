#include "api/actions.h"

#include "api/budget.h"
#include "api/edits.h"
#include "api/handles.h"
#include "api/plain.h"

#define WHAT "what is done to a world"

/* Edits of the map are taken from its log. */
static const EntryList ACTIONS[] = {
    {"map", " instant "},
    {"traffic", " spawn park flow change keep clear "},
    {"walking", " start send leave new_id "},
    {"ways", " plan drop dispatch dwell remove set "},
    {"physics", " take control set_velocity rejoin finish place "},
    {"birds", " release remove tune fly roam roost land scare plant random "},
    {"parking", " place send leave remove "},
    {"routing", " set_cost "},
    {"stats", " detector "},
    {"fluid", " create remove tune clear step splat release set_emitters wall follow_map "},
    {"ground", " paint import undo redo tread configure "},
    {"ecs", " set remove spawn destroy "},
    {"byway.Vehicle", " remove stop dwell reroute tune "},
    {"byway.Prop", " restore remove "},
    {"byway.Detector", " remove "},
};

static int count_edits(lua_State *lua) {
    edit_log_push(lua);
    int count = (int)lua_rawlen(lua, -1);
    lua_pop(lua, 1);
    return count;
}

void actions_begin(Actions *actions, lua_State *lua) {
    lua_newtable(lua);
    *actions = (Actions){.list = luaL_ref(lua, LUA_REGISTRYINDEX)};
    actions->logged = count_edits(lua);
    actions->entries = entries_gather(ACTIONS, COUNT_OF(ACTIONS));
}

void actions_end(const Actions *actions, lua_State *lua) {
    luaL_unref(lua, LUA_REGISTRYINDEX, actions->list);
}

static bool is_users_doing(const Actions *actions, const Scripts *scripts) {
    return !actions->is_doing_one && !scripts->budget->in_step && !scripts->rehearsing;
}

bool actions_are_kept(const Actions *actions, const Scripts *scripts) {
    return is_users_doing(actions, scripts) && !scripts_in_rule(scripts);
}

bool actions_include(const Actions *actions, lua_State *lua, const Entry *entry) {
    if (!actions_are_kept(actions, scripts_of(lua)))
        return false;
    bool changes_nothing =
        entry->function == edit_instant && (lua_isnoneornil(lua, 1) || lua_toboolean(lua, 1) == map_of(lua)->instant);
    return entries_include(&actions->entries, entry) && !changes_nothing;
}

static const Handle *map_handle_on_top(lua_State *lua) {
    const Handle *handle = handle_any(lua, -1);
    return handle && handle->type <= HANDLE_LANE ? handle : NULL;
}

/* Under other rules, a node or a road that is made later is another entity, but it has the same serial number. The
 * context of this and the next is the place on the stack of a table of those numbers, by handle. */
static bool note_serial(lua_State *lua, void *context) {
    const Handle *handle = map_handle_on_top(lua);
    if (handle) {
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, map_serial(map_of(lua), handle->entity));
        lua_rawset(lua, *(const int *)context);
    }
    return false;
}

static bool take_holder_of_serial(lua_State *lua, void *context) {
    const Map *map = map_of(lua);
    const Handle *handle = map_handle_on_top(lua);
    if (!handle)
        return false;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, *(const int *)context);
    lua_Integer serial = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (serial < 1 || serial > map->things.count)
        return false;
    handle_push(lua, handle->type, map->things.items[serial - 1], handle->index);
    lua_remove(lua, -2);
    return true;
}

/* Pops a function and, above it, the list of its arguments with their count as `n`. */
static void keep(Actions *actions, lua_State *lua) {
    int call = lua_gettop(lua) - 1;
    lua_newtable(lua);
    plain_copy_converting(lua, call + 1, WHAT, (Conversion){note_serial, &(int){call + 2}});
    lua_newtable(lua);
    set_integer(lua, "step", traffic_of(lua)->steps);
    lua_insert(lua, call + 2);
    lua_setfield(lua, call + 2, "arguments");
    lua_setfield(lua, call + 2, "things");
    lua_pushvalue(lua, call);
    lua_setfield(lua, call + 2, "call");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actions->list);
    for (lua_Integer last = (lua_Integer)lua_rawlen(lua, -1); last > actions->done; last--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, last);
    }
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, ++actions->done);
    lua_settop(lua, call - 1);
}

/* Pops a function. Its arguments are the rest of the stack, from `first` up. */
static void keep_call(Actions *actions, lua_State *lua, int first) {
    int count = lua_gettop(lua) - first;
    lua_newtable(lua);
    set_integer(lua, "n", count);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(lua, first + i);
        lua_rawseti(lua, -2, i + 1);
    }
    keep(actions, lua);
}

void actions_note_call(Actions *actions, lua_State *lua) {
    lua_Debug frame;
    lua_getstack(lua, 0, &frame);
    lua_getinfo(lua, "f", &frame);
    keep_call(actions, lua, 1);
}

void actions_begin_one(Actions *actions, lua_State *lua) {
    lua_pushvalue(lua, 1);
    keep_call(actions, lua, 2);
    actions->is_doing_one = true;
}

void actions_end_one(Actions *actions, lua_State *lua) {
    actions->is_doing_one = false;
    actions->logged = count_edits(lua);
}

/* An edit may hold a function, such as a signal plan, so it is kept as it was logged and is not copied. */
static int make_edit_again(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    edit_apply(lua, -1);
    return 0;
}

static int keep_edit(lua_State *lua) {
    Actions *actions = lua_touserdata(lua, 1);
    edit_log_push(lua);
    lua_rawgeti(lua, -1, actions->logged);
    lua_pushcclosure(lua, make_edit_again, 1);
    lua_newtable(lua);
    keep(actions, lua);
    return 0;
}

bool actions_note_edits(Actions *actions, Scripts *scripts) {
    int count = count_edits(scripts->lua);
    bool keeps = count > actions->logged && is_users_doing(actions, scripts);
    while (keeps && actions->logged++ < count)
        scripts_protect(scripts, keep_edit, actions, NULL);
    actions->logged = count;
    return keeps;
}

void actions_go_back(Actions *actions, lua_State *lua, int done) {
    actions->done = done;
    actions->logged = count_edits(lua);
}

/* Negative if there is no such action. */
static lua_Integer step_of(const Actions *actions, lua_State *lua, int number) {
    int top = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actions->list);
    bool exists = lua_rawgeti(lua, -1, number) == LUA_TTABLE && lua_getfield(lua, -1, "step");
    lua_Integer step = exists ? lua_tointeger(lua, -1) : -1;
    lua_settop(lua, top);
    return step;
}

static int do_again(lua_State *lua) {
    enum { ACTION = 3, THINGS, KEPT, ARGUMENTS, COUNT };
    const Actions *actions = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actions->list);
    lua_rawgeti(lua, -1, actions->done);
    lua_getfield(lua, ACTION, "things");
    lua_getfield(lua, ACTION, "arguments");
    plain_copy_converting(lua, KEPT, WHAT, (Conversion){take_holder_of_serial, &(int){THINGS}});
    lua_getfield(lua, ARGUMENTS, "n");
    int count = (int)lua_tointeger(lua, COUNT);
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    lua_getfield(lua, ACTION, "call");
    for (int i = 1; i <= count; i++)
        lua_rawgeti(lua, ARGUMENTS, i);
    lua_call(lua, count, 0);
    return 0;
}

int actions_replay(Actions *actions, Scripts *scripts) {
    int before = actions->done;
    if (actions->is_doing_one)
        return 0;
    actions->is_doing_one = true;
    for (lua_Integer step;
         (step = step_of(actions, scripts->lua, actions->done + 1)) >= 0 && step <= scripts->world->traffic->steps;) {
        actions->done++;
        scripts_protect(scripts, do_again, actions, NULL);
    }
    actions_end_one(actions, scripts->lua);
    return actions->done - before;
}

void actions_list_times(const Actions *actions, lua_State *lua, double from) {
    lua_Integer last = steps_in(from) - 1;
    lua_Integer step;
    for (int number = 1; (step = step_of(actions, lua, number)) >= 0; number++) {
        if (step <= last)
            continue;
        last = step;
        lua_pushnumber(lua, (double)step / (1 / STEP_SECONDS));
        append_to_list(lua);
    }
}
