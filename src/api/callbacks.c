/* Calling the widgets, and the other definitions that make the interface. */
#include "api/interface.h"

#include "api/halting.h"

enum { MOST_IN_CATEGORY = 1024 };

static const char *const INPUT_NAMES[] = {
    [INPUT_KEY_DOWN] = "key_down", [INPUT_KEY_UP] = "key_up",      [INPUT_TEXT] = "text",
    [INPUT_POINTER_MOVE] = "move", [INPUT_POINTER_DOWN] = "press", [INPUT_POINTER_UP] = "release",
    [INPUT_WHEEL] = "wheel",       [INPUT_DROPPED_FILE] = "file"};

static void push_input(lua_State *lua, const Input *input) {
    static const char *const buttons[] = {NULL, "left", "middle", "right"};
    lua_newtable(lua);
    set_text(lua, "kind", INPUT_NAMES[input->kind]);
    set_text(lua, "text", input->text);
    set_number(lua, "x", input->pointer.x);
    set_number(lua, "y", input->pointer.y);
    set_number(lua, "motion_x", input->motion.x);
    set_number(lua, "motion_y", input->motion.y);
    set_text(lua, "button", buttons[input->button]);
    set_integer(lua, "clicks", input->clicks);
    set_boolean(lua, "repeated", input->repeated);
    set_boolean(lua, "control", input->modifiers.control);
    set_boolean(lua, "alt", input->modifiers.alt);
    set_boolean(lua, "shift", input->modifiers.shift);
}

static int make_call(lua_State *lua) {
    Call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->parcel);
    definition_push(lua, call->category, call->id);
    if (lua_getfield(lua, -1, call->callback) != LUA_TFUNCTION)
        return 0;
    if (call->input)
        push_input(lua, call->input);
    for (int i = 0; i < call->number_count; i++)
        lua_pushnumber(lua, call->numbers[i]);
    luaL_checkstack(lua, call->parcel_count, "too many arguments");
    for (int i = 1; i <= call->parcel_count; i++)
        lua_rawgeti(lua, 2, i);
    lua_call(lua, call->number_count + call->parcel_count + (call->input != NULL), 1);
    call->answer = !lua_isnil(lua, -1) && (call->parcel || lua_toboolean(lua, -1));
    if (call->parcel)
        lua_rawseti(lua, 2, 1);
    return 0;
}

static int switch_off(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    definition_push(lua, call->category, call->id);
    set_text(lua, call->callback, NULL);
    return 0;
}

/* A failure that may come of a callback's half-done work is let pass. A true one fails again after the step. */
static bool call_guarded(Scripts *scripts, Call call) {
    Error error;
    if (scripts_protect(scripts, make_call, &call, &error))
        return call.answer;
    if (halting_is_in_callback(scripts) && !(scripts->screen && scripts->screen->is_acting))
        return false;
    Error what;
    error_set(&what, "'%s' of the %s '%s'", call.callback, call.category, call.id);
    scripts_report(scripts, what.message, error.message);
    scripts_protect(scripts, switch_off, &call, NULL);
    return false;
}

int command_perform(lua_State *lua) {
    bool held = !lua_isnoneornil(lua, 2);
    Call call = {"command", luaL_checkstring(lua, 1), held ? "hold" : "run", .number_count = held};
    call.numbers[0] = held ? finite_argument(lua, 2) : 0;
    definition_push(lua, call.category, call.id);
    call_guarded(scripts_of(lua), call);
    return 0;
}

static const char *check_category(lua_State *lua) {
    static const char *const categories[] = {"command", "tool", "panel", "overlay", "widget", NULL};
    return categories[choice_read(lua, "the category", luaL_checkstring(lua, 1), categories)];
}

int definition_call(lua_State *lua) {
    Call call = {check_category(lua), luaL_checkstring(lua, 2), luaL_checkstring(lua, 3),
                 .parcel_count = lua_gettop(lua) - 3};
    definition_push(lua, call.category, call.id);
    if (lua_getfield(lua, -1, call.callback) != LUA_TFUNCTION)
        return 1;
    lua_createtable(lua, call.parcel_count + 1, 0);
    for (int i = 1; i <= call.parcel_count; i++) {
        lua_pushvalue(lua, 3 + i);
        lua_rawseti(lua, -2, i);
    }
    lua_pushvalue(lua, -1);
    call.parcel = luaL_ref(lua, LUA_REGISTRYINDEX);
    bool answered = call_guarded(scripts_of(lua), call);
    luaL_unref(lua, LUA_REGISTRYINDEX, call.parcel);
    if (answered)
        lua_rawgeti(lua, -1, 1);
    else
        lua_pushnil(lua);
    return 1;
}

/* The ids are lent by the table of definitions, which only a reload replaces. */
typedef struct {
    const char *category;
    struct Ranked {
        const char *id;
        double order;
    } items[MOST_IN_CATEGORY];
    int count;
} Ranking;

static int compare_lowest_first(const void *first, const void *second) {
    const struct Ranked *one = first;
    const struct Ranked *other = second;
    if (one->order != other->order)
        return one->order < other->order ? -1 : 1;
    return strcmp(one->id, other->id);
}

static void rank(lua_State *lua, Ranking *ranking) {
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, ranking->category);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        lua_getfield(lua, -1, "order");
        if (ranking->count < COUNT_OF(ranking->items))
            ranking->items[ranking->count++] = (struct Ranked){lua_tostring(lua, -3), lua_tonumber(lua, -1)};
    }
    array_sort(ranking, compare_lowest_first);
}

static int rank_protected(lua_State *lua) {
    rank(lua, lua_touserdata(lua, 1));
    return 0;
}

int definition_list(lua_State *lua) {
    Ranking ranking = {.category = luaL_checkstring(lua, 1)};
    module_push(lua, &DEFINE_MODULE);
    set_text(lua, "default", NULL);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, -2) == LUA_TNIL)
        raise_unknown(lua, "category", ranking.category, -2);
    rank(lua, &ranking);
    lua_createtable(lua, ranking.count, 0);
    for (int i = 0; i < ranking.count; i++) {
        lua_pushstring(lua, ranking.items[i].id);
        append_to_list(lua);
    }
    return 1;
}

void call_widgets(Screen *screen, Scripts *scripts, Call call) {
    Ranking widgets = {.category = "widget"};
    scripts_protect(scripts, rank_protected, &widgets, NULL);
    Screen *outer = scripts->screen;
    scripts->screen = screen;
    call.category = widgets.category;
    for (int i = 0; i < widgets.count; i++) {
        call.id = widgets.items[call.input ? widgets.count - 1 - i : i].id;
        if (call_guarded(scripts, call) && call.input)
            break;
    }
    scripts->screen = outer;
}
