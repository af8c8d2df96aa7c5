#include "base/workers.h"

#include "base/array.h"
#include "base/clock.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* For so long an idle helper looks for more before it sleeps. That spans the gaps within a step, for waking is slow. */
#define WAKEFUL_SECONDS 5e-3

/* The owner takes shares from the front and the helpers from the back, so each tends to meet the same data again. */
typedef struct {
    int32_t first, end;
} Untaken;

struct Workers {
    _Atomic Untaken untaken;
    atomic_int unfinished;
    void (*job)(void *context, int share);
    void *context;
    ARRAY(pthread_t) helpers;
    atomic_int sleepers;
    atomic_bool is_closing;
    pthread_mutex_t lock;
    pthread_cond_t alarm;
};

/* False when none is left. */
static bool do_share(Workers *workers, bool is_owner) {
    Untaken untaken = workers->untaken;
    do {
        if (untaken.first == untaken.end)
            return false;
    } while (!atomic_compare_exchange_weak(&workers->untaken, &untaken,
                                           ((Untaken){untaken.first + is_owner, untaken.end - !is_owner})));
    workers->job(workers->context, is_owner ? untaken.first : untaken.end - 1);
    workers->unfinished--;
    return true;
}

static bool is_wanted(Workers *workers) {
    Untaken untaken = workers->untaken;
    return untaken.first < untaken.end || workers->is_closing;
}

static void wait_until_wanted(Workers *workers) {
    double bedtime = clock_seconds() + WAKEFUL_SECONDS;
    while (clock_seconds() < bedtime) {
        if (is_wanted(workers))
            return;
        sched_yield();
    }
    pthread_mutex_lock(&workers->lock);
    workers->sleepers++;
    while (!is_wanted(workers))
        pthread_cond_wait(&workers->alarm, &workers->lock);
    workers->sleepers--;
    pthread_mutex_unlock(&workers->lock);
}

static void wake_helpers(Workers *workers) {
    if (workers->sleepers == 0)
        return;
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->alarm);
    pthread_mutex_unlock(&workers->lock);
}

static void *help(void *context) {
    Workers *workers = context;
    while (!workers->is_closing)
        if (!do_share(workers, false))
            wait_until_wanted(workers);
    return NULL;
}

/* Helpers are started with every signal blocked, which leaves those to the owner. */
Workers *workers_create(int count) {
    Workers *workers = NEW(Workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->alarm, NULL);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t helper;
    while (workers->helpers.count < count - 1 && pthread_create(&helper, NULL, help, workers) == 0)
        array_push(&workers->helpers, helper);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return workers;
}

void workers_free(Workers *workers) {
    if (!workers)
        return;
    workers->is_closing = true;
    wake_helpers(workers);
    array_each(helper, &workers->helpers)
        pthread_join(*helper, NULL);
    pthread_cond_destroy(&workers->alarm);
    pthread_mutex_destroy(&workers->lock);
    array_free(&workers->helpers);
    free(workers);
}

void workers_run(Workers *workers, int shares, void (*job)(void *context, int share), void *context) {
    workers->job = job;
    workers->context = context;
    workers->unfinished = shares;
    workers->untaken = (Untaken){0, shares};
    wake_helpers(workers);
    while (workers->unfinished > 0)
        if (!do_share(workers, true))
            sched_yield();
}
