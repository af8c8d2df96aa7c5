/* Going through a junction side by side. Each keeps the offset that it had when it was granted, unless a narrower lane
 * ahead makes it move over. Where two can no longer be abreast, the earlier claim goes first. */
#pragma once

#include "traffic/stretch.h"

/* Fills in the stretch's shift, and the band and the body of each leg that it adds. */
void abreast_lay_out(Traffic *traffic, Stretch *stretch);
/* Who on its last lane must have a claim before it can; no wait for nobody. */
Wait abreast_queue_ahead(const Traffic *traffic, const Vehicle *vehicle);
/* Adds the orders between it and those beside it whom it would run into further on: its own as it asks, and theirs once
 * it is granted. */
void abreast_fall_in(Traffic *traffic, const Stretch *stretch, bool is_granted);
/* Whether a zone, given by the odometer of each, is only where two narrow vehicles from one lane turn away from each
 * other. */
bool abreast_part_ways(const Stretch *stretch, const Vehicle *other, Place zone, Place other_zone);
