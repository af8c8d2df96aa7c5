#include "api/user.h"

#include "api/handles.h"
#include "api/interface.h"
#include "api/trial.h"
#include "base/spelling.h"
#include "render/font.h"

#include <ctype.h>

#define USER_KEY "byway.user"
#define FRAME_SECONDS (1. / 60)
#define CLEAR_OF_PANELS 380.0 /* logical pixels from each side */
#define CLEAR_OF_BARS 110.0   /* from the top and the bottom */

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720, DRAG_STEPS = 4 };

typedef struct {
    Screen screen;
    Vec2 pointer;
} User;

typedef struct {
    const char *button;
    int clicks;
    Modifiers modifiers;
} How;

static const Record HOW_RECORD = {
    "byway.How", "",
    (const Field[]){{"button?", AS_TEXT, offsetof(How, button), .about = ""},
                    {"clicks?", AS_INTEGER, offsetof(How, clicks), "", 1, 3, NULL},
                    {"shift?", AS_BOOLEAN, offsetof(How, modifiers.shift), .about = ""},
                    {"control?", AS_BOOLEAN, offsetof(How, modifiers.control), .about = ""},
                    {"alt?", AS_BOOLEAN, offsetof(How, modifiers.alt), .about = ""},
                    {0}}};

static int free_user(lua_State *lua) {
    screen_free(&((User *)lua_touserdata(lua, 1))->screen);
    return 0;
}

static void create_user(lua_State *lua) {
    User *user = lua_newuserdatauv(lua, sizeof *user, 0);
    Camera camera = {.pixels_per_metre = 1, .viewport = {WINDOW_WIDTH, WINDOW_HEIGHT}, .density = 1};
    *user = (User){.screen = {.camera = camera, .interactive = true, .speed = 1, .achieved_speed = 1}};
    lua_newtable(lua);
    lua_pushcfunction(lua, free_user);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    for (FontWeight weight = 0; weight < WEIGHT_COUNT; weight++) {
        Error error;
        user->screen.fonts[weight] = font_open(weight, &error);
        if (!user->screen.fonts[weight])
            raise_error(lua, "%s", error.message);
    }
    screen_fit(&user->screen, settled_map(lua));
    user->screen.camera.tilt = scripts_of(lua)->world->tilt;
    preference_set(&user->screen.preferences, "hints", "done", NULL);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, USER_KEY);
}

/* A callback that has failed fails the test there and then, and not at whatever follows from it. */
static void show_frame(lua_State *lua, User *user, double seconds) {
    Scripts *scripts = scripts_of(lua);
    screen_update(&user->screen, scripts, seconds);
    screen_draw(&user->screen, scripts);
    if (scripts->error_count > trial_of(lua)->errors_expected)
        raise_error(lua, "%s", scripts->last_error.message);
}

static User *user_of(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    if (scripts_in_rule(scripts) || scripts->drawing || (scripts->screen && scripts->screen->window))
        raise_error(lua, "only the test itself can work the interface");
    int top = lua_gettop(lua);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, USER_KEY) == LUA_TNIL)
        create_user(lua);
    User *user = lua_touserdata(lua, -1);
    lua_settop(lua, top);
    scripts->screen = &user->screen;
    return user;
}

/* The test may have changed the world since the last frame. */
static User *watchful_user(lua_State *lua) {
    User *user = user_of(lua);
    show_frame(lua, user, FRAME_SECONDS);
    return user;
}

static void give(lua_State *lua, User *user, Input input) {
    input.text = input.text ? input.text : "";
    input.pointer = user->pointer;
    screen_give_input(&user->screen, scripts_of(lua), &input);
    show_frame(lua, user, FRAME_SECONDS);
}

static const Label *find_label(const Screen *screen, const char *text) {
    const Label *partly = NULL;
    const Label *wholly = NULL;
    array_each(label, &screen->labels) {
        partly = strstr(label->text, text) ? label : partly;
        wholly = strcmp(label->text, text) == 0 ? label : wholly;
    }
    return wholly ? wholly : partly;
}

