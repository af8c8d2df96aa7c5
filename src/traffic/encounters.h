/* Whom a vehicle would meet on a stretch that it asks for. An encounter gathers the zones and shared tracks of one
 * meeting with one other holder, so that one answer to "who goes first" covers them all. */
#pragma once

#include "traffic/stretch.h"

typedef enum { PRIORITY_NONE, PRIORITY_MINE, PRIORITY_THEIRS } Priority;

typedef struct {
    Vehicle *other;
    double from, to, other_from, other_to; /* round all its parts */
    double other_through;                  /* the other must get this far to be out of every zone */
    double own_through;                    /* and the asker this far */
    Priority priority;
    Order decisive; /* the zone that gave the priority, or else the first */
    double gap;     /* s, of that zone's junction */
    bool has_zone;
    bool can_lead;  /* the other could give way in comfort */
    bool is_behind; /* the asker stands between the other and the zone, so the other cannot go first */
    bool leads;     /* the answer: the asker goes first */
} Encounter;

/* One zone of an encounter, as an order for either answer. */
typedef struct {
    int encounter;
    Order following, leading;
    Priority priority;
    double gap;
    bool can_lead;
    bool is_queue; /* the other is ahead on a retired track or its replacement, and may stand there */
} Conflict;

/* The other is yet to come onto the track of one of the stretch's legs. */
typedef struct {
    int encounter;
    int leg;
    int slot;
} Sharing;

/* Filled afresh for each request; it is kept only for its memory. */
typedef struct Encounters {
    ARRAY(Encounter) list;
    ARRAY(Conflict) conflicts;
    ARRAY(Sharing) sharings;
    IntArray slots; /* by leg: where the asker would stand among the holders */
    ARRAY(struct Need) needs;
} Encounters;

void encounters_find(Traffic *traffic, const Stretch *stretch);
/* Fills in the slots from the answers. False when those contradict the order of some track's queue. */
bool encounters_place(Traffic *traffic, const Stretch *stretch);
void encounters_free(Encounters *encounters);

/* Who goes first in a zone between two tracks. When each yields to the other, as on a ring, the one that has come less
 * far does. */
Priority zone_priority(Map *map, const Track *track, const Zone *zone);
