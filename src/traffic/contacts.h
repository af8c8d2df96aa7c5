/* Counts collisions from the bodies' rectangles alone, as a check on all that should prevent them. */
#pragma once

#include "base/table.h"
#include "traffic/traffic.h"

typedef struct Contacts {
    bool every_step; /* and not just once a second */
    Table pairs;     /* that have touched */
    ARRAY(struct Footprint) footprints;
    ARRAY(struct Footmark) marks;
    IntArray buckets;
    uint64_t last_pair[2]; /* their ids */
    double last_time;
} Contacts;

/* The system. */
void contacts_count(void *context);
/* By their ids. Each pair counts once. */
void contacts_note(Traffic *traffic, uint64_t first, uint64_t second);
void contacts_free(Contacts *contacts);