static Vec2 place_in_label(lua_State *lua, const Screen *screen, const char *text, double share) {
    const Label *found = find_label(screen, text);
    if (found)
        return (Vec2){found->box.low.x + share * (found->box.high.x - found->box.low.x), box_centre(found->box).y};
    Guess guess = {.word = text};
    array_each(label, &screen->labels)
        guess_offer(&guess, label->text);
    if (guess.nearest)
        raise_error(lua, "the window shows no '%s' (did you mean '%s'?)", text, guess.nearest);
    raise_error(lua, "the window shows no '%s'", text);
}

typedef struct {
    Vec2 place;
    bool in_world;
} Target;

static Vec2 fields_read(lua_State *lua, int index, const char *x, const char *y) {
    if (lua_getfield(lua, index, x) != LUA_TNUMBER || lua_getfield(lua, index, y) != LUA_TNUMBER)
        raise_error(lua, "this target has no place on the map");
    Vec2 point = {lua_tonumber(lua, -2), lua_tonumber(lua, -1)};
    lua_pop(lua, 2);
    return point;
}

static Target target_read(lua_State *lua, const Screen *screen, int index) {
    if (lua_type(lua, index) == LUA_TSTRING)
        return (Target){place_in_label(lua, screen, lua_tostring(lua, index), 0.5), false};
    if (lua_isuserdata(lua, index))
        return (Target){fields_read(lua, index, "x", "y"), true};
    luaL_argexpected(lua, lua_istable(lua, index), index, "a label, a point or a handle");
    int top = lua_gettop(lua);
    int first = lua_rawgeti(lua, index, 1);
    Target target = {.in_world = first == LUA_TNUMBER};
    if (first == LUA_TSTRING && lua_rawgeti(lua, index, 2) == LUA_TNUMBER)
        target.place = place_in_label(lua, screen, lua_tostring(lua, -2), lua_tonumber(lua, -1));
    else
        target.place =
            first == LUA_TNIL ? fields_read(lua, index, "screen_x", "screen_y") : point_read(lua, index, "the target");
    lua_settop(lua, top);
    return target;
}

/* Pans, and zooms out if need be, until the places lie where no panel covers them. */
static void bring_into_view(Camera *camera, Box places) {
    Vec2 margin = {CLEAR_OF_PANELS, CLEAR_OF_BARS};
    Box clear = {margin, vec2_subtract(camera->viewport, margin)};
    if (box_is_empty(places) || (box_contains(clear, camera_to_screen(camera, places.low)) &&
                                 box_contains(clear, camera_to_screen(camera, places.high))))
        return;
    Camera fitted = *camera;
    fitted.viewport = vec2_subtract(clear.high, clear.low);
    camera_fit(&fitted, places, 1);
    camera->centre = fitted.centre;
    camera->pixels_per_metre = lesser(camera->pixels_per_metre, fitted.pixels_per_metre);
}

/* Gives the pixels of the first one or two arguments. */
static void aim(lua_State *lua, Screen *screen, int count, Vec2 *pixels) {
    Target targets[2];
    Box places = box_empty();
    for (int i = 0; i < count; i++) {
        targets[i] = target_read(lua, screen, i + 1);
        places = targets[i].in_world ? box_include(places, targets[i].place) : places;
    }
    bring_into_view(&screen->camera, places);
    for (int i = 0; i < count; i++)
        pixels[i] = targets[i].in_world ? camera_to_screen(&screen->camera, targets[i].place) : targets[i].place;
}

static Input press_read(lua_State *lua, int index) {
    static const char *const buttons[] = {"left", "middle", "right", NULL};
    How how = {.button = buttons[0], .clicks = 1};
    record_read(lua, index, &HOW_RECORD, &how);
    return (Input){.kind = INPUT_POINTER_DOWN,
                   .button = BUTTON_LEFT + choice_read(lua, "the button", how.button, buttons),
                   .clicks = how.clicks,
                   .modifiers = how.modifiers};
}

static void move_to(lua_State *lua, User *user, Vec2 pixel, Modifiers modifiers) {
    Vec2 motion = vec2_subtract(pixel, user->pointer);
    user->pointer = pixel;
    give(lua, user, (Input){.kind = INPUT_POINTER_MOVE, .motion = motion, .modifiers = modifiers});
}

static User *move_to_target(lua_State *lua, Modifiers modifiers) {
    User *user = watchful_user(lua);
    Vec2 pixel;
    aim(lua, &user->screen, 1, &pixel);
    move_to(lua, user, pixel, modifiers);
    return user;
}

