/* How many threads a parallel loop takes. What it works out must never depend on that. */
#pragma once

int threads_processors(void);
int threads_in_use(void);
/* For loops begun from the calling thread. */
void threads_use(int count);
