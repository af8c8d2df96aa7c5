/* What scripts say of a road that they add, change or survey. */
#include "api/edits.h"

const Record ROAD_RECORD = {
    "byway.RoadOptions", "To `change`, an empty `through` makes a road straight, and an empty text takes one away.",
    (const Field[]){
        {"via?", AS_TABLE, 0, "A Bézier's control point `{x, y}`, or two, `{x1, y1, x2, y2}`.", .type = "number[]"},
        {"through?", AS_TABLE, 0, "Or corners, each `{x, y}`, which are rounded.", .type = "number[][]"},
        {"radius?", AS_NUMBER, offsetof(RoadDef, radius), "The least to round its bends to, where there is room.", 0,
         5000, NULL},
        {"profile?", AS_ANYTHING, 0, "An id, or a profile of its own.", .type = "string|byway.Profile"},
        {"speed?", AS_NUMBER, offsetof(RoadDef, speed_limit), "In place of the profile's.", 0.25, 100, NULL},
        {"rank?", AS_INTEGER, offsetof(RoadDef, rank), "In place of the profile's.", 0, 1000, NULL},
        {"level?", AS_INTEGER, offsetof(RoadDef, level), "Above 0 for a bridge, below for a tunnel.", -DEEPEST_LEVEL,
         DEEPEST_LEVEL, NULL},
        {"name?", AS_TEXT, offsetof(RoadDef, name), .about = ""},
        {"role?", AS_TEXT, offsetof(RoadDef, role), .about = "For junction rules; the stock ones know `roundabout`."},
        {"from_sign?", AS_TEXT, offsetof(RoadDef, signs[START]),
         .about = "For those arriving at `from`: the stock rules know `stop` and `give_way`."},
        {"to_sign?", AS_TEXT, offsetof(RoadDef, signs[END]), .about = "Likewise at `to`."},
        {"from_crossing?", AS_BOOLEAN, offsetof(RoadDef, crossings[START]),
         .about = "Paints a zebra crossing at `from`."},
        {"to_crossing?", AS_BOOLEAN, offsetof(RoadDef, crossings[END]), .about = "Likewise at `to`."},
        {0}}};

const Vec2 *points_read(lua_State *lua, int index, int *count) {
    index = lua_absindex(lua, index);
    *count = (int)lua_rawlen(lua, index);
    Vec2 *points = lua_newuserdatauv(lua, (size_t)*count * sizeof *points, 0);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(lua, index, i + 1);
        points[i] = point_read(lua, -1, "each corner");
        if (vec2_length(points[i]) > 2 * MAP_EXTENT)
            raise_error(lua, "a corner is over %g km from the origin", MAP_EXTENT / 1000);
        lua_pop(lua, 1);
    }
    return points;
}

int numbers_read(lua_State *lua, const char *complaint, int least, int most, double *numbers) {
    int count = (int)lua_rawlen(lua, -1);
    if (count != least && count != most)
        raise_error(lua, "%s", complaint);
    for (int i = 0; i < count; i++) {
        numbers[i] = lua_rawgeti(lua, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (!(fabs(numbers[i]) <= MAP_EXTENT))
            raise_error(lua, "%s", complaint);
        lua_pop(lua, 1);
    }
    return count;
}

static void controls_read(lua_State *lua, RoadDef *road) {
    double numbers[4] = {0};
    road->shape_count = numbers_read(lua, "'via' must be {x, y} or {x1, y1, x2, y2}", 2, 4, numbers) / 2;
    Vec2 *controls = lua_newuserdatauv(lua, 2 * sizeof *controls, 0);
    controls[0] = (Vec2){numbers[0], numbers[1]};
    controls[1] = (Vec2){numbers[2], numbers[3]};
    road->shape = controls;
}

static bool has_option(lua_State *lua, int index, const char *name) {
    return lua_istable(lua, index) && lua_getfield(lua, index, name) != LUA_TNIL;
}

void road_options_read(lua_State *lua, int index, RoadDef *road) {
    RoadDef before = *road;
    record_read(lua, index, &ROAD_RECORD, NULL);
    if (has_option(lua, index, "profile")) {
        profile_read(lua, lua_gettop(lua), road);
    } else if (!road->profile) {
        lua_pushstring(lua, default_id(lua, "profile"));
        profile_read(lua, lua_gettop(lua), road);
    }
    record_read(lua, index, &ROAD_RECORD, road);
    bool has_corners = has_option(lua, index, "through");
    if (has_corners)
        road->shape = points_read(lua, -1, &road->shape_count);
    bool has_controls = has_option(lua, index, "via");
    if (has_controls && has_corners)
        raise_error(lua, "a road takes 'via' or 'through', not both");
    if (has_controls)
        controls_read(lua, road);
    if (has_corners || has_controls)
        road->curved = has_controls;
    bool is_wider = before.profile && road->profile->half_width > before.profile->half_width;
    if (has_corners || has_controls || road->radius != before.radius ||
        (is_wider && road->exact && path_tightest_radius(road->exact) < profile_least_radius(road->profile)))
        road->exact = NULL;
}
