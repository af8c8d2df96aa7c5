/* byway.sketch: lines and shapes at places in the world. */
#include "api/sketch.h"

#include "api/fluid_api.h"
#include "api/watch.h"
#include "draw/shapes.h"

#define USUAL_WIDTH 2.0  /* logical pixels */
#define ARROW_LENGTH 5.0 /* logical pixels, beyond twice the line's width */

static const Record SKETCH_STYLE_RECORD = {
    "byway.SketchStyle", "A shape with a `width` or `metres` is outlined and not filled.",
    (const Field[]){
        {"colour?", AS_COLOUR, offsetof(SketchStyle, colour), .about = "Black by default."},
        {"width?", AS_NUMBER, offsetof(SketchStyle, width), "Of a line, in pixels; 2 by default.", 0.1, 1e3, NULL},
        {"metres?", AS_NUMBER, offsetof(SketchStyle, metres),
         "Of a line, in the world. Its ends are then square, and `width` is the least that it shrinks to.", 0, 1e4,
         NULL},
        {"dash?", AS_NUMBER, offsetof(SketchStyle, dash), "The length of dashes, in pixels.", 1, 1e3, NULL},
        {"closed?", AS_BOOLEAN, offsetof(SketchStyle, closed), .about = "A line returns to its start."},
        {"arrow?", AS_BOOLEAN, offsetof(SketchStyle, arrow), .about = "A line ends in an arrowhead."},
        {"beneath?", AS_BOOLEAN, offsetof(SketchStyle, beneath), .about = "It lies on the road, under the vehicles."},
        {"level?", AS_INTEGER, offsetof(SketchStyle, level), "Of that road, where the shape does not say.",
         -DEEPEST_LEVEL, DEEPEST_LEVEL, NULL},
        {0}}};

SketchStyle sketch_style_read(lua_State *lua, int index) {
    SketchStyle style = {.colour = {.alpha = UINT8_MAX}};
    record_read(lua, index, &SKETCH_STYLE_RECORD, &style);
    return style;
}

static Mesh *mesh_for(Screen *screen, SketchStyle style) {
    return style.beneath ? &screen->beneath[style.level > 0 ? style.level : 0] : &screen->canvas;
}

static bool is_outlined(SketchStyle style) {
    return style.width > 0 || style.metres > 0;
}

static Stroke stroke_of(const Screen *screen, SketchStyle style) {
    double width = greater(style.width, style.metres * screen->camera.pixels_per_metre);
    return (Stroke){.ink = {style.colour, MATERIAL_FLAT},
                    .width = is_outlined(style) ? width : USUAL_WIDTH,
                    .join = JOIN_ROUND,
                    .cap = style.metres > 0 || style.dash > 0 || style.arrow ? CAP_BUTT : CAP_ROUND,
                    .closed = style.closed,
                    .dash = style.dash,
                    .gap = style.dash * 2 / 3};
}

static bool is_in_view(const Screen *screen, Box box, double margin) {
    return !screen->unseen && box_overlaps(box_grow(box, margin), (Box){.high = screen->camera.viewport});
}

/* Turns the points into pixels, and tells whether any of their shape may show. */
static bool project(Screen *screen, double margin) {
    Box bounds = box_empty();
    array_each(point, &screen->points) {
        *point = camera_to_screen(&screen->camera, *point);
        bounds = box_include(bounds, *point);
    }
    return is_in_view(screen, bounds, margin);
}

/* The line is cut back to meet it. */
static void add_arrowhead(Screen *screen, SketchStyle style) {
    Stroke stroke = stroke_of(screen, style);
    Vec2Array *points = &screen->points;
    double length = ARROW_LENGTH + 2 * stroke.width;
    Vec2 tip = array_last(points);
    while (points->count > 1 && vec2_distance(array_last(points), tip) < length)
        points->count--;
    if (vec2_equal(array_last(points), tip))
        return;
    Vec2 direction = vec2_unit(vec2_subtract(tip, array_last(points)));
    Vec2 base = vec2_advance(tip, direction, -length);
    Vec2 across = vec2_scale(vec2_left(direction), length / 2);
    fill_convex(mesh_for(screen, style), (Vec2[]){tip, vec2_add(base, across), vec2_subtract(base, across)}, 3,
                stroke.ink);
    if (vec2_distance(array_last(points), tip) > length)
        array_push(points, base);
}

void sketch_line(Screen *screen, SketchStyle style) {
    Stroke stroke = stroke_of(screen, style);
    if (project(screen, stroke.width + ARROW_LENGTH)) {
        if (style.arrow)
            add_arrowhead(screen, style);
        stroke_polyline(mesh_for(screen, style), screen->points.items, screen->points.count, stroke);
    }
    array_clear(&screen->points);
}

void sketch_polygon(Screen *screen, SketchStyle style) {
    style.closed = true;
    if (is_outlined(style))
        sketch_line(screen, style);
    else if (project(screen, 0))
        fill_polygon(mesh_for(screen, style), screen->points.items, screen->points.count,
                     (Ink){style.colour, MATERIAL_FLAT});
    array_clear(&screen->points);
}

static void follow_path(Screen *screen, const Path *path, double from, double to, double offset) {
    if (path->segments.count > 0 && from < to && !screen->unseen)
        path_flatten(path, from, to, offset, camera_tolerance(&screen->camera, 1), &screen->points);
}

