/* Widgets and commands: the callbacks that make the interface. */
#include "api/screen.h"
#include "api/state.h"

enum { MOST_WIDGETS = 256 };

typedef struct {
    const char *id;
    double order;
} WidgetDef;

const Record WIDGET_RECORD = {
    "byway.Widget", "A piece of the interface. Places are in logical pixels from the top left.",
    (const Field[]){{"order?", AS_NUMBER, offsetof(WidgetDef, order),
                     "Higher ones are drawn later and get input sooner.", -1e6, 1e6, NULL},
                    {"update?", AS_FUNCTION, 0, "Before each frame of a window.", .type = "fun(seconds: number)"},
                    {"draw?", AS_FUNCTION, 0, "With `byway.draw`.", .type = "fun(width: number, height: number)"},
                    {"input?", AS_FUNCTION, 0, "Returns true to keep the input from the widgets beneath.",
                     .type = "fun(input: byway.Input): boolean?"},
                    {0}}};

const Record COMMAND_RECORD = {
    "byway.Command", "",
    (const Field[]){{"about", AS_TEXT, 0, .about = "What it does, in a few words."},
                    {"run?", AS_FUNCTION, 0, "When its key is pressed.", .type = "fun()"},
                    {"hold?", AS_FUNCTION, 0, "In each frame while its key is down.", .type = "fun(seconds: number)"},
                    {0}}};

const Record INPUT_RECORD = {
    "byway.Input", "",
    (const Field[]){
        {"kind", AS_TEXT, 0, "What happened.",
         .type = "\"key_down\"|\"key_up\"|\"text\"|\"move\"|\"press\"|\"release\"|\"wheel\"|\"file\""},
        {"text", AS_TEXT, 0, .about = "A key's name in lower case, the text typed, or a dropped file's path."},
        {"x", AS_NUMBER, 0, .about = "Of the pointer."},
        {"y", AS_NUMBER, 0, .about = "Of the pointer."},
        {"motion_x", AS_NUMBER, 0, .about = "How far the pointer moved, or the wheel's notches."},
        {"motion_y", AS_NUMBER, 0, .about = "Likewise; the wheel's are positive away from the user."},
        {"button?", AS_TEXT, 0, "That was pressed or released.", .type = "\"left\"|\"middle\"|\"right\""},
        {"clicks", AS_INTEGER, 0, .about = "2 for a double click."},
        {"repeated", AS_BOOLEAN, 0, .about = "The key is being held."},
        {"control", AS_BOOLEAN, 0, .about = "Is down."},
        {"alt", AS_BOOLEAN, 0, .about = "Is down."},
        {"shift", AS_BOOLEAN, 0, .about = "Is down."},
        {0}}};

static const char *const INPUT_NAMES[] = {
    [INPUT_KEY_DOWN] = "key_down", [INPUT_KEY_UP] = "key_up",      [INPUT_TEXT] = "text",
    [INPUT_POINTER_MOVE] = "move", [INPUT_POINTER_DOWN] = "press", [INPUT_POINTER_UP] = "release",
    [INPUT_WHEEL] = "wheel",       [INPUT_DROPPED_FILE] = "file"};

int define_widget(lua_State *lua) {
    definition_store(lua, "widget", &WIDGET_RECORD, NULL);
    return 0;
}

int define_command(lua_State *lua) {
    definition_store(lua, "command", &COMMAND_RECORD, NULL);
    return 0;
}

/* A callback of one definition, and its arguments: an input, or so many numbers. */
typedef struct {
    const char *category, *id, *callback;
    const Input *input;
    double numbers[2];
    int number_count;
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
    definition_push(lua, call->category, call->id);
    if (lua_getfield(lua, -1, call->callback) == LUA_TNIL)
        return 0;
    if (call->input)
        push_input(lua, call->input);
    for (int i = 0; i < call->number_count; i++)
        lua_pushnumber(lua, call->numbers[i]);
    lua_call(lua, call->number_count + (call->input != NULL), 1);
    call->answer = lua_toboolean(lua, -1);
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

/* The ids are lent by the table of definitions, which only a reload replaces. */
typedef struct {
    WidgetDef items[MOST_WIDGETS];
    int count;
} Widgets;

static int compare_lowest_first(const void *first, const void *second) {
    const WidgetDef *one = first;
    const WidgetDef *other = second;
    if (one->order != other->order)
        return one->order < other->order ? -1 : 1;
    return strcmp(one->id, other->id);
}

static int list_widgets(lua_State *lua) {
    Widgets *widgets = lua_touserdata(lua, 1);
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, "widget");
    for (lua_pushnil(lua); lua_next(lua, -2) && widgets->count < MOST_WIDGETS; lua_pop(lua, 2)) {
        lua_getfield(lua, -1, "order");
        widgets->items[widgets->count++] = (WidgetDef){lua_tostring(lua, -3), lua_tonumber(lua, -1)};
    }
    array_sort(widgets, compare_lowest_first);
    return 0;
}

static void call_widgets(Screen *screen, Scripts *scripts, Call call) {
    Widgets widgets = {0};
    scripts_protect(scripts, list_widgets, &widgets, NULL);
    scripts->screen = screen;
    call.category = "widget";
    for (int i = 0; i < widgets.count; i++) {
        call.id = widgets.items[call.input ? widgets.count - 1 - i : i].id;
        if (call_guarded(scripts, call) && call.input)
            break;
    }
    scripts->screen = NULL;
}

void screen_update(Screen *screen, Scripts *scripts, double seconds) {
    call_widgets(screen, scripts, (Call){.callback = "update", .numbers = {seconds}, .number_count = 1});
}

void screen_draw(Screen *screen, Scripts *scripts) {
    Vec2 size = screen->camera.viewport;
    mesh_clear(&screen->canvas);
    scripts->drawing = true;
    call_widgets(screen, scripts, (Call){.callback = "draw", .numbers = {size.x, size.y}, .number_count = 2});
    scripts->drawing = false;
}

void screen_give_input(Screen *screen, Scripts *scripts, const Input *input) {
    if (INPUT_NAMES[input->kind])
        call_widgets(screen, scripts, (Call){.callback = "input", .input = input});
}
