#include "app/interrupt.h"

#include "base/clock.h"
#include "base/memory.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define PATIENCE 1.0 /* s; one Ctrl-C or one closing terminal may send several signals together */

/* A signal has no context but the process. */
static _Atomic pid_t speaker;
static const char *_Atomic explanation = "no unfinished file has taken the place of an old one";
static atomic_bool is_deferred;
static atomic_int waiting;
static _Atomic double waiting_since;

static struct iovec piece_of(const char *text) {
    return (struct iovec){(void *)text, strlen(text)};
}

/* In one write, for a sweep's copies may be printing too. */
static bool explain(void) {
    struct iovec pieces[] = {piece_of(isatty(STDERR_FILENO) ? "\r\033[K" : ""), piece_of("byway: interrupted; "),
                             piece_of(explanation), piece_of("\n")};
    return writev(STDERR_FILENO, pieces, COUNT_OF(pieces)) >= 0;
}

/* Dying of the signal tells a shell's loop to stop too. Of a process and its copies, only the first speaks, and once.
 */
static void end_by(int number) {
    if (atomic_exchange(&speaker, 0) == getpid())
        explain();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static void hear(int number) {
    if (!is_deferred || (waiting && clock_seconds() > waiting_since + PATIENCE)) {
        end_by(number);
    } else if (!waiting) {
        waiting_since = clock_seconds();
        waiting = number;
    }
}

void interrupt_listen(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = hear};
    speaker = getpid();
    sigfillset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        /* As under nohup, one that was ignored stays so. */
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

void interrupt_explain(const char *text) {
    explanation = text;
}

void interrupt_defer(bool defers) {
    is_deferred = defers;
    if (!defers && waiting)
        raise(waiting);
}

bool interrupt_is_waiting(void) {
    return waiting;
}
