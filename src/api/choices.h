/* A driver's choices across the road: its lane, its file, and whether to pass. */
#pragma once

#include "api/state.h"

int define_lane_choice(lua_State *lua);
int define_passing(lua_State *lua);
extern const Record FILE_OFFER_RECORD, PASSING_RECORD, PASS_OFFER_RECORD;

/* For TrafficRules. Each hands over the offer's fields in the order of its record. */
void choice_judge_changes(void *context, ChangeOffers *offers);
double choice_rate_file(void *context, const Vehicle *vehicle, const FileOffer *offer);
bool choice_judge_pass(void *context, const Vehicle *vehicle, const PassOffer *offer);
