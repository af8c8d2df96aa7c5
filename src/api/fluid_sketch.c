/* The part of byway.sketch that shows a fluid. */
#include "api/fluid_api.h"
#include "api/interface.h"

const Record FLUID_STYLE_RECORD = {
    "byway.FluidStyle", "For `sketch.fluid`. With no field, the first three dyes glow red, green and blue.",
    (const Field[]){{"field?", AS_ANYTHING, 0, "What to show.", .type = "integer|\"speed\"|\"pressure\"|\"curl\""},
                    {"steps?", AS_TABLE, 0, "A cell has the colour of the first that its value is below; 12 at most.",
                     .type = "{colour: string, below: number?}[]"},
                    {"scale?", AS_NUMBER, offsetof(FluidLook, scale), "Multiplies each value first.", 0, 1e30, NULL},
                    {"smooth?", AS_BOOLEAN, offsetof(FluidLook, smooth),
                     .about = "Each step's colour lies at its `below`, and they blend."},
                    {"wall?", AS_COLOUR, offsetof(FluidLook, wall), .about = "Of what is solid."},
                    {0}}};

static void steps_read(lua_State *lua, FluidLook *look) {
    if (lua_getfield(lua, 2, "steps") != LUA_TTABLE || lua_rawlen(lua, -1) == 0 ||
        lua_rawlen(lua, -1) > MOST_FLUID_SHADES)
        raise_error(lua, "a field needs from 1 to %d 'steps'", MOST_FLUID_SHADES);
    for (int count = (int)lua_rawlen(lua, -1); look->count < count; look->count++) {
        if (lua_rawgeti(lua, -1, look->count + 1) != LUA_TTABLE || lua_getfield(lua, -1, "colour") != LUA_TSTRING)
            raise_error(lua, "each step needs a 'colour'");
        look->colours[look->count] = colour_read(lua, "'colour'", lua_tostring(lua, -1));
        bool has_limit = lua_getfield(lua, -2, "below") == LUA_TNUMBER;
        look->limits[look->count] = has_limit ? lua_tonumber(lua, -1) : INFINITY;
        lua_pop(lua, 3);
    }
}

int sketch_fluid(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    FluidLook look = fluid_usual_look();
    record_read(lua, 2, &FLUID_STYLE_RECORD, &look);
    if (lua_istable(lua, 2) && lua_getfield(lua, 2, "field") != LUA_TNIL) {
        look.field = fluid_field_read(lua, -1, fluid_argument(lua, 1));
        if (look.field >= FIELD_U && (look.field < FIELD_SPEED || look.field > FIELD_CURL))
            raise_error(lua, "the fields that can be shown are a dye, speed, pressure and curl");
        steps_read(lua, &look);
    }
    const char *name = fluid_argument(lua, 1)->name;
    screen->fluid_looks[fluids_find(&scripts_of(lua)->world->fluids, name)] = look;
    return 0;
}
