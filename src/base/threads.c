#include "base/threads.h"

#include "base/workers.h"

#include <sched.h>
#include <stdint.h>
#include <unistd.h>

static _Thread_local int in_use = 1;
static _Thread_local Workers *workers; /* NULL until a loop needs them */

int threads_processors(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

int threads_in_use(void) {
    return in_use;
}

void threads_use(int count) {
    if (count == in_use)
        return;
    workers_free(workers);
    workers = NULL;
    in_use = count;
}

void threads_run(int shares, void (*job)(void *context, int share), void *context) {
    if (in_use == 1 || shares == 1) {
        for (int share = 0; share < shares; share++)
            job(context, share);
        return;
    }
    if (!workers)
        workers = workers_create(in_use);
    workers_run(workers, shares, job, context);
}

typedef struct {
    int64_t count, shares;
    void (*work)(void *context, int first, int end);
    void *context;
} Split;

static void work_on_share(void *context, int share) {
    const Split *split = context;
    int first = (int)(split->count * share / split->shares);
    int end = (int)(split->count * (share + 1) / split->shares);
    split->work(split->context, first, end);
}

void threads_split(int count, int shares, void (*work)(void *context, int first, int end), void *context) {
    threads_run(shares, work_on_share, &(Split){count, shares, work, context});
}
