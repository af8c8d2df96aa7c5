/* Looks: the shapes of vehicles and signs, built from the parts that a script lists. */
#include "api/state.h"

#include "draw/shapes.h"

enum { MOST_PARTS = 512, MOST_POINTS = 256 };

#define USUAL_TRAILER_LOOK "semi_trailer"
#define FURTHEST_POINT 100.0 /* m from a look's origin */

typedef struct {
    double shadow;
} LookDef;

typedef struct {
    Colour colour, lit;
    double rounding, width, swings;
    const char *lamp;
    bool paint, steers, mirror;
} PartDef;

const Record LOOK_RECORD = {
    "byway.Look", "Seen from above: x is forward and y to the left, from the middle of a vehicle's rear axle.",
    (const Field[]){{"parts", AS_FUNCTION, 0, "Later parts cover earlier ones. A sign's size is all zeros.",
                     .type = "fun(size: byway.LookSize): byway.LookPart[]"},
                    {"colours?", AS_TABLE, 0, "For kinds that have none of their own.", .type = "string[]"},
                    {"shadow?", AS_NUMBER, offsetof(LookDef, shadow), "How far its shadow falls.", 0, 5, NULL},
                    {0}}};

const Record LOOK_SIZE_RECORD = {
    "byway.LookSize", "",
    (const Field[]){
        {"front", AS_NUMBER, 0, .about = "From the rear axle to the nose."},
        {"back", AS_NUMBER, 0, .about = "From the rear axle to the tail."},
        {"width", AS_NUMBER, 0, .about = "Of the body."},
        {"wheelbase", AS_NUMBER, 0, .about = "Between the axles, or from a trailer's to the hitch that draws it."},
        {"hitch?", AS_NUMBER, 0, .about = "The x of the hitch for the trailer behind, if there is one."},
        {0}}};

const Record LOOK_PART_RECORD = {
    "byway.LookPart", "It has a `box`, an `outline` or a `line`.",
    (const Field[]){
        {"box?", AS_TABLE, 0, "Two opposite corners.", .type = "number[][]"},
        {"outline?", AS_TABLE, 0, "The corners of a polygon.", .type = "number[][]"},
        {"line?", AS_TABLE, 0, "The points of a line with round ends.", .type = "number[][]"},
        {"width?", AS_NUMBER, offsetof(PartDef, width), "Of a line.", 0.001, 10, NULL},
        {"rounding?", AS_NUMBER, offsetof(PartDef, rounding), "Of the corners of a box or an outline.", 0, 10, NULL},
        {"colour?", AS_COLOUR, offsetof(PartDef, colour), .about = "White by default."},
        {"paint?", AS_BOOLEAN, offsetof(PartDef, paint), .about = "Its colour is multiplied by the vehicle's."},
        {"lamp?", AS_TEXT, offsetof(PartDef, lamp), "What lights it: a vehicle's doings, or a lane's aspects.",
         .type = "\"brake\"|\"left\"|\"right\"|\"open\"|\"closing\"|\"closed\""},
        {"lit?", AS_COLOUR, offsetof(PartDef, lit), .about = "A lamp's colour when it is on."},
        {"steers?", AS_BOOLEAN, offsetof(PartDef, steers),
         .about = "It turns about its middle, as a wheel there would."},
        {"swings?", AS_NUMBER, offsetof(PartDef, swings),
         "It turns about the hitch by this share of the angle of the trailer behind, as a pleat of a bellows does.", 0,
         1, NULL},
        {"mirror?", AS_BOOLEAN, offsetof(PartDef, mirror),
         .about = "It has a twin on the other side, for which the `left` and `right` lamps change places."},
        {0}}};

typedef enum { FORM_BOX, FORM_OUTLINE, FORM_LINE, FORM_COUNT } Form;

typedef struct {
    Form form;
    Vec2 points[MOST_POINTS];
    int count;
} Figure;

