#include "api/asking.h"

#include "api/budget.h"
#include "api/choices.h"
#include "api/compiled.h"
#include "api/errors.h"
#include "api/me_tables.h"
#include "traffic/crew.h"

#include <string.h>

static const Signature SIGNATURES[QUESTION_COUNT] = {
    [QUESTION_ACCELERATE] = {"driver", "accelerate", NULL, false},
    [QUESTION_CHANGE] = {"lane_choice", "change", &OFFER_RECORD, false},
    [QUESTION_PLACE] = {"lane_choice", "place", &FILE_OFFER_RECORD, false},
    [QUESTION_PASS] = {"passing", "decide", &PASS_OFFER_RECORD, true}};

static DriverCallback *callback_of(const Scripts *scripts, const Vehicle *vehicle, DriverQuestion question) {
    return &scripts->kinds.items[vehicle->trip.kind].callbacks[question];
}

static void drop_callback(lua_State *lua, DriverCallback *callback) {
    compiled_free(lua, callback->compiled);
    luaL_unref(lua, LUA_REGISTRYINDEX, callback->function);
    *callback = (DriverCallback){.function = LUA_NOREF};
}

void asking_set(lua_State *lua, KindScript *kind, DriverQuestion question, const char *id) {
    const Signature *signature = &SIGNATURES[question];
    DriverCallback *callback = &kind->callbacks[question];
    definition_push(lua, signature->category, id);
    lua_getfield(lua, -1, signature->name);
    drop_callback(lua, callback);
    callback->function = luaL_ref(lua, LUA_REGISTRYINDEX);
    if (callback->function >= 0 && !scripts_of(lua)->def.interprets)
        callback->compiled = compiled_create(signature, callback->function);
    lua_pop(lua, 1);
}

void asking_free(lua_State *lua, KindScript *kind) {
    for (DriverQuestion question = 0; question < QUESTION_COUNT; question++)
        drop_callback(lua, &kind->callbacks[question]);
}

void asking_forget_driver(Scripts *scripts, const Vehicle *vehicle) {
    array_each(kind, &scripts->kinds)
        for (DriverQuestion question = 0; question < QUESTION_COUNT; question++)
            compiled_forget_driver(kind->callbacks[question].compiled, vehicle);
}

void asking_meet_driver(Scripts *scripts, const Vehicle *vehicle) {
    for (DriverQuestion question = 0; question < QUESTION_COUNT; question++)
        compiled_meet_driver(scripts, callback_of(scripts, vehicle, question)->compiled, vehicle);
}

uint64_t asking_ready_for_threads(void *context) {
    Scripts *scripts = context;
    bool is_ready = !scripts->def.interprets;
    array_each(kind, &scripts->kinds)
        is_ready = is_ready && compiled_check(scripts, kind->callbacks[QUESTION_ACCELERATE].compiled) &&
                   compiled_check(scripts, kind->callbacks[QUESTION_CHANGE].compiled);
    return is_ready ? 1 + scripts->budget->calls : 0;
}

int arguments_push(lua_State *lua, const Signature *signature, const double *arguments, int count) {
    if (!signature->offer) {
        lua_pushnumber(lua, arguments[0]);
        lua_pushnumber(lua, arguments[1]);
        return 2;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scripts_of(lua)->offer);
    const Field *field = signature->offer->fields;
    for (int i = 0; i < count; i++, field++)
        if (field->storage == AS_BOOLEAN)
            set_boolean(lua, field->name, arguments[i] != 0);
        else if (field->storage == AS_INTEGER)
            set_integer(lua, field->name, (lua_Integer)arguments[i]);
        else
            set_number(lua, field->name, arguments[i]);
    return 1;
}

/* Its arguments are what the callback raised or returned, the callback, and whether it raised. */
static int describe_failure(lua_State *lua) {
    const char *place = function_place(lua, 2);
    if (lua_toboolean(lua, 3)) {
        const char *message = luaL_tolstring(lua, 1, NULL);
        if (!strstr(message, ".lua:"))
            lua_pushfstring(lua, "%s: %s", place, message);
        return 1;
    }
    const char *found = lua_type(lua, 1) == LUA_TNUMBER ? "NaN" : luaL_typename(lua, 1);
    lua_pushfstring(lua, "%s: this function must return a number, not %s", place, found);
    return 1;
}

