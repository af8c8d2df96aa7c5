#include "app/tracing.h"

#include "sim/trace.h"

#include <errno.h>
#include <stdio_ext.h>
#include <sys/stat.h>

bool tracing_takes_output(const Options *options) {
    return options->trace && strcmp(options->trace, "-") == 0;
}

static bool refuse(const Tracing *tracing, Error *error) {
    return error_set(error, "cannot write %s: %s", tracing->name, strerror(errno));
}

/* A trace grows in place, where others can follow it, unless that would destroy one that nobody is waiting to see. */
static bool would_destroy(const Options *options) {
    struct stat status;
    return options->pace == 0 && !options->watch && stat(options->trace, &status) == 0 && status.st_size > 0;
}

bool tracing_begin(Tracing *tracing, const Options *options, const World *world, Error *error) {
    *tracing = (Tracing){.name = options->trace, .is_live = options->pace > 0};
    if (!options->trace)
        return true;
    if (tracing_takes_output(options)) {
        tracing->name = "the trace";
        tracing->file = stdout;
    } else if (would_destroy(options)) {
        tracing->draft = draft_open(options->trace, error);
        if (!tracing->draft)
            return false;
        tracing->file = draft_file(tracing->draft);
    } else {
        tracing->file = fopen(options->trace, "we");
        if (!tracing->file)
            return refuse(tracing, error);
    }
    trace_write_header(tracing->file);
    return tracing_add(tracing, world, error);
}

bool tracing_add(Tracing *tracing, const World *world, Error *error) {
    if (!tracing->file)
        return true;
    trace_write_step(tracing->file, world);
    if (tracing->is_live)
        fflush(tracing->file);
    return !ferror(tracing->file) || refuse(tracing, error);
}

bool tracing_finish(Tracing *tracing, Error *error) {
    if (tracing->draft)
        return draft_keep(tracing->draft, KEEP_QUICKLY, error);
    bool sound = !tracing->file || fflush(tracing->file) == 0 || refuse(tracing, error);
    tracing_abandon(tracing);
    return sound;
}

void tracing_abandon(Tracing *tracing) {
    if (tracing->file && ferror(tracing->file))
        __fpurge(tracing->file);
    if (tracing->draft) {
        draft_discard(tracing->draft);
    } else if (tracing->file == stdout) {
        fflush(stdout);
        clearerr(stdout);
    } else if (tracing->file) {
        fclose(tracing->file);
    }
}