/* From the part on top. */
static void figure_read(lua_State *lua, Figure *figure) {
    static const char *const names[] = {"box", "outline", "line"};
    static const int fewest[] = {2, 3, 1};
    static const int most[] = {2, MOST_POINTS, MOST_POINTS};
    Form form = 0;
    for (; form < FORM_COUNT && lua_getfield(lua, -1, names[form]) == LUA_TNIL; form++)
        lua_pop(lua, 1);
    if (form == FORM_COUNT)
        raise_error(lua, "a part needs a 'box', an 'outline' or a 'line'");
    figure->form = form;
    figure->count = (int)lua_rawlen(lua, -1);
    if (figure->count < fewest[form] || figure->count > most[form])
        raise_error(lua, "'%s' must have from %d to %d points", names[form], fewest[form], most[form]);
    for (int i = 0; i < figure->count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        figure->points[i] = point_read(lua, -1, "each corner of a part");
        if (vec2_length(figure->points[i]) > FURTHEST_POINT)
            raise_error(lua, "a part must lie within %g m of its look's origin", FURTHEST_POINT);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static Box figure_bounds(const Figure *figure) {
    Box bounds = box_empty();
    for (int i = 0; i < figure->count; i++)
        bounds = box_include(bounds, figure->points[i]);
    return bounds;
}

static Vec2 towards(Vec2 corner, Vec2 neighbour, double distance) {
    return vec2_lerp(corner, neighbour, lesser(distance / vec2_distance(corner, neighbour), 0.5));
}

static void fill_rounded(Mesh *mesh, const Figure *figure, double rounding, Ink ink) {
    Vec2Array outline = {0};
    for (int i = 0; i < figure->count; i++) {
        Vec2 corner = figure->points[i];
        Vec2 start = towards(corner, figure->points[(i + figure->count - 1) % figure->count], rounding);
        Vec2 end = towards(corner, figure->points[(i + 1) % figure->count], rounding);
        quadratic_flatten((Quadratic){start, corner, end}, mesh_tolerance(mesh), &outline);
    }
    fill_polygon(mesh, outline.items, outline.count, ink);
    array_free(&outline);
}

static void add_part(ModelShape *shape, const PartDef *def, const Figure *figure, int channel, double hitch) {
    Box bounds = figure_bounds(figure);
    ModelRole role = def->lamp ? ROLE_LAMP : def->steers ? ROLE_WHEEL : def->paint ? ROLE_PAINT : ROLE_FIXED;
    ModelPart part = {role, channel, def->lit, box_centre(bounds)};
    if (def->swings > 0)
        part = (ModelPart){ROLE_PLEAT, .pivot = {hitch, def->swings}};
    Mesh *mesh = model_shape_part(shape, part);
    Ink ink = {def->colour, MATERIAL_FLAT};
    if (figure->form == FORM_BOX)
        fill_box(mesh, bounds, def->rounding, ink);
    else if (figure->form == FORM_OUTLINE)
        fill_rounded(mesh, figure, def->rounding, ink);
    else
        stroke_polyline(mesh, figure->points, figure->count,
                        (Stroke){.ink = ink, .width = def->width, .join = JOIN_ROUND, .cap = CAP_ROUND});
}

/* From the table on top. */
static void part_read(lua_State *lua, ModelShape *shape, double hitch) {
    static const char *const lamps[] = {"brake", "left", "right", "open", "closing", "closed", NULL};
    static const Colour WHITE = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    PartDef def = {.colour = WHITE, .lit = WHITE, .width = 0.05};
    Figure figure;
    if (!lua_istable(lua, -1))
        raise_error(lua, "each part must be a table");
    record_read(lua, -1, &LOOK_PART_RECORD, &def);
    figure_read(lua, &figure);
    if (def.swings > 0 && (def.lamp || def.steers || def.paint))
        raise_error(lua, "a part that swings cannot also steer, take paint or be a lamp");
    int lamp = def.lamp ? choice_read(lua, "'lamp'", def.lamp, lamps) : 0;
    add_part(shape, &def, &figure, lamp, hitch);
    if (!def.mirror)
        return;
    for (int i = 0; i < figure.count; i++)
        figure.points[i].y = -figure.points[i].y;
    add_part(shape, &def, &figure, lamp == LAMP_LEFT ? LAMP_RIGHT : lamp == LAMP_RIGHT ? LAMP_LEFT : lamp, hitch);
}

/* From the `colours` of the table at `index`, if it has any. */
static void paints_read(lua_State *lua, int index, Look *look) {
    int count = lua_getfield(lua, index, "colours") == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    for (int i = 1; i <= count; i++) {
        const char *text = lua_rawgeti(lua, -1, i) == LUA_TSTRING ? lua_tostring(lua, -1) : luaL_typename(lua, -1);
        Colour paint = colour_read(lua, "each of 'colours'", text);
        array_push(&look->paints, paint);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

/* What a look must fit. */
typedef struct {
    Body body;
    double wheelbase;
    double hitch; /* NAN with no trailer behind */
} Size;

static void shape_read(lua_State *lua, int definition, Size size, ModelShape *shape) {
    LookDef def = {0};
    record_read(lua, definition, &LOOK_RECORD, &def);
    shape->shadow_length = def.shadow;
    lua_getfield(lua, definition, "parts");
    lua_newtable(lua);
    set_number(lua, "front", size.body.front);
    set_number(lua, "back", size.body.back);
    set_number(lua, "width", size.body.width);
    set_number(lua, "wheelbase", size.wheelbase);
    if (!isnan(size.hitch))
        set_number(lua, "hitch", size.hitch);
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) > MOST_PARTS)
        raise_error(lua, "'parts' must return a list of up to %d parts", MOST_PARTS);
    for (int i = 1; i <= (int)lua_rawlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        part_read(lua, shape, isnan(size.hitch) ? 0 : size.hitch);
        lua_pop(lua, 1);
    }
}

typedef enum { WEARER_SIGN, WEARER_VEHICLE, WEARER_PROP, WEARER_WALKER } Wearer;

/* One look in the making. Its texts are kept here because an error leaves Lua's stack behind. */
typedef struct {
    Wearer wearer;
    const char *id; /* of a sign's look, or else of the kind that wears it */
    int variant;    /* as a sprite has it */
    Size size;
    const Look *puller; /* of a trailer */
    Look look;
    Error place;
} Fitting;

static const char *text_field(lua_State *lua, int index, const char *name) {
    return lua_istable(lua, index) && lua_getfield(lua, index, name) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
}

static const char *look_id(lua_State *lua, Fitting *fitting) {
    if (fitting->wearer == WEARER_SIGN)
        return fitting->id;
    static const char *const categories[] = {
        [WEARER_VEHICLE] = "vehicle", [WEARER_PROP] = "prop", [WEARER_WALKER] = "walker"};
    definition_push(lua, categories[fitting->wearer], fitting->id);
    int kind = lua_gettop(lua);
    const char *id = NULL;
    if (fitting->wearer == WEARER_VEHICLE && fitting->variant > 0) {
        if (lua_getfield(lua, kind, "trailers") == LUA_TTABLE && lua_rawgeti(lua, -1, fitting->variant))
            id = text_field(lua, -1, "look");
        return id ? id : USUAL_TRAILER_LOOK;
    }
    paints_read(lua, kind, &fitting->look);
    if (fitting->variant > 0)
        id = text_field(lua, kind, "fallen_look");
    id = id ? id : text_field(lua, kind, "look");
    return id ? id : default_id(lua, "look");
}

static int fit_look(lua_State *lua) {
    Fitting *fitting = lua_touserdata(lua, 1);
    definition_push(lua, "look", look_id(lua, fitting));
    int definition = lua_gettop(lua);
    lua_getfield(lua, definition, "parts");
    error_set(&fitting->place, "%s", function_place(lua, -1));
    if (fitting->look.paints.count == 0)
        paints_read(lua, definition, &fitting->look);
    shape_read(lua, definition, fitting->size, &fitting->look.shape);
    return 0;
}

/* A look that fails is reported, and its wearers are drawn as the boxes that they fill. */
static Look look_make(Scripts *scripts, Fitting fitting) {
    static const Colour GREY = {200, 200, 200, UINT8_MAX};
    Error error;
    fitting.look.body = fitting.size.body;
    if (!scripts_protect(scripts, fit_look, &fitting, &error)) {
        if (fitting.place.message[0] && !strstr(error.message, ".lua:"))
            error_prefix(&error, "%s", fitting.place.message);
        error_set(&fitting.place, "the look of '%s'", fitting.id);
        scripts_report(scripts, fitting.place.message, error.message);
        model_shape_free(&fitting.look.shape);
        fitting.look.shape = fitting.wearer == WEARER_SIGN ? (ModelShape){0} : look_plain_shape(fitting.size.body);
    }
    if (fitting.look.paints.count == 0 && fitting.puller)
        array_each(paint, &fitting.puller->paints)
            array_push(&fitting.look.paints, *paint);
    if (fitting.look.paints.count == 0)
        array_push(&fitting.look.paints, GREY);
    return fitting.look;
}

static LookArray vehicle_looks(Scripts *scripts, Kind kind) {
    Rig rig = {.unit = kind.traveller.body};
    if (kind.traveller.rig)
        rig = *map_rig(scripts->world->map, kind.traveller.rig);
    LookArray looks = {0};
    for (int part = 0; part <= rig.trailers.count; part++) {
        Fitting fitting = {WEARER_VEHICLE, kind.name, part, .size = {rig.unit, kind.wheelbase, NAN}};
        if (part > 0) {
            fitting.size = (Size){rig.trailers.items[part - 1].body, rig.trailers.items[part - 1].drawbar, NAN};
            fitting.puller = &array_last(&looks);
        }
        if (part < rig.trailers.count)
            fitting.size.hitch = rig.trailers.items[part].hitch;
        Look look = look_make(scripts, fitting);
        array_push(&looks, look);
    }
    return looks;
}

static LookArray prop_looks(Scripts *scripts, PropKind kind) {
    Size size = {{kind.length / 2, kind.length / 2, kind.width, 0}, 0, NAN};
    LookArray looks = {0};
    for (int fallen = 0; fallen <= isfinite(kind.toppling); fallen++)
        array_push(&looks, look_make(scripts, (Fitting){WEARER_PROP, kind.name, fallen, .size = size}));
    return looks;
}

static LookArray walker_looks(Scripts *scripts, WalkerKind kind) {
    LookArray looks = {0};
    array_push(&looks, look_make(scripts, (Fitting){WEARER_WALKER, kind.name, .size = {WALKER_BODY, 0, NAN}}));
    return looks;
}

static int read_palette(lua_State *lua) {
    *(Palette *)lua_touserdata(lua, 1) =
        (Palette){.ground = surface_read(lua, "ground"),
                  .shadow = surface_read(lua, "shadow"),
                  .parapet = surface_read(lua, "parapet"),
                  .tunnel = surface_read(lua, "tunnel"),
                  .cover = {surface_read(lua, "scrub"), surface_read(lua, "earth"), surface_read(lua, "water")}};
    return 0;
}

static bool sign_is_used(const Map *map, int sign) {
    ecs_each(Junction, junction, map->junctions)
        array_each(mark, &junction->marks)
            if (mark->sign == sign)
                return true;
    return false;
}

Looks scripts_make_looks(Scripts *scripts) {
    Looks looks = {0};
    Error error;
    if (!scripts_protect(scripts, read_palette, &looks.palette, &error))
        scripts_report(scripts, "the palette", error.message);
    const World *world = scripts->world;
    for (int index = 0; index < world->traffic->kinds.count; index++)
        array_push(&looks.kinds, vehicle_looks(scripts, world->traffic->kinds.items[index]));
    for (int index = 0; index < world->physics->prop_kinds.count; index++)
        array_push(&looks.props, prop_looks(scripts, world->physics->prop_kinds.items[index]));
    for (int index = 0; index < world->walking->kinds.count; index++)
        array_push(&looks.walkers, walker_looks(scripts, world->walking->kinds.items[index]));
    for (int sign = 1; sign <= scripts->names.count; sign++) {
        Fitting fitting = {WEARER_SIGN, scripts_number_name(scripts, sign), .size.hitch = NAN};
        array_push(&looks.signs, sign_is_used(world->map, sign) ? look_make(scripts, fitting) : (Look){0});
    }
    return looks;
}

int scripts_looks_revision(const Scripts *scripts) {
    const World *world = scripts->world;
    return scripts->revision + scripts->names.count + world->traffic->kinds.count + world->physics->prop_kinds.count +
           world->walking->kinds.count + world->map->revision;
}

int define_look(lua_State *lua) {
    definition_store(lua, "look", &LOOK_RECORD, NULL);
    return 0;
}
