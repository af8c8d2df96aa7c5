/* byway.view: the camera, the pace, and what the interface has to show. */
#include "api/orbit.h"
#include "api/watch.h"

#define MEMORY_KEY "byway.memory"
#define FIT_MARGIN 24.0 /* logical pixels */
#define SLOWEST_SPEED 0.01
#define FASTEST_SPEED 1000.0

/* Railways and paths in a map file often run far beyond its streets. */
void screen_fit(Screen *screen, const Map *map) {
    Box driven = box_empty();
    array_each(track, &map->tracks)
        if (*track)
            driven = box_union(driven, (*track)->bounds);
    camera_fit(&screen->camera, box_is_empty(driven) ? map_bounds(map) : driven, FIT_MARGIN);
}

static void keep_over_map(Camera *camera) {
    camera->centre.x = clamp(camera->centre.x, -MAP_EXTENT, MAP_EXTENT);
    camera->centre.y = clamp(camera->centre.y, -MAP_EXTENT, MAP_EXTENT);
}

static int get_size(lua_State *lua) {
    return give_point(lua, screen_of(lua)->camera.viewport);
}

static int to_world(lua_State *lua) {
    return give_point(lua, camera_to_world(&screen_of(lua)->camera, point_arguments(lua, 1)));
}

static int to_screen(lua_State *lua) {
    return give_point(lua, camera_to_screen(&screen_of(lua)->camera, point_arguments(lua, 1)));
}

static int pan(lua_State *lua) {
    Camera *camera = &screen_of(lua)->camera;
    Vec2 drag = point_arguments(lua, 1);
    camera_pan(camera, drag);
    if (vec2_length(drag) > 0)
        screen_of(lua)->followed = (Entity){0};
    keep_over_map(camera);
    return 0;
}

static int zoom(lua_State *lua) {
    Camera *camera = &screen_of(lua)->camera;
    double factor = finite_argument(lua, 1);
    luaL_argcheck(lua, factor > 0, 1, "must be above 0");
    camera_zoom(camera, point_arguments(lua, 2), factor);
    keep_over_map(camera);
    return 0;
}

static int fit(lua_State *lua) {
    screen_fit(screen_of(lua), map_of(lua));
    screen_of(lua)->followed = (Entity){0};
    return 0;
}

static int look_at(lua_State *lua) {
    Camera *camera = &screen_of(lua)->camera;
    camera->centre = point_arguments(lua, 1);
    keep_over_map(camera);
    if (lua_isnoneornil(lua, 3))
        return 0;
    double width = finite_argument(lua, 3);
    luaL_argcheck(lua, width > 0, 3, "must be above 0");
    camera_zoom(camera, vec2_scale(camera->viewport, 0.5), camera->viewport.x / width / camera->pixels_per_metre);
    return 0;
}

static int follow(lua_State *lua) {
    Screen *screen = screen_of(lua);
    const Vehicle *vehicle = lua_isnoneornil(lua, 1) ? NULL : vehicle_at(lua, 1);
    screen->followed = vehicle ? vehicle->entity : (Entity){0};
    return 0;
}

static int copy(lua_State *lua) {
    Screen *screen = screen_of(lua);
    const char *text = luaL_checkstring(lua, 1);
    free(screen->clipboard);
    screen->clipboard = memory_copy_text(text);
    if (screen->window)
        window_copy(text);
    return 0;
}

static int get_memory(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MEMORY_KEY);
    luaL_getsubtable(lua, -1, name);
    return 1;
}

/* From the key and the value on top of the other state, into the table on top of this one. */
static void copy_if_plain(lua_State *lua, lua_State *other) {
    const char *key = lua_type(other, -2) == LUA_TSTRING ? lua_tostring(other, -2) : NULL;
    if (key && lua_type(other, -1) == LUA_TSTRING)
        set_text(lua, key, lua_tostring(other, -1));
    else if (key && lua_isinteger(other, -1))
        set_integer(lua, key, lua_tointeger(other, -1));
    else if (key && lua_type(other, -1) == LUA_TNUMBER)
        set_number(lua, key, lua_tonumber(other, -1));
    else if (key && lua_isboolean(other, -1))
        set_boolean(lua, key, lua_toboolean(other, -1));
}

