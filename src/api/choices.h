/* A driver's choices across the road: its lane, its file, and whether to pass. */
#pragma once

#include "api/state.h"

int define_lane_choice(lua_State *lua);
int define_passing(lua_State *lua);
extern const Record FILE_OFFER_RECORD, PASSING_RECORD, PASS_OFFER_RECORD;

/* For TrafficRules. */
double choice_judge_change(void *context, const Vehicle *vehicle, const ChangeOffer *offer);
double choice_rate_file(void *context, const Vehicle *vehicle, const FileOffer *offer);
bool choice_judge_pass(void *context, const Vehicle *vehicle, const PassOffer *offer);

/* From drivers.c. The first pushes the callback and `me`. The second calls it, with `me` among the count of arguments,
 * and gives NaN if it failed. The answer to a question is 1 or 0. */
void driver_call_begin(lua_State *lua, int callback, const Vehicle *vehicle);
double driver_call_finish(Scripts *scripts, int callback, int arguments, bool is_question);
