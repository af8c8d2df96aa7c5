#include "base/relay.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

typedef enum { RELAY_DONE, RELAY_HALTED, RELAY_RUNNING, RELAY_CLOSING } RelayState;

struct Relay {
    pthread_t thread;
    bool has_thread;
    int threads; /* for the parallel loops of its jobs */
    void (*job)(void *context);
    void *context;
    atomic_bool is_wanted;
    pthread_mutex_t lock; /* over the state */
    pthread_cond_t changed;
    RelayState state;
};

static void change_state(Relay *relay, RelayState state) {
    pthread_mutex_lock(&relay->lock);
    relay->state = state;
    pthread_mutex_unlock(&relay->lock);
    pthread_cond_broadcast(&relay->changed);
}

/* False when it is to close. */
static bool wait_for_turn(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    while (relay->state < RELAY_RUNNING)
        pthread_cond_wait(&relay->changed, &relay->lock);
    bool is_running = relay->state == RELAY_RUNNING;
    pthread_mutex_unlock(&relay->lock);
    return is_running;
}

static void *run_jobs(void *context) {
    Relay *relay = context;
    threads_use(relay->threads);
    while (wait_for_turn(relay)) {
        relay->job(relay->context);
        change_state(relay, RELAY_DONE);
    }
    threads_use(1);
    return NULL;
}

Relay *relay_create(int threads) {
    Relay *relay = NEW(Relay);
    relay->threads = threads;
    pthread_mutex_init(&relay->lock, NULL);
    pthread_cond_init(&relay->changed, NULL);
    relay->has_thread = pthread_create(&relay->thread, NULL, run_jobs, relay) == 0;
    return relay;
}

void relay_free(Relay *relay) {
    change_state(relay, RELAY_CLOSING);
    if (relay->has_thread)
        pthread_join(relay->thread, NULL);
    pthread_cond_destroy(&relay->changed);
    pthread_mutex_destroy(&relay->lock);
    free(relay);
}

void relay_begin(Relay *relay, void (*job)(void *context), void *context) {
    relay->job = job;
    relay->context = context;
    atomic_store(&relay->is_wanted, false);
    if (relay->has_thread)
        change_state(relay, RELAY_HALTED);
    else
        job(context);
}

static void resume_wanting(Relay *relay, bool is_wanted) {
    pthread_mutex_lock(&relay->lock);
    atomic_store(&relay->is_wanted, is_wanted);
    relay->state = relay->state == RELAY_HALTED ? RELAY_RUNNING : relay->state;
    pthread_mutex_unlock(&relay->lock);
    pthread_cond_broadcast(&relay->changed);
}

void relay_resume(Relay *relay) {
    resume_wanting(relay, false);
}

static RelayState wait_while_running(Relay *relay, double deadline) {
    pthread_mutex_lock(&relay->lock);
    while (relay->state == RELAY_RUNNING && clock_seconds() < deadline) {
        struct timespec until = clock_moment(isinf(deadline) ? 0 : deadline);
        if (isinf(deadline))
            pthread_cond_wait(&relay->changed, &relay->lock);
        else
            pthread_cond_clockwait(&relay->changed, &relay->lock, CLOCK_MONOTONIC, &until);
    }
    RelayState state = relay->state;
    pthread_mutex_unlock(&relay->lock);
    return state;
}

bool relay_run(Relay *relay, double deadline) {
    resume_wanting(relay, clock_seconds() >= deadline);
    wait_while_running(relay, deadline);
    return relay_halt(relay);
}

bool relay_halt(Relay *relay) {
    atomic_store(&relay->is_wanted, true);
    return wait_while_running(relay, INFINITY) == RELAY_DONE;
}

bool relay_is_done(Relay *relay) {
    return wait_while_running(relay, -INFINITY) == RELAY_DONE;
}

bool relay_is_wanted(const Relay *relay) {
    return atomic_load_explicit(&relay->is_wanted, memory_order_relaxed);
}

void relay_offer(Relay *relay) {
    change_state(relay, RELAY_HALTED);
    wait_for_turn(relay);
}
