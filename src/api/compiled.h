/* A driver's callback as a formula, for as long as all that it reads stays as it was translated. */
#pragma once

#include "api/budget.h"
#include "api/translation.h"

typedef struct Compiled {
    const Signature *signature;
    int function, objects;    /* registry references; the first is lent */
    Translation *translation; /* NULL until it is first wanted, and where there is an obstacle */
    char *obstacle;           /* the file and line that keep it in the interpreter, and why */
    int translations;
    int row_length;
    uint64_t checked_at; /* the budget's count of calls when its readings were last taken */
    ARRAY(double) rows;  /* by each vehicle's `script`: how the row stands, and then its params */
} Compiled;

enum { ROW_UNKNOWN, ROW_READY, ROW_UNFIT };

Compiled *compiled_create(const Signature *signature, int function);
void compiled_free(lua_State *lua, Compiled *compiled);
/* After something may have changed that vehicle's `me`. */
void compiled_forget_driver(Compiled *compiled, const Vehicle *vehicle);
/* Reads its params, if there is a formula. */
void compiled_meet_driver(Scripts *scripts, Compiled *compiled, const Vehicle *vehicle);
/* For one with a formula: whether what that has read outside `me` still fits it. */
bool compiled_is_current(Scripts *scripts, Compiled *compiled);
/* False if it runs in the interpreter, or must be translated again. */
bool compiled_check(Scripts *scripts, Compiled *compiled);
/* Brings the formula and the vehicle's row up to date, and then answers as compiled_params does. */
const double *compiled_refresh(Scripts *scripts, Compiled *compiled, const Vehicle *vehicle);

/* The inputs from FIRST_PARAM on, good until the next call; NULL if the interpreter must be asked. */
static inline const double *compiled_params(Scripts *scripts, Compiled *compiled, const Vehicle *vehicle) {
    if (!compiled)
        return NULL;
    int start = vehicle->script * compiled->row_length;
    bool is_ready = compiled->checked_at == scripts->budget->calls && start < compiled->rows.count &&
                    compiled->rows.items[start] == ROW_READY;
    return is_ready ? &compiled->rows.items[start + 1] : compiled_refresh(scripts, compiled, vehicle);
}

/* The number on top. A zero loses its sign, which in a formula may be vague. */
static inline double plain_answer(lua_State *lua) {
    return lua_tonumber(lua, -1) + 0.0;
}

/* trial_run.c. Raises an error unless formula and interpreter give the same bits on random inputs. */
void compiled_try_out(lua_State *lua, const Compiled *compiled, int me);
/* From asking.c. Pushes the arguments that follow `me`, and returns how many. */
int arguments_push(lua_State *lua, const Signature *signature, const double *arguments, int count);