int user_hover(lua_State *lua) {
    move_to_target(lua, press_read(lua, 2).modifiers);
    return 0;
}

int user_click(lua_State *lua) {
    Input input = press_read(lua, 2);
    User *user = move_to_target(lua, input.modifiers);
    int clicks = input.clicks;
    for (input.clicks = 1; input.clicks <= clicks; input.clicks++) {
        input.kind = INPUT_POINTER_DOWN;
        give(lua, user, input);
        input.kind = INPUT_POINTER_UP;
        give(lua, user, input);
    }
    return 0;
}

int user_drag(lua_State *lua) {
    Input input = press_read(lua, 3);
    User *user = watchful_user(lua);
    Vec2 ends[2];
    aim(lua, &user->screen, COUNT_OF(ends), ends);
    move_to(lua, user, ends[0], input.modifiers);
    give(lua, user, input);
    for (int step = 1; step <= DRAG_STEPS; step++)
        move_to(lua, user, vec2_lerp(ends[0], ends[1], (double)step / DRAG_STEPS), input.modifiers);
    input.kind = INPUT_POINTER_UP;
    give(lua, user, input);
    return 0;
}

int user_scroll(lua_State *lua) {
    Input input = {.kind = INPUT_WHEEL, .motion = {0, finite_argument(lua, 2)}};
    give(lua, move_to_target(lua, input.modifiers), input);
    return 0;
}

/* `text` is what the key types, or NULL. */
static void strike(lua_State *lua, User *user, Input key, const char *text) {
    key.kind = INPUT_KEY_DOWN;
    give(lua, user, key);
    if (text)
        give(lua, user, (Input){.kind = INPUT_TEXT, .text = text, .modifiers = key.modifiers});
    key.kind = INPUT_KEY_UP;
    give(lua, user, key);
}

static bool take_prefix(const char **text, const char *prefix) {
    bool has_it = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has_it ? strlen(prefix) : 0;
    return has_it;
}

int user_press(lua_State *lua) {
    Input key = {.text = luaL_checkstring(lua, 1)};
    key.modifiers.control = take_prefix(&key.text, "ctrl+");
    key.modifiers.alt = take_prefix(&key.text, "alt+");
    key.modifiers.shift = take_prefix(&key.text, "shift+");
    luaL_argcheck(lua, key.text[0] && (!strchr(key.text, '+') || key.text[strlen(key.text) - 1] == '+'), 1,
                  "a key's name comes after any ctrl+, alt+ and shift+, in that order");
    const char *text = strcmp(key.text, "space") == 0 ? " " : key.text;
    strike(lua, watchful_user(lua), key, !text[1] && !key.modifiers.control && !key.modifiers.alt ? text : NULL);
    return 0;
}

int user_type(lua_State *lua) {
    enum { FOLLOWER_MASK = 0xC0, FOLLOWER = 0x80, LONGEST_CHARACTER = 4 };
    const char *text = luaL_checkstring(lua, 1);
    User *user = watchful_user(lua);
    while (*text) {
        char character[LONGEST_CHARACTER + 1] = {*text++};
        for (int i = 1; i < LONGEST_CHARACTER && (*text & FOLLOWER_MASK) == FOLLOWER; i++)
            character[i] = *text++;
        char name[sizeof character];
        memcpy(name, character, sizeof name);
        name[0] = (char)tolower((unsigned char)name[0]);
        Input key = {.text = name[0] == ' ' ? "space" : name[0] == '\n' ? "return" : name};
        key.modifiers.shift = name[0] != character[0];
        strike(lua, user, key, name[0] == '\n' ? NULL : character);
    }
    return 0;
}

int user_drop(lua_State *lua) {
    Input input = {.kind = INPUT_DROPPED_FILE, .text = luaL_checkstring(lua, 1)};
    give(lua, watchful_user(lua), input);
    return 0;
}

int user_sees(lua_State *lua) {
    const char *text = luaL_checkstring(lua, 1);
    const Label *label = find_label(&watchful_user(lua)->screen, text);
    return give_text(lua, label ? label->text : NULL);
}

int user_frame(lua_State *lua) {
    double seconds = optional_finite(lua, 1, FRAME_SECONDS);
    luaL_argcheck(lua, seconds >= 0, 1, "must not be negative");
    show_frame(lua, user_of(lua), seconds);
    return 0;
}
