/* byway.draw: boxes, lines and text over the picture of the world. */
#include "api/screen.h"
#include "api/state.h"

#include "draw/shapes.h"
#include "render/text.h"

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
                     "Of a line. A box that has one is outlined and not filled.", 0.1, 1e3, NULL},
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

static Screen *drawn_screen(lua_State *lua) {
    if (!scripts_of(lua)->drawing)
        raise_error(lua, "only a widget's 'draw' can use byway.draw");
    return scripts_of(lua)->screen;
}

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

static int draw_box(lua_State *lua) {
    Mesh *canvas = &drawn_screen(lua)->canvas;
    Vec2 corner = point_arguments(lua, 1);
    Box box = {corner, vec2_add(corner, point_arguments(lua, 3))};
    ShapeStyle style = shape_style_read(lua, 5);
    Ink ink = {style.colour, MATERIAL_FLAT};
    if (style.width > 0)
        stroke_box(canvas, box, style.rounding, (Stroke){.ink = ink, .width = style.width});
    else
        fill_box(canvas, box, style.rounding, ink);
    return 0;
}

static int draw_line(lua_State *lua) {
    Mesh *canvas = &drawn_screen(lua)->canvas;
    ShapeStyle style = shape_style_read(lua, 5);
    Stroke stroke = {
        .ink = {style.colour, MATERIAL_FLAT}, .width = style.width > 0 ? style.width : 1, .cap = CAP_ROUND};
    stroke_line(canvas, point_arguments(lua, 1), point_arguments(lua, 3), stroke);
    return 0;
}

static int draw_text(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    TextStyle style = text_style_read(lua, 4);
    text_draw(screen->renderer, &screen->canvas, point_arguments(lua, 2), luaL_checkstring(lua, 1), style);
    return 0;
}

static int measure_text(lua_State *lua) {
    Vec2 size = text_measure(drawn_screen(lua)->renderer, luaL_checkstring(lua, 1), text_style_read(lua, 2));
    return give_number(lua, size.x) + give_number(lua, size.y);
}

const Module DRAW_MODULE = {
    .name = "draw",
    .about = "For a widget's `draw`. Lengths are in logical pixels from the top left, and later things cover earlier.",
    .entries =
        (const Entry[]){
            {"box", draw_box, "x: number; y: number; width: number; height: number; style?: byway.ShapeStyle", "",
             "A box from its top left corner."},
            {"line", draw_line, "from_x: number; from_y: number; to_x: number; to_y: number; style?: byway.ShapeStyle",
             "", "A line with round ends."},
            {"text", draw_text, "text: string; x: number; y: number; style?: byway.TextStyle", "",
             "UTF-8 text, of one line or several."},
            {"measure", measure_text, "text: string; style?: byway.TextStyle", "number; number",
             "The width and the height that a text would take."},
            {0}},
    .records = (const Record *const[]){&SHAPE_STYLE_RECORD, &TEXT_STYLE_RECORD, NULL},
};
