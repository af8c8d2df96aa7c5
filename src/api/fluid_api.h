/* What the files that bind fluids share. */
#pragma once

#include "api/state.h"

extern const Module FLUID_MODULE;

/* The one that is named at `index`. */
Fluid *fluid_argument(lua_State *lua, int index);
/* From a dye's number or a field's name at `index`. */
FluidField fluid_field_read(lua_State *lua, int index, const Fluid *fluid);

#define FLUID_FIELD_TYPE "integer|\"u\"|\"v\"|\"speed\"|\"pressure\"|\"curl\"|\"divergence\"|\"solid\""

/* fluid_params.c */
/* Changes those that the table at `index` has. */
void fluid_params_read(lua_State *lua, int index, FluidParams *params);
void fluid_params_push(lua_State *lua, const FluidParams *params);
FluidSplat fluid_splat_read(lua_State *lua, int index, const Fluid *fluid);
void fluid_splat_push(lua_State *lua, const FluidSplat *splat, const Fluid *fluid);
/* The number at `index`, as an amount of dye. */
double fluid_amount_read(lua_State *lua, int index);
extern const Record FLUID_PARAMS_RECORD, FLUID_SPLAT_RECORD;

/* fluid_sketch.c */
int sketch_fluid(lua_State *lua);
extern const Record FLUID_STYLE_RECORD;
