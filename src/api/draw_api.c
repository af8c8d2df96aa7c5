/* byway.draw: boxes, lines and text over the picture of the world. */
#include "api/interface.h"

#include "draw/clip.h"
#include "draw/shapes.h"

static const Colour BLACK = {0, 0, 0, UINT8_MAX};

typedef struct {
    Colour colour;
    double rounding, width;
} ShapeStyle;

typedef struct {
    TextStyle text;
    bool bold;
} Lettering;

static const Record SHAPE_STYLE_RECORD = {
    "byway.ShapeStyle", "",
    (const Field[]){{"colour?", AS_COLOUR, offsetof(ShapeStyle, colour), .about = "Black by default."},
                    {"rounding?", AS_NUMBER, offsetof(ShapeStyle, rounding), "Of a box's corners.", 0, 1e4, NULL},
                    {"width?", AS_NUMBER, offsetof(ShapeStyle, width),
                     "Of a line. Any other shape that has one is outlined and not filled.", 0.1, 1e3, NULL},
                    {0}}};

static const Record TEXT_STYLE_RECORD = {
    "byway.TextStyle", "",
    (const Field[]){{"colour?", AS_COLOUR, offsetof(Lettering, text.colour), .about = "Black by default."},
                    {"size?", AS_NUMBER, offsetof(Lettering, text.size), "Of an em; 13 by default.", 4, 128, NULL},
                    {"bold?", AS_BOOLEAN, offsetof(Lettering, bold), .about = "In the heavier weight."},
                    {"anchor_x?", AS_NUMBER, offsetof(Lettering, text.anchor.x),
                     "Which part is put at x: 0 for the left edge and 1 for the right.", 0, 1, NULL},
                    {"anchor_y?", AS_NUMBER, offsetof(Lettering, text.anchor.y),
                     "Which part is put at y: 0 for the top and 1 for the bottom.", 0, 1, NULL},
                    {0}}};

static ShapeStyle shape_style_read(lua_State *lua, int index) {
    ShapeStyle style = {.colour = BLACK};
    record_read(lua, index, &SHAPE_STYLE_RECORD, &style);
    return style;
}

static TextStyle text_style_read(lua_State *lua, int index) {
    Lettering lettering = {.text = {.size = 13, .colour = BLACK}};
    record_read(lua, index, &TEXT_STYLE_RECORD, &lettering);
    lettering.text.weight = lettering.bold ? WEIGHT_SEMIBOLD : WEIGHT_REGULAR;
    return lettering.text;
}

static Ink ink_of(ShapeStyle style) {
    return (Ink){style.colour, MATERIAL_FLAT};
}

static Stroke stroke_of(ShapeStyle style) {
    return (Stroke){
        .ink = ink_of(style), .width = style.width > 0 ? style.width : 1, .join = JOIN_ROUND, .cap = CAP_ROUND};
}

static Box box_arguments(lua_State *lua, int first) {
    Vec2 corner = point_arguments(lua, first);
    return (Box){corner, vec2_add(corner, point_arguments(lua, first + 2))};
}

static int draw_box(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    Box box = box_arguments(lua, 1);
    ShapeStyle style = shape_style_read(lua, 5);
    if (screen->unseen)
        return 0;
    if (style.width > 0)
        stroke_box(&screen->canvas, box, style.rounding, (Stroke){.ink = ink_of(style), .width = style.width});
    else
        fill_box(&screen->canvas, box, style.rounding, ink_of(style));
    return 0;
}

static int draw_circle(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    Vec2 centre = point_arguments(lua, 1);
    double radius = finite_argument(lua, 3);
    ShapeStyle style = shape_style_read(lua, 4);
    if (screen->unseen)
        return 0;
    if (style.width > 0)
        stroke_circle(&screen->canvas, centre, radius, (Stroke){.ink = ink_of(style), .width = style.width});
    else
        fill_circle(&screen->canvas, centre, radius, ink_of(style));
    return 0;
}

static int draw_line(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    const Vec2 ends[] = {point_arguments(lua, 1), point_arguments(lua, 3)};
    Stroke stroke = stroke_of(shape_style_read(lua, 5));
    if (!screen->unseen)
        stroke_polyline(&screen->canvas, ends, COUNT_OF(ends), stroke);
    return 0;
}

/* From a flat list of numbers at 1, scaled and moved by the optional arguments from 3 on. */
static const Vec2Array *flat_points_read(lua_State *lua, Screen *screen) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Vec2 origin = {luaL_optnumber(lua, 3, 0), luaL_optnumber(lua, 4, 0)};
    Vec2 scale = {luaL_optnumber(lua, 5, 1), luaL_optnumber(lua, 6, luaL_optnumber(lua, 5, 1))};
    lua_Integer count = (lua_Integer)lua_rawlen(lua, 1);
    array_clear(&screen->points);
    for (lua_Integer i = 1; i <= count; i += 2) {
        if (lua_rawgeti(lua, 1, i) != LUA_TNUMBER || lua_rawgeti(lua, 1, i + 1) != LUA_TNUMBER)
            raise_error(lua, "the points must be numbers in pairs, such as {x1, y1, x2, y2}");
        array_push(&screen->points,
                   (Vec2){origin.x + scale.x * lua_tonumber(lua, -2), origin.y + scale.y * lua_tonumber(lua, -1)});
        lua_pop(lua, 2);
    }
    return &screen->points;
}

