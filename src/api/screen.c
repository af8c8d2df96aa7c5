#include "api/interface.h"

#include "base/folders.h"
#include "render/font.h"

enum {
    MOST_DRAWINGS = 4,
    COLLECTOR_PACE = 1, /* at Lua's own pace of 100, a whole collection falls in one frame */
};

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

void screen_forget_world(Screen *screen) {
    picker_close(screen);
    observer_free(screen->observer);
    screen->observer = NULL;
    screen->followed = (Entity){0};
    screen->underlay.subject = 0;
}

void screen_free(Screen *screen) {
    screen_forget_world(screen);
    screen_drop_labels(screen, 0);
    array_free(&screen->labels);
    array_free(&screen->points);
    array_free(&screen->rows);
    array_free(&screen->postcards);
    texts_free(&screen->offered);
    mesh_free(&screen->canvas);
    for (int level = 0; level < COUNT_OF(screen->underlay.levels); level++) {
        mesh_free(&screen->underlay.levels[level]);
        mesh_free(&screen->underlay.draft[level]);
        mesh_free(&screen->beneath[level]);
    }
    for (int weight = 0; weight < WEIGHT_COUNT; weight++)
        font_close(screen->fonts[weight]);
    preferences_free(&screen->preferences);
    free(screen->clipboard);
}

void screen_sample(Screen *screen, Scripts *scripts) {
    screen->observer = screen->observer ? screen->observer : observer_create();
    if (!world_is_midstep(scripts->world) && observer_sample(screen->observer, scripts_world(scripts)->traffic))
        call_widgets(screen, scripts, (Call){.callback = "sample"});
}

void screen_update(Screen *screen, Scripts *scripts, double seconds) {
    Call call = {.callback = "update", .numbers = {seconds}, .number_count = 1};
    lua_gc(scripts->lua, LUA_GCINC, 0, COLLECTOR_PACE, 0);
    screen_sample(screen, scripts);
    call_widgets(screen, scripts, call);
    if (screen->picker)
        call_widgets(screen, picker_scripts(screen), call);
}

static void draw_widgets(Screen *screen, Scripts *scripts) {
    Vec2 size = screen->camera.viewport;
    scripts->drawing = true;
    call_widgets(screen, scripts, (Call){.callback = "draw", .numbers = {size.x, size.y}, .number_count = 2});
    scripts->drawing = false;
}

static void draw_until_settled(Screen *screen, Scripts *scripts, bool unseen) {
    screen->unseen = unseen;
    screen->again = true;
    for (int i = 0; i < MOST_DRAWINGS && screen->again; i++) {
        screen->again = false;
        screen->underlay.wanted = false;
        screen->flock_guides = (FlockGuides){0};
        screen->night = (Night){0};
        memset(screen->fluid_looks, 0, sizeof screen->fluid_looks);
        mesh_clear(&screen->canvas);
        for (int level = 0; level < COUNT_OF(screen->beneath); level++)
            mesh_clear(&screen->beneath[level]);
        screen_drop_labels(screen, 0);
        draw_widgets(screen, scripts);
        if (screen->picker && screen->interactive)
            draw_widgets(screen, picker_scripts(screen));
    }
}

static void follow(Screen *screen, const World *world) {
    Pose pose;
    Part parts[MOST_BODIES];
    if (screen->scene && scene_locate(screen->scene, screen->followed, screen->share, &pose))
        screen->camera.centre = pose.position;
    else if (physics_parts(world->physics, screen->followed, parts) > 0)
        screen->camera.centre = parts->pose.position;
    else
        screen->followed = (Entity){0};
}

void screen_draw(Screen *screen, Scripts *scripts) {
    if (!entity_is_none(screen->followed))
        follow(screen, scripts_world(scripts));
    if (screen->renderer)
        renderer_aim(screen->renderer, &screen->camera);
    draw_until_settled(screen, scripts, !screen->renderer);
}

/* Scripts cannot read the clipboard: what the user pastes comes to them as typed text. */
static void paste(Screen *screen, Scripts *scripts, Vec2 pointer) {
    const char *text = screen->window ? window_paste(screen->window) : screen->clipboard;
    if (text && text[0])
        screen_give_input(screen, scripts, &(Input){.kind = INPUT_TEXT, .text = text, .pointer = pointer});
}

/* A folder's path is given a slash at its end. What a test drops is nobody's choice, and is not offered. */
static void drop(Screen *screen, Scripts *scripts, Input input) {
    char path[PATH_MAX];
    size_t length = strlen(input.text);
    bool needs_slash = folder_exists(input.text) && input.text[length - 1] != '/';
    path_compose(path, "%s%s", input.text, needs_slash ? "/" : "");
    input.text = path;
    if (screen->window)
        screen_offer(screen, scripts, path, false);
    call_widgets(screen, scripts, (Call){.callback = "input", .input = &input});
}

void screen_give_input(Screen *screen, Scripts *scripts, const Input *input) {
    Call call = {.callback = "input", .input = input};
    if (input->kind == INPUT_QUIT || input->kind == INPUT_RESIZE)
        return;
    bool lets_go = input->kind == INPUT_KEY_UP || input->kind == INPUT_POINTER_UP;
    bool is_picking = screen->picker;
    screen->is_acting = input->kind != INPUT_POINTER_MOVE && input->kind != INPUT_WHEEL;
    if (is_picking)
        call_widgets(screen, picker_scripts(screen), call);
    if (input->kind == INPUT_DROPPED_FILE)
        drop(screen, scripts, *input);
    else if (!is_picking || lets_go)
        call_widgets(screen, scripts, call);
    if (input->kind != INPUT_POINTER_MOVE && input->kind != INPUT_KEY_UP)
        draw_until_settled(screen, scripts, true);
    picker_deliver(screen, scripts);
    if (input->kind == INPUT_KEY_DOWN && input->modifiers.control && strcmp(input->text, "v") == 0)
        paste(screen, scripts, input->pointer);
    screen->is_acting = false;
}
