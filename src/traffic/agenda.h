/* In most steps most vehicles only drive. One pass over all of them lists those who have any other chore, and each
 * system then goes through its own list. The pass is shared among threads, so it also does what changes only the
 * vehicle. */
#pragma once

#include "traffic/fetching.h"

typedef enum {
    CHORE_REVOKE,      /* a turn that it holds has closed, and it could stop */
    CHORE_WEIGH_LANES, /* together with others */
    CHORE_CHOOSE_LANE, /* in turn: it gives up on a deadline, or is a rig or a narrow vehicle */
    CHORE_PASS,
    CHORE_CLAIM, /* or lay out legs */
    CHORE_STALL, /* it begins to be stalled, or ceases */
    CHORE_STOP,
    CHORE_RETHINK,
    CHORE_COUNT
} Chore;

typedef struct Agenda {
    ARRAY(uint8_t) marks; /* by the vehicle's slot: a bit for each chore */
    EntityArray lists[CHORE_COUNT];
    VehicleList vehicles; /* these two are for the system that is running */
    DoubleArray numbers;
} Agenda;

/* The system. */
void agenda_draw_up(void *context);
void agenda_free(Agenda *agenda);

/* Those on the chore's list who are still on the road. Good until the next call, or the end of the system. */
const VehicleList *agenda_vehicles(const Traffic *traffic, Chore chore);
/* A system may use the marks for itself, once they have been made into lists: it clears them, sets some to 1, and then
 * gets those vehicles. */
uint8_t *agenda_clear_marks(const Traffic *traffic);
const VehicleList *agenda_marked(const Traffic *traffic);

void agenda_attend(Traffic *traffic, const VehicleList *list, Fetch fetch,
                   void (*attend)(Traffic *traffic, Vehicle *vehicle));