static int draw_polyline(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    const Vec2Array *points = flat_points_read(lua, screen);
    Stroke stroke = stroke_of(shape_style_read(lua, 2));
    if (!screen->unseen)
        stroke_polyline(&screen->canvas, points->items, points->count, stroke);
    return 0;
}

static int draw_polygon(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    const Vec2Array *points = flat_points_read(lua, screen);
    ShapeStyle style = shape_style_read(lua, 2);
    Stroke outline = stroke_of(style);
    outline.closed = true;
    if (screen->unseen)
        return 0;
    if (style.width > 0)
        stroke_polyline(&screen->canvas, points->items, points->count, outline);
    else
        fill_polygon(&screen->canvas, points->items, points->count, ink_of(style));
    return 0;
}

/* Lines that were broken to fit read as one. */
static void add_label(Screen *screen, const char *text, Box box) {
    char *copy = memory_copy_text(text);
    for (char *newline = strchr(copy, '\n'); newline; newline = strchr(newline, '\n'))
        *newline = ' ';
    array_push(&screen->labels, (Label){box, copy});
}

static int draw_text(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    const char *text = luaL_checkstring(lua, 1);
    Vec2 position = point_arguments(lua, 2);
    TextStyle style = text_style_read(lua, 4);
    if (!screen->unseen)
        text_draw(screen->renderer, &screen->canvas, position, text, style);
    if (screen->window)
        return 0;
    Vec2 size = text_measure(screen_font(screen, style.weight), text, style);
    Vec2 corner = {position.x - style.anchor.x * size.x, position.y - style.anchor.y * size.y};
    add_label(screen, text, (Box){corner, vec2_add(corner, size)});
    return 0;
}

static int name_box(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    const char *name = luaL_checkstring(lua, 1);
    Box box = box_arguments(lua, 2);
    if (!screen->window)
        add_label(screen, name, box);
    return 0;
}

static void clip_labels(Screen *screen, int first, Box box) {
    for (int i = screen->labels.count - 1; i >= first; i--) {
        Box *own = &screen->labels.items[i].box;
        if (box_overlaps(*own, box)) {
            *own = box_intersection(*own, box);
        } else {
            free(screen->labels.items[i].text);
            array_remove(&screen->labels, i);
        }
    }
}

static int draw_within(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    Box box = box_arguments(lua, 1);
    luaL_checktype(lua, 5, LUA_TFUNCTION);
    int first_index = screen->canvas.indices.count;
    int first_label = screen->labels.count;
    lua_call(lua, lua_gettop(lua) - 5, 0);
    mesh_clip(&screen->canvas, first_index, box);
    clip_labels(screen, first_label, box);
    return 0;
}

static int draw_again(lua_State *lua) {
    drawn_screen(lua)->again = true;
    return 0;
}

static int measure_text(lua_State *lua) {
    TextStyle style = text_style_read(lua, 2);
    return give_point(lua, text_measure(screen_font(screen_of(lua), style.weight), luaL_checkstring(lua, 1), style));
}

static int fit_text(lua_State *lua) {
    TextStyle style = text_style_read(lua, 3);
    Font *font = screen_font(screen_of(lua), style.weight);
    return give_integer(lua, text_fit(font, luaL_checkstring(lua, 1), style, finite_argument(lua, 2)));
}

#define BOX_PARAMETERS "x: number; y: number; width: number; height: number"
#define POINTS_PARAMETERS                                                                                              \
    "points: number[]; style?: byway.ShapeStyle; x?: number; y?: number; scale?: number; scale_y?: number"

const Module DRAW_MODULE = {
    .name = "draw",
    .about = "For any `draw`. Lengths are in logical pixels from the top left, and later things cover earlier.",
    .entries =
        (const Entry[]){
            {"box", draw_box, BOX_PARAMETERS "; style?: byway.ShapeStyle", "", "A box from its top left corner."},
            {"circle", draw_circle, "x: number; y: number; radius: number; style?: byway.ShapeStyle", "", "A circle."},
            {"line", draw_line, "from_x: number; from_y: number; to_x: number; to_y: number; style?: byway.ShapeStyle",
             "", "A line with round ends."},
            {"polyline", draw_polyline, POINTS_PARAMETERS, "",
             "A line through `{x1, y1, x2, y2, ...}`, which may be scaled and then moved."},
            {"polygon", draw_polygon, POINTS_PARAMETERS, "", "A polygon with those corners."},
            {"text", draw_text, "text: string; x: number; y: number; style?: byway.TextStyle", "",
             "UTF-8 text, of one line or several."},
            {"measure", measure_text, "text: string; style?: byway.TextStyle", "number; number",
             "The width and the height that a text would take."},
            {"fit", fit_text, "text: string; width: number; style?: byway.TextStyle", "integer",
             "How many bytes of its first line fit in that width."},
            {"world", draw_postcard, "name: string; " BOX_PARAMETERS, "boolean",
             "A picture of a bundled world, 16 by 9. It is false, and draws nothing, until one has been made."},
            {"within", draw_within, BOX_PARAMETERS "; body: function; ...: any", "",
             "Calls the function, and cuts what it draws to the box."},
            {"name", name_box, "name: string; " BOX_PARAMETERS, "",
             "Names a control that shows no text, so that a test can click it."},
            {"again", draw_again, "", "",
             "Has this frame drawn afresh, up to three times: for a layout that has just learnt its size."},
            {0}},
    .records = (const Record *const[]){&SHAPE_STYLE_RECORD, &TEXT_STYLE_RECORD, NULL},
};
