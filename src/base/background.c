#include "base/background.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 5 };

#ifdef __SANITIZE_ADDRESS__
#include <sys/single_threaded.h>
/* Unlike the C library's, ASan's allocator stays locked in the copy if another thread was using it. */
#define CAN_COPY __libc_single_threaded
#else
#define CAN_COPY true
#endif

void background_start(Background *background, bool (*job)(void *context, Error *error), void *context) {
    *background = (Background){0};
    int ends[2];
    bool has_pipe = CAN_COPY && pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0;
    pid_t process = has_pipe ? fork() : -1;
    if (process == 0) {
        setpriority(PRIO_PROCESS, 0, NICENESS);
        if (job(context, &background->error))
            _exit(EXIT_SUCCESS);
        _exit(write(ends[1], background->error.message, strlen(background->error.message)) > 0 ? 1 : 2);
    }
    if (has_pipe)
        close(ends[1]);
    if (has_pipe && process < 0)
        close(ends[0]);
    if (process > 0)
        *background = (Background){.process = process, .report = ends[0]};
    else
        background->failed = !job(context, &background->error);
}

static bool collect(Background *background, int options) {
    if (background->process == 0)
        return true;
    int status = 0;
    pid_t ended;
    do
        ended = waitpid(background->process, &status, options);
    while (ended < 0 && errno == EINTR);
    if (ended == 0)
        return false;
    ssize_t length = read(background->report, background->error.message, sizeof background->error.message - 1);
    background->failed = length > 0 || status != 0;
    if (background->failed && length <= 0)
        error_set(&background->error, "it was stopped before it was done");
    close(background->report);
    background->process = 0;
    return true;
}

bool background_is_done(Background *background) {
    return collect(background, WNOHANG);
}

void background_cancel(Background *background) {
    if (background->process != 0)
        kill(background->process, SIGKILL);
    collect(background, 0);
}

void background_wait(Background *background) {
    collect(background, 0);
}
