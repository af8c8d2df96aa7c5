/* Calling the widgets, and the other callbacks that make the interface. */
#include "api/interface.h"

#include "render/font.h"

enum { MOST_IN_CATEGORY = 1024, MOST_DRAWINGS = 4 };

static const char *const INPUT_NAMES[] = {
    [INPUT_KEY_DOWN] = "key_down", [INPUT_KEY_UP] = "key_up",      [INPUT_TEXT] = "text",
    [INPUT_POINTER_MOVE] = "move", [INPUT_POINTER_DOWN] = "press", [INPUT_POINTER_UP] = "release",
    [INPUT_WHEEL] = "wheel",       [INPUT_DROPPED_FILE] = "file"};

Screen *screen_of(lua_State *lua) {
    if (!scripts_of(lua)->screen)
        raise_error(lua, "only the interface can use byway.view: a widget, a command, a tool or a panel");
    return scripts_of(lua)->screen;
}

Screen *drawn_screen(lua_State *lua) {
    if (!scripts_of(lua)->drawing)
        raise_error(lua, "this works only while the interface is drawn: in a 'draw', 'options' or 'build'");
    return scripts_of(lua)->screen;
}

Font *screen_font(const Screen *screen, FontWeight weight) {
    return screen->renderer ? text_font(screen->renderer, weight) : screen->fonts[weight];
}

void screen_drop_labels(Screen *screen, int first) {
    while (screen->labels.count > first)
        free(screen->labels.items[--screen->labels.count].text);
}

void screen_free(Screen *screen) {
    screen_drop_labels(screen, 0);
    array_free(&screen->labels);
    array_free(&screen->points);
    mesh_free(&screen->canvas);
    for (int weight = 0; weight < WEIGHT_COUNT; weight++)
        font_close(screen->fonts[weight]);
    free(screen->clipboard);
}

/* A callback of one definition, and its arguments: an input, so many numbers, or the values in a parcel. */
typedef struct {
    const char *category, *id, *callback;
    const Input *input;
    double numbers[2];
    int number_count;
    int parcel; /* a reference to a list, whose first place then takes the result */
    int parcel_count;
    bool answer;
} Call;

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

static bool call_guarded(Scripts *scripts, Call call) {
    Error error;
    if (scripts_protect(scripts, make_call, &call, &error))
        return call.answer;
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
    Ranking ranking = {.category = check_category(lua)};
    rank(lua, &ranking);
    lua_createtable(lua, ranking.count, 0);
    for (int i = 0; i < ranking.count; i++) {
        lua_pushstring(lua, ranking.items[i].id);
        append_to_list(lua);
    }
    return 1;
}

static void call_widgets(Screen *screen, Scripts *scripts, Call call) {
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

void screen_update(Screen *screen, Scripts *scripts, double seconds) {
    call_widgets(screen, scripts, (Call){.callback = "update", .numbers = {seconds}, .number_count = 1});
}

static void draw_until_settled(Screen *screen, Scripts *scripts, bool unseen) {
    Vec2 size = screen->camera.viewport;
    screen->unseen = unseen;
    screen->again = true;
    scripts->drawing = true;
    for (int i = 0; i < MOST_DRAWINGS && screen->again; i++) {
        screen->again = false;
        mesh_clear(&screen->canvas);
        screen_drop_labels(screen, 0);
        call_widgets(screen, scripts, (Call){.callback = "draw", .numbers = {size.x, size.y}, .number_count = 2});
    }
    scripts->drawing = false;
}

void screen_draw(Screen *screen, Scripts *scripts) {
    draw_until_settled(screen, scripts, !screen->renderer);
}

/* Scripts cannot read the clipboard: what the user pastes comes to them as typed text. */
static void paste(Screen *screen, Scripts *scripts, Vec2 pointer) {
    const char *text = screen->window ? window_paste(screen->window) : screen->clipboard;
    if (text && text[0])
        screen_give_input(screen, scripts, &(Input){.kind = INPUT_TEXT, .text = text, .pointer = pointer});
}

void screen_give_input(Screen *screen, Scripts *scripts, const Input *input) {
    if (!INPUT_NAMES[input->kind])
        return;
    call_widgets(screen, scripts, (Call){.callback = "input", .input = input});
    if (input->kind != INPUT_POINTER_MOVE && input->kind != INPUT_KEY_UP)
        draw_until_settled(screen, scripts, true);
    if (input->kind == INPUT_KEY_DOWN && input->modifiers.control && strcmp(input->text, "v") == 0)
        paste(screen, scripts, input->pointer);
}
