#include "traffic/crew.h"

#include "base/threads.h"

/* With fewer, waking the threads costs more than they save. */
enum { FEWEST_SHARES = 4 };

typedef struct {
    const Traffic *traffic;
    int count, size;
    Work work;
} Task;

static _Thread_local int share_in_hand;

static int count_shares(const Task *task) {
    return (task->count + task->size - 1) / task->size;
}

static void do_share(void *context, int share) {
    const Task *task = context;
    int first = share * task->size;
    task->work(task->traffic, first, first + task->size < task->count ? first + task->size : task->count);
}

static bool is_worth_threads(const Task *task) {
    return count_shares(task) >= FEWEST_SHARES && threads_in_use() > 1;
}

void crew_run(const Traffic *traffic, int count, int size, Work work) {
    Task task = {traffic, count, size, work};
    if (is_worth_threads(&task)) {
        threads_run(count_shares(&task), do_share, &task);
        return;
    }
    for (int share = 0; share < count_shares(&task); share++)
        do_share(&task, share);
}

static void try_share(void *context, int share) {
    share_in_hand = share;
    do_share(context, share);
}

static void try_on_threads(Task *task) {
    Crew *crew = task->traffic->crew;
    array_resize(&crew->are_undone, count_shares(task));
    memset(crew->are_undone.items, 0, (size_t)crew->are_undone.count * sizeof(bool));
    crew->is_running = true;
    threads_run(count_shares(task), try_share, task);
    crew->is_running = false;
}

/* Once a script has run, it may have changed what the compiled callbacks read, so all that follows is done again. */
void crew_ask(const Traffic *traffic, int count, int size, Work work) {
    const TrafficRules *rules = &traffic->rules;
    Task task = {traffic, count, size, work};
    uint64_t stamp = is_worth_threads(&task) ? rules->ready_for_threads(rules->context) : 0;
    if (stamp)
        try_on_threads(&task);
    for (int share = 0; share < count_shares(&task); share++) {
        if (stamp && !traffic->crew->are_undone.items[share])
            continue;
        do_share(&task, share);
        if (stamp && rules->ready_for_threads(rules->context) != stamp)
            stamp = 0;
    }
}

bool crew_defers(const Traffic *traffic) {
    Crew *crew = traffic->crew;
    if (crew->is_running)
        crew->are_undone.items[share_in_hand] = true;
    return crew->is_running;
}

void crew_free(Crew *crew) {
    array_free(&crew->are_undone);
    free(crew);
}
