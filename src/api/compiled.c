#include "api/compiled.h"
#include "api/me_tables.h"
#include "traffic/crew.h"

enum { MOST_TRANSLATIONS = 16 };

Compiled *compiled_create(const Signature *signature, int function) {
    Compiled *compiled = NEW(Compiled);
    *compiled = (Compiled){signature, function, .objects = LUA_NOREF};
    return compiled;
}

static void drop_translation(lua_State *lua, Compiled *compiled) {
    luaL_unref(lua, LUA_REGISTRYINDEX, compiled->objects);
    compiled->objects = LUA_NOREF;
    free(compiled->translation);
    compiled->translation = NULL;
    array_clear(&compiled->rows);
}

void compiled_free(lua_State *lua, Compiled *compiled) {
    if (!compiled)
        return;
    drop_translation(lua, compiled);
    array_free(&compiled->rows);
    free(compiled->obstacle);
    free(compiled);
}

static int translate_and_try(lua_State *lua) {
    enum { COMPILED = 1, ME, FUNCTION, OBJECTS };
    Compiled *compiled = lua_touserdata(lua, COMPILED);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->function);
    if (++compiled->translations > MOST_TRANSLATIONS)
        return luaL_error(lua, "%s reads functions or tables that keep changing", function_place(lua, FUNCTION));
    lua_newtable(lua);
    lua_pushvalue(lua, OBJECTS);
    compiled->objects = luaL_ref(lua, LUA_REGISTRYINDEX);
    translate(lua, compiled->signature, FUNCTION, ME, OBJECTS, compiled->translation);
    compiled->row_length = 1 + compiled->translation->param_count;
    compiled_try_out(lua, compiled, ME);
    return 0;
}

/* The types of this vehicle's params are taken for those of its whole kind. */
static void compile(Scripts *scripts, Compiled *compiled, const Vehicle *sample) {
    lua_State *lua = scripts->lua;
    drop_translation(lua, compiled);
    compiled->translation = NEW(Translation);
    budget_enter_driver(scripts->budget);
    lua_pushcfunction(lua, translate_and_try);
    lua_pushlightuserdata(lua, compiled);
    me_push(lua, sample);
    if (lua_pcall(lua, 2, 0, 0) == LUA_OK)
        return;
    compiled->obstacle = memory_copy_text(lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "it raised an error");
    lua_pop(lua, 1);
    drop_translation(lua, compiled);
}

static bool take_readings(lua_State *lua, const Compiled *compiled) {
    Translation *translation = compiled->translation;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->objects);
    int objects = lua_gettop(lua);
    bool holds = true;
    for (int i = 0; i < translation->reading_count && holds; i++) {
        const Reading *reading = &translation->readings[i];
        double number;
        reading_push(lua, reading, objects, 0);
        holds = reading_accepts(lua, reading, objects, &number);
        if (reading->found.type == SYMBOL_NUMBER || reading->found.type == SYMBOL_BOOLEAN)
            formula_set(&translation->formula, reading->found.value, number);
    }
    lua_pop(lua, 1);
    return holds;
}

static void fill_row(lua_State *lua, const Compiled *compiled, const Vehicle *vehicle, double *row) {
    const Translation *translation = compiled->translation;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled->objects);
    me_peek(lua, vehicle);
    int me = lua_gettop(lua);
    bool fits = true;
    for (int i = 0; i < translation->param_count && fits; i++) {
        reading_push(lua, &translation->params[i], me - 1, me);
        fits = reading_accepts(lua, &translation->params[i], me - 1, &row[1 + i]);
    }
    row[0] = fits ? ROW_READY : ROW_UNFIT;
    lua_pop(lua, 2);
}

static int row_start(const Compiled *compiled, const Vehicle *vehicle) {
    return vehicle->script * compiled->row_length;
}

void compiled_forget_driver(Compiled *compiled, const Vehicle *vehicle) {
    if (compiled && compiled->translation && row_start(compiled, vehicle) < compiled->rows.count)
        compiled->rows.items[row_start(compiled, vehicle)] = ROW_UNKNOWN;
}

static const double *filled_row(lua_State *lua, Compiled *compiled, const Vehicle *vehicle) {
    int start = row_start(compiled, vehicle);
    while (compiled->rows.count < start + compiled->row_length)
        array_push(&compiled->rows, ROW_UNKNOWN);
    double *row = &compiled->rows.items[start];
    if (row[0] == ROW_UNKNOWN)
        fill_row(lua, compiled, vehicle, row);
    return row;
}

void compiled_meet_driver(Scripts *scripts, Compiled *compiled, const Vehicle *vehicle) {
    if (compiled && compiled->translation)
        filled_row(scripts->lua, compiled, vehicle);
}

bool compiled_is_current(Scripts *scripts, Compiled *compiled) {
    if (compiled->checked_at == scripts->budget->calls)
        return true;
    if (crew_defers(scripts->world->traffic) || !take_readings(scripts->lua, compiled))
        return false;
    compiled->checked_at = scripts->budget->calls;
    return true;
}

bool compiled_check(Scripts *scripts, Compiled *compiled) {
    return !compiled || (compiled->translation ? compiled_is_current(scripts, compiled) : !compiled->obstacle);
}

/* A thread that met a driver whose params were yet to be read would have to leave its whole share. */
static void meet_all_of_kind(Scripts *scripts, Compiled *compiled, int kind) {
    ecs_each(Vehicle, vehicle, scripts->world->traffic->vehicles)
        if (vehicle->trip.kind == kind && vehicle->legs.count > 0)
            compiled_meet_driver(scripts, compiled, vehicle);
}

const double *compiled_refresh(Scripts *scripts, Compiled *compiled, const Vehicle *vehicle) {
    if (compiled->obstacle || crew_defers(scripts->world->traffic))
        return NULL;
    if (!compiled->translation || !compiled_is_current(scripts, compiled)) {
        compile(scripts, compiled, vehicle);
        meet_all_of_kind(scripts, compiled, vehicle->trip.kind);
    }
    compiled->checked_at = scripts->budget->calls;
    if (!compiled->translation)
        return NULL;
    const double *row = filled_row(scripts->lua, compiled, vehicle);
    return row[0] == ROW_READY ? row + 1 : NULL;
}