/* Every kind that shares the callback loses it, so that its error is told once. */
static void switch_off(Scripts *scripts, int reference, bool raised) {
    lua_State *lua = scripts->lua;
    lua_pushcfunction(lua, describe_failure);
    lua_insert(lua, -2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    lua_pushboolean(lua, raised);
    lua_pcall(lua, 3, 1, 0);
    scripts_report(scripts, "this function", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "a driver failed");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    array_each(kind, &scripts->kinds)
        for (DriverQuestion question = 0; question < QUESTION_COUNT; question++) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, kind->callbacks[question].function);
            if (lua_rawequal(lua, -1, -2))
                drop_callback(lua, &kind->callbacks[question]);
            lua_pop(lua, 1);
        }
    lua_pop(lua, 2);
}

static double interpret(Scripts *scripts, const Vehicle *vehicle, DriverQuestion question, const double *arguments,
                        int count) {
    lua_State *lua = scripts->lua;
    int function = callback_of(scripts, vehicle, question)->function;
    budget_enter_driver(scripts->budget);
    lua_pushcfunction(lua, errors_describe);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    me_push(lua, vehicle);
    me_set_speeds(lua, vehicle);
    int pushed = 1 + arguments_push(lua, &SIGNATURES[question], arguments, count);
    bool raised = lua_pcall(lua, pushed, 1, -pushed - 2) != LUA_OK;
    double result = !raised && lua_type(lua, -1) == LUA_TNUMBER ? plain_answer(lua) : NAN;
    if (!raised && SIGNATURES[question].is_question)
        result = lua_toboolean(lua, -1);
    if (isnan(result))
        switch_off(scripts, function, raised);
    lua_pop(lua, isnan(result) ? 1 : 2);
    return result;
}

static double run_one(const Compiled *compiled, const Vehicle *vehicle, const double *params, const double *arguments,
                      int count) {
    double values[FORMULA_VALUES];
    values[INPUT_SPEED] = vehicle->speed;
    values[INPUT_DESIRED_SPEED] = vehicle->desired_speed;
    memcpy(values + FIRST_ARGUMENT, arguments, (size_t)count * sizeof(double));
    memcpy(values + FIRST_PARAM, params, (size_t)compiled->translation->param_count * sizeof(double));
    return formula_run(&compiled->translation->formula, values);
}

double asking_ask(Scripts *scripts, const Vehicle *vehicle, DriverQuestion question, const double *arguments,
                  int count) {
    Compiled *compiled = callback_of(scripts, vehicle, question)->compiled;
    const double *params = compiled_params(scripts, compiled, vehicle);
    double answer = params ? run_one(compiled, vehicle, params, arguments, count) : NAN;
    if (!isnan(answer) || !asking_can(scripts, vehicle, question) || crew_defers(scripts->world->traffic))
        return answer;
    answer = interpret(scripts, vehicle, question, arguments, count);
    if (params && !isnan(answer))
        return answer; /* what has a formula is pure, so it has changed nothing */
    scripts->budget->calls++;
    for (DriverQuestion other = 0; other < QUESTION_COUNT; other++)
        compiled_forget_driver(callback_of(scripts, vehicle, other)->compiled, vehicle);
    return answer;
}

bool scripts_compilation(const Scripts *scripts, int index, Compilation *report) {
    for (int kind = 0; kind < scripts->kinds.count; kind++)
        for (DriverQuestion question = 0; question < QUESTION_COUNT; question++) {
            const Compiled *compiled = scripts->kinds.items[kind].callbacks[question].compiled;
            if (!compiled || compiled->translations == 0 || index-- > 0)
                continue;
            *report = (Compilation){scripts->world->traffic->kinds.items[kind].name, SIGNATURES[question].name,
                                    compiled->obstacle};
            return true;
        }
    return false;
}

const Record COMPILATION_RECORD = {
    "byway.Compilation", "A pure callback is compiled, and any other runs in the interpreter.",
    (const Field[]){{"kind", AS_TEXT, .about = "Of vehicle."},
                    {"callback", AS_TEXT, .about = "`accelerate`, `change`, `place` or `decide`."},
                    {"obstacle?", AS_TEXT, .about = "The file and line that keep it in the interpreter, and why."},
                    {0}}};

int asking_list(lua_State *lua) {
    Compilation report;
    lua_newtable(lua);
    for (int i = 0; scripts_compilation(scripts_of(lua), i, &report); i++) {
        lua_newtable(lua);
        set_text(lua, "kind", report.kind);
        set_text(lua, "callback", report.callback);
        set_text(lua, "obstacle", report.obstacle);
        append_to_list(lua);
    }
    return 1;
}
