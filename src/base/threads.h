/* How many threads a `#pragma omp parallel` takes. What a loop works out must never depend on that. */
#pragma once

int threads_processors(void);
int threads_in_use(void);
/* From 0, within such a loop. */
int threads_own_number(void);
/* For loops begun from the calling thread. */
void threads_use(int count);
