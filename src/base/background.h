/* Work done by a copy of the process, which sees memory as it was when the work began while the program goes on. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* Zeroed, it is finished and went well. */
typedef struct {
    pid_t process;
    int report; /* a pipe that carries its error */
    bool failed;
    Error error;
} Background;

/* Where no copy can be made, the job is done at once. Whatever it changes in memory, it must not count on. */
void background_start(Background *background, bool (*job)(void *context, Error *error), void *context);
bool background_is_done(Background *background);
void background_wait(Background *background);
/* For a job that leaves nothing behind. Unless it had ended, it has then failed. */
void background_cancel(Background *background);