static int copy_memory(lua_State *lua) {
    lua_State *other = lua_touserdata(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MEMORY_KEY);
    if (lua_getfield(other, LUA_REGISTRYINDEX, MEMORY_KEY) != LUA_TTABLE)
        return 0;
    for (lua_pushnil(other); lua_next(other, -2); lua_pop(other, 1)) {
        luaL_getsubtable(lua, -1, lua_tostring(other, -2));
        for (lua_pushnil(other); lua_next(other, -2); lua_pop(other, 1))
            copy_if_plain(lua, other);
        lua_pop(lua, 1);
    }
    return 0;
}

void screen_copy_memory(Scripts *to, Scripts *from) {
    int top = lua_gettop(from->lua);
    scripts_protect(to, copy_memory, from->lua, NULL);
    lua_settop(from->lua, top);
}

static int get_default(lua_State *lua) {
    return give_text(lua, default_id(lua, luaL_checkstring(lua, 1)));
}

static int get_revision(lua_State *lua) {
    return give_integer(lua, scripts_revision(scripts_of(lua)));
}

static int set_paused(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    screen_of(lua)->paused = lua_toboolean(lua, 1);
    return 0;
}

static int set_speed(lua_State *lua) {
    Screen *screen = screen_of(lua);
    screen->speed = clamp(finite_argument(lua, 1), SLOWEST_SPEED, FASTEST_SPEED);
    screen->achieved_speed = screen->speed;
    return 0;
}

static int step_once(lua_State *lua) {
    screen_of(lua)->paused = true;
    screen_of(lua)->requests.steps++;
    return 0;
}

static int take_picture(lua_State *lua) {
    screen_of(lua)->requests.picture = true;
    return 0;
}

static const Record RECORDING_RECORD = {
    "byway.Recording", "",
    (const Field[]){
        {"frames?", AS_BOOLEAN, offsetof(RecordingStyle, frames), .about = "Numbered PNG files in a new folder."},
        {"plain?", AS_BOOLEAN, offsetof(RecordingStyle, plain), .about = "Without the tools and panels."},
        {0}}};

static int record(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    RecordingStyle style = {0};
    record_read(lua, 2, &RECORDING_RECORD, &style);
    screen_of(lua)->recording_style = style;
    screen_of(lua)->recording = lua_toboolean(lua, 1);
    return 0;
}

static int quit(lua_State *lua) {
    screen_of(lua)->requests.quit = true;
    return 0;
}

static const Record STATUS_RECORD = {
    "byway.Status", "",
    (const Field[]){{"title?", AS_TEXT, 0, .about = "The world's."},
                    {"credit?", AS_TEXT, 0, .about = "That must be shown with the map."},
                    {"vehicles", AS_INTEGER, 0, .about = "On the road."},
                    {"birds", AS_INTEGER, 0, .about = "In all flocks."},
                    {"pixels_per_metre", AS_NUMBER, 0, .about = "The zoom."},
                    {"interactive", AS_BOOLEAN, 0, .about = "False in a picture."},
                    {"paused", AS_BOOLEAN, 0, .about = "The world stands still."},
                    {"following", AS_BOOLEAN, 0, .about = "The camera is following a vehicle."},
                    {"recording", AS_BOOLEAN, 0, .about = "A GIF is being recorded."},
                    {"speed", AS_NUMBER, 0, .about = "Simulated seconds to a real one, as asked for."},
                    {"achieved_speed", AS_NUMBER, 0, .about = "The same, as lately reached."},
                    {"frame_seconds", AS_NUMBER, 0, .about = "Of work in a frame, lately."},
                    {"problem?", AS_TEXT, 0, .about = "The last error in a script or a shader, until it is mended."},
                    {"notice?", AS_TEXT, 0, .about = "What has just happened, such as a reload."},
                    {"progress", AS_NUMBER, 0, .about = "Up to 1 while another world opens, and otherwise 0."},
                    {0}}};

static const char *text_if_any(const Error *error) {
    return error->message[0] ? error->message : NULL;
}

static int get_status(lua_State *lua) {
    const Screen *screen = screen_of(lua);
    const World *world = scripts_of(lua)->world;
    lua_createtable(lua, 0, 16);
    set_text(lua, "title", world->title);
    set_text(lua, "credit", world->credit);
    set_integer(lua, "vehicles", world_count_travellers(world));
    set_integer(lua, "birds", sky_count_birds(world->sky));
    set_number(lua, "pixels_per_metre", screen->camera.pixels_per_metre);
    set_boolean(lua, "interactive", screen->interactive);
    set_boolean(lua, "paused", screen->paused);
    set_boolean(lua, "following", !entity_is_none(screen->followed));
    set_boolean(lua, "recording", screen->recording);
    set_number(lua, "speed", screen->speed);
    set_number(lua, "achieved_speed", screen->achieved_speed);
    set_number(lua, "frame_seconds", screen->frame_seconds);
    set_text(lua, "problem", text_if_any(&screen->problem));
    set_text(lua, "notice", text_if_any(&screen->notice));
    set_number(lua, "progress", screen->progress);
    return 1;
}

