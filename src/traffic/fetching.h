/* From a vehicle to its queue or its places is a chain of reads, and in a large town each misses the cache. So while a
 * system works down a list of vehicles, it has each link fetched for those further down, and the misses overlap. */
#pragma once

#include "traffic/traffic.h"

/* A fetch has no effect that the compiler can see, so it drops any function that does nothing else. */
#define KEEP_FETCHES() __asm__ volatile("")

typedef ARRAY(Vehicle *) VehicleList;

typedef enum {
    FETCH_NOTHING,
    FETCH_LEADER, /* what is needed to look ahead */
    FETCH_LANES,  /* to weigh a lane change */
    FETCH_CLAIM,
    FETCH_PASSAGE, /* to leave a leg */
    FETCH_SHIFT,   /* to move sideways */
    FETCH_POSE
} Fetch;

/* Call it before the work on each of `count` vehicles, in order. */
void fetch_ahead(const Traffic *traffic, Fetch fetch, Vehicle *const *vehicles, int count, int index);

/* Likewise, for the agenda. */
void fetch_for_chores(const Traffic *traffic, Vehicle *const *vehicles, int count, int index);

enum { TURN_LINKS = 3 };

/* For counting who is heading for those turns, given by track id: call it with each link in order. */
void fetch_turns(const Traffic *traffic, const int *turns, int count, int link);

static inline void fetch_lines(const void *start, size_t from, size_t to) {
#pragma GCC unroll 16
    for (size_t offset = from; offset < to; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}
