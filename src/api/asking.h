/* Asking a driver's callbacks: by a formula where there is one, and else in the interpreter. */
#pragma once

#include "api/state.h"

/* Makes the function of that definition the kind's callback. */
void asking_set(lua_State *lua, KindScript *kind, DriverQuestion question, const char *id);
void asking_free(lua_State *lua, KindScript *kind);
/* After something may have changed the vehicle's `me`. */
void asking_forget_driver(Scripts *scripts, const Vehicle *vehicle);
/* Reads its params now, so that other threads need not. */
void asking_meet_driver(Scripts *scripts, const Vehicle *vehicle);

static inline bool asking_can(const Scripts *scripts, const Vehicle *vehicle, DriverQuestion question) {
    return scripts->kinds.items[vehicle->trip.kind].callbacks[question].function >= 0;
}

/* The arguments are an offer's fields in the order of its record, or else the gap and the leader's speed. NaN if the
 * callback fails or there is none; yes and no are 1 and 0. */
double asking_ask(Scripts *scripts, const Vehicle *vehicle, DriverQuestion question, const double *arguments,
                  int count);
/* For TrafficRules. */
uint64_t asking_ready_for_threads(void *context);

int asking_list(lua_State *lua);
extern const Record COMPILATION_RECORD;