static const Record NIGHT_RECORD = {
    "byway.Night", "Street lamps and headlights come on with the dark.",
    (const Field[]){{"darkness", AS_NUMBER, offsetof(Night, darkness), "From broad day to full night.", 0, 1, NULL},
                    {"windows", AS_NUMBER, offsetof(Night, windows), "The share of them that are lit.", 0, 1, NULL},
                    {0}}};

static int show_night(lua_State *lua) {
    Night night = {0};
    record_read(lua, 1, &NIGHT_RECORD, &night);
    drawn_screen(lua)->night = night;
    return 0;
}

const Module VIEW_MODULE = {
    .name = "view",
    .about = "The window, for widgets and commands. Places on it are in logical pixels from the top left.",
    .entries =
        (const Entry[]){
            {"status", get_status, "", "byway.Status", "What there is to show."},
            {"size", get_size, "", "number; number", "The width and the height."},
            {"to_world", to_world, "x: number; y: number", "number; number", "What lies under a pixel."},
            {"to_screen", to_screen, "x: number; y: number", "number; number", "Where a point of the world is shown."},
            {"pan", pan, "x: number; y: number", "", "Moves the picture as if dragged by so many pixels."},
            {"zoom", zoom, "factor: number; x: number; y: number", "", "Magnifies, keeping that pixel in its place."},
            {"fit", fit, "", "", "Shows the whole map."},
            {"look_at", look_at, "x: number; y: number; width?: number", "",
             "Puts a point of the world in the middle, and zooms to show so many metres across."},
            {"orbit", view_orbit, "orbit?: byway.Orbit", "number; number; number",
             "Gives the camera's tilt, bearing and height, after setting any that are given."},
            {"to_space", view_to_space, "x: number; y: number", "number; number; number",
             "The point under a pixel that is as far ahead as what the camera looks at."},
            {"show_flocks", view_show_guides, "guides: byway.FlockGuides", "", "While drawing, for this frame."},
            {"show_night", show_night, "night: byway.Night", "", "While drawing, for this frame."},
            {"follow", follow, "vehicle?: byway.Vehicle", "",
             "Keeps it in the middle, until it leaves the road or the picture is panned. With none, stops."},
            {"set_paused", set_paused, "paused: boolean", "", "Stops the world, or lets it go on."},
            {"set_speed", set_speed, "speed: number", "", "Simulated seconds to a real one, from 0.01 to 1000."},
            {"step", step_once, "", "", "Pauses, and moves the world on by one step."},
            {"take_picture", take_picture, "", "", "Saves the view as a PNG file in the current folder."},
            {"record", record, "recording: boolean; how?: byway.Recording", "",
             "Starts or ends a GIF of the window, in that folder."},
            {"quit", quit, "", "", "Closes the window."},
            {"perform", command_perform, "command: string; seconds?: number", "",
             "Calls a command's `run`, or with `seconds` its `hold`."},
            {"call", definition_call, "category: string; id: string; field: string; ...: any", "any",
             "Calls a function of a tool, panel, overlay or command. One that fails is reported and switched off. "
             "A field that is no function is given as it is."},
            {"list", definition_list, "category: string", "string[]",
             "The ids of all tools, vehicles or other definitions, by their `order` and then by name."},
            {"default", get_default, "category: string", "string", "The id that `define.default` has set."},
            {"revision", get_revision, "", "integer", "Grows with each definition and each reload."},
            {"copy", copy, "text: string", "", "Puts text on the clipboard. What is pasted arrives as typed text."},
            {"memory", get_memory, "name: string", "table",
             "A table that outlives reloads, for what the interface has open or chosen. It is not saved."},
            {0}},
    .records = (const Record *const[]){&STATUS_RECORD, &RECORDING_RECORD, &INPUT_RECORD, &POINTER_RECORD, &ORBIT_RECORD,
                                       &GUIDES_RECORD, &NIGHT_RECORD, NULL},
};
