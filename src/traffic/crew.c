#include "traffic/crew.h"

#include "base/threads.h"

/* With fewer, waking the threads costs more than they save. */
enum { FEWEST_SHARES = 4 };

static int count_shares(int count, int size) {
    return (count + size - 1) / size;
}

static void do_share(const Traffic *traffic, int count, int size, Work work, int share) {
    int first = share * size;
    work(traffic, first, first + size < count ? first + size : count);
}

static bool is_worth_threads(int shares) {
    return shares >= FEWEST_SHARES && threads_in_use() > 1;
}

void crew_run(const Traffic *traffic, int count, int size, Work work) {
    int shares = count_shares(count, size);
    if (!is_worth_threads(shares)) {
        for (int share = 0; share < shares; share++)
            do_share(traffic, count, size, work, share);
        return;
    }
#pragma omp parallel for schedule(guided)
    for (int share = 0; share < shares; share++)
        do_share(traffic, count, size, work, share);
}

static void try_on_threads(const Traffic *traffic, int count, int size, Work work) {
    Crew *crew = traffic->crew;
    int shares = count_shares(count, size);
    array_resize(&crew->shares, threads_in_use());
    array_resize(&crew->are_undone, shares);
    memset(crew->are_undone.items, 0, (size_t)shares * sizeof(bool));
    crew->is_running = true;
#pragma omp parallel for schedule(guided)
    for (int share = 0; share < shares; share++) {
        crew->shares.items[threads_own_number()] = share;
        do_share(traffic, count, size, work, share);
    }
    crew->is_running = false;
}

/* Once a script has run, it may have changed what the compiled callbacks read, so all that follows is done again. */
void crew_ask(const Traffic *traffic, int count, int size, Work work) {
    const TrafficRules *rules = &traffic->rules;
    int shares = count_shares(count, size);
    uint64_t stamp = is_worth_threads(shares) ? rules->ready_for_threads(rules->context) : 0;
    if (stamp)
        try_on_threads(traffic, count, size, work);
    for (int share = 0; share < shares; share++) {
        if (stamp && !traffic->crew->are_undone.items[share])
            continue;
        do_share(traffic, count, size, work, share);
        if (stamp && rules->ready_for_threads(rules->context) != stamp)
            stamp = 0;
    }
}

bool crew_defers(const Traffic *traffic) {
    Crew *crew = traffic->crew;
    if (crew->is_running)
        crew->are_undone.items[crew->shares.items[threads_own_number()]] = true;
    return crew->is_running;
}

void crew_free(Crew *crew) {
    array_free(&crew->shares);
    array_free(&crew->are_undone);
    free(crew);
}
