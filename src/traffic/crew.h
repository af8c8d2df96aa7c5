/* Sharing work on many vehicles among threads, with the same outcome for any number of them. */
#pragma once

#include "traffic/traffic.h"

/* Works on the items from `first` to before `end`. It changes nothing that the work on another item reads. */
typedef void (*Work)(const Traffic *traffic, int first, int end);

/* Start zeroed. */
typedef struct Crew {
    bool is_running;
    ARRAY(bool) are_undone; /* by share */
} Crew;

/* Cuts `count` items into shares of `size`. */
void crew_run(const Traffic *traffic, int count, int size, Work work);
/* For work that may ask drivers, and that may be done over again. Only compiled callbacks answer on other threads. */
void crew_ask(const Traffic *traffic, int count, int size, Work work);
/* Work within crew_ask calls this before it does what only one thread may. If it is true, the work must leave that
 * out, and its whole share is done again afterwards. */
bool crew_defers(const Traffic *traffic);
void crew_free(Crew *crew);
