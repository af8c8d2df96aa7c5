/* Parallel loops. What one works out must never depend on how many threads it takes. */
#pragma once

int threads_processors(void);
/* These two are for loops begun from the calling thread, which has one at first. Going back to one ends its helpers. */
int threads_in_use(void);
void threads_use(int count);

/* Calls `job` once for each share, in no order, and returns when all are done. A job begins no loop of its own. */
void threads_run(int shares, void (*job)(void *context, int share), void *context);
/* Likewise, for so many even shares of `count` items. Each is from `first` to before `end`. */
void threads_split(int count, int shares, void (*work)(void *context, int first, int end), void *context);
