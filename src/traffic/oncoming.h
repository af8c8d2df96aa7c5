/* What oncoming traffic has to say to a pass. */
#pragma once

#include "traffic/pass_plan.h"

/* Fills in what the offer says of it, and returns whom the pass must wait for; no wait if all could give way. */
Wait oncoming_review(const Traffic *traffic, const Vehicle *vehicle, const Pass *pass, PassOffer *offer);