void sketch_follow(Screen *screen, SketchStyle *style, const Track *track, double from, double to) {
    if (style->beneath && style->level != upper_level(track) && screen->points.count > 0) {
        SketchStyle so_far = *style;
        so_far.arrow = false;
        sketch_line(screen, so_far);
    }
    style->level = upper_level(track);
    follow_path(screen, &track->path, from, to, 0);
}

static Screen *points_read(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    array_clear(&screen->points);
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++) {
        Vec2 point = point_read(lua, -1, "each point");
        array_push(&screen->points, point);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return screen;
}

static int draw_line(lua_State *lua) {
    SketchStyle style = sketch_style_read(lua, 2);
    sketch_line(points_read(lua), style);
    return 0;
}

static int draw_polygon(lua_State *lua) {
    SketchStyle style = sketch_style_read(lua, 2);
    sketch_polygon(points_read(lua), style);
    return 0;
}

static int draw_round(lua_State *lua, double pixels_per_unit) {
    Screen *screen = drawn_screen(lua);
    Vec2 centre = camera_to_screen(&screen->camera, point_arguments(lua, 1));
    double radius = finite_argument(lua, 3) * pixels_per_unit;
    SketchStyle style = sketch_style_read(lua, 4);
    Stroke stroke = stroke_of(screen, style);
    if (!is_in_view(screen, box_around(centre, radius), stroke.width))
        return 0;
    if (is_outlined(style))
        stroke_circle(mesh_for(screen, style), centre, radius, stroke);
    else
        fill_circle(mesh_for(screen, style), centre, radius, stroke.ink);
    return 0;
}

static int draw_circle(lua_State *lua) {
    return draw_round(lua, drawn_screen(lua)->camera.pixels_per_metre);
}

static int draw_dot(lua_State *lua) {
    return draw_round(lua, 1);
}

static const Path *check_path(lua_State *lua, int *level) {
    if (handle_test(lua, 1, HANDLE_ROAD)) {
        const Map *map = settled_map(lua);
        const Road *road = map_road(map, check_road(lua, 1));
        *level = road->level;
        return &road->centre;
    }
    if (!handle_test(lua, 1, HANDLE_LANE) && !handle_test(lua, 1, HANDLE_TURN))
        luaL_typeerror(lua, 1, "a road, a lane or a turn");
    const Track *track = handle_test(lua, 1, HANDLE_LANE) ? check_lane(lua, 1) : check_turn(lua, 1);
    *level = upper_level(track);
    return &track->path;
}

static int draw_path(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    SketchStyle style = sketch_style_read(lua, 2);
    double offset = optional_finite(lua, 3, 0);
    const Path *path = check_path(lua, &style.level);
    array_clear(&screen->points);
    follow_path(screen, path, 0, path->length, offset);
    sketch_line(screen, style);
    return 0;
}

const Module SKETCH_MODULE = {
    .name = "sketch",
    .about = "For any `draw`. Places are in the world, and what is drawn covers the map.",
    .entries =
        (const Entry[]){
            {"line", draw_line, "points: number[][]; style?: byway.SketchStyle", "", "A line through each `{x, y}`."},
            {"polygon", draw_polygon, "points: number[][]; style?: byway.SketchStyle", "", "A polygon."},
            {"circle", draw_circle, "x: number; y: number; radius: number; style?: byway.SketchStyle", "",
             "A circle whose radius is in metres."},
            {"dot", draw_dot, "x: number; y: number; pixels: number; style?: byway.SketchStyle", "",
             "A circle whose radius is the same at any zoom."},
            {"path", draw_path, "along: byway.Road|byway.Lane|byway.Turn; style?: byway.SketchStyle; offset?: number",
             "", "A line along its middle, or so far to the left."},
            {"vehicle", sketch_vehicle, "vehicle: byway.Vehicle; style?: byway.SketchStyle", "",
             "A box a little larger than each of its bodies."},
            {"sweep", sketch_sweep, "vehicle: byway.Vehicle; metres: number; style?: byway.SketchStyle", "",
             "The ground that it and its trailers will cover, for as far as it has looked ahead. Use an opaque "
             "colour."},
            {"route", sketch_route, "vehicle: byway.Vehicle; style?: byway.SketchStyle", "",
             "A line from its nose to its goal."},
            {"way", sketch_way,
             "from: byway.Lane; from_distance: number; to: byway.Lane; to_distance: number; kind: string; "
             "style?: byway.SketchStyle",
             "boolean", "The route that such a vehicle would take, and whether there is one."},
            {"claims", sketch_claims, "claim: byway.SketchStyle; wait: byway.SketchStyle", "",
             "Every way through a junction that is granted, and a line from each who gives way to the one it waits "
             "for."},
            {"tint", sketch_tint, "measure: \"speed\"|\"delay\"|\"flow\"; steps: {colour: string, below: number?}[]",
             "",
             "Paints every lane, beneath its traffic, in the colour of the first step that its recent figure is below. "
             "Speed is a share of what drivers want, delay is for each vehicle, and flow is by the hour."},
            {"fluid", sketch_fluid, "name: string; style?: byway.FluidStyle", "",
             "A fluid, over the ground and beneath the traffic."},
            {"zones", sketch_zones, "place: string; zone: string", "",
             "Likewise paints where a vehicle may stand, and where it would touch one on another lane or turn."},
            {0}},
    .records = (const Record *const[]){&SKETCH_STYLE_RECORD, NULL},
};
