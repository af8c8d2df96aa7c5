/* What the files behind byway.parking share, and what the rest of src/api needs of them. */
#pragma once

#include "api/physics_api.h"

static inline Parking *parking_of(lua_State *lua) {
    return scripts_of(lua)->world->parking;
}

/* parking_rules.c */
int define_parking(lua_State *lua);
/* Once for each world. */
void parking_attach(Scripts *scripts);
/* Lays out the spots, if that has not been done. Within a rule they stay as they are. */
Parking *open_parking(lua_State *lua);
extern const char *const BAY_STYLES[];

/* parking_api.c: nil for no bay. Returns 1. */
int bay_push(lua_State *lua, BayRef ref);

extern const Record PARKING_RULE_RECORD, PARKING_ROW_RECORD, PARKED_RECORD, REPARKED_RECORD;
extern const Module PARKING_MODULE;
