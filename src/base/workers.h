/* Threads that help their owner through the shares of a short job. Unlike in an OpenMP loop, the owner waits only for
 * shares that have been begun, so a helper that gets no processor on a busy machine holds nothing up. */
#pragma once

typedef struct Workers Workers;

/* `count` includes the owner. If the system has fewer threads to give, the owner does more. */
Workers *workers_create(int count);
void workers_free(Workers *workers);

/* Calls `job` once for each share, in no order, and returns when all are done. */
void workers_run(Workers *workers, int shares, void (*job)(void *context, int share), void *context);
