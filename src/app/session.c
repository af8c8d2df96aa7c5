#include "app/session.h"

#include "api/autosaves.h"
#include "api/saving.h"
#include "base/background.h"
#include "base/clock.h"

#define AFTER_CHANGE 3.0 /* s of real time from a change to its autosave */
#define UNCHANGED 60.0   /* s between the autosaves of a world that merely runs */

struct Session {
    Scripts *scripts;
    Autosave autosave;
    Background writer;
    double due;
    long changes, steps; /* as last written */
    Error last_failure;
};

static bool claim_file(Session *session, const char *recovered, Error *error) {
    return session->autosave.path || autosave_claim(&session->autosave, recovered, error);
}

Session *session_begin(Scripts *scripts) {
    Session *session = NEW(Session);
    *session = (Session){.scripts = scripts, .due = clock_seconds() + UNCHANGED};
    if (autosave_is_one(scripts_save_path(scripts))) {
        claim_file(session, scripts_save_path(scripts), NULL);
        scripts_forget_save(scripts);
    }
    scripts_keep_history(scripts);
    session->changes = scripts_changes(scripts);
    session->steps = scripts_world(scripts)->traffic->steps;
    return session;
}

static bool write_copy(void *context, Error *error) {
    const Session *session = context;
    return scripts_save_copy(session->scripts, session->autosave.path, error);
}

static bool fail_once(Session *session, const Error *failure, Error *error) {
    bool is_told = strcmp(failure->message, session->last_failure.message) == 0;
    session->last_failure = *failure;
    session->steps = -1;
    return is_told || error_set(error, "autosave failed: %s", failure->message);
}

static bool autosave_if_due(Session *session, Error *error) {
    double now = clock_seconds();
    long changes = scripts_changes(session->scripts);
    long steps = scripts_world(session->scripts)->traffic->steps;
    if (changes != session->changes)
        session->due = lesser(session->due, now + AFTER_CHANGE);
    if (!background_is_done(&session->writer))
        return true;
    if (session->writer.failed) {
        session->writer.failed = false;
        return fail_once(session, &session->writer.error, error);
    }
    if (now < session->due || (changes == session->changes && steps == session->steps))
        return true;
    session->due = now + UNCHANGED;
    session->changes = changes;
    session->steps = steps;
    Error failure;
    if (!claim_file(session, NULL, &failure))
        return fail_once(session, &failure, error);
    background_start(&session->writer, write_copy, session);
    return true;
}

bool session_tick(Session *session, Error *error) {
    return scripts_serve_rewind(session->scripts, error) && autosave_if_due(session, error);
}

void session_end(Session *session) {
    background_wait(&session->writer);
    bool is_unsaved = scripts_are_unsaved(session->scripts);
    Error error;
    if (is_unsaved && claim_file(session, NULL, &error) && write_copy(session, &error))
        fprintf(stderr, "byway: the changes that were not saved are kept in %s\n", session->autosave.path);
    else if (is_unsaved)
        fprintf(stderr, "byway: the last changes could not be kept: %s\n", error.message);
    autosave_release(&session->autosave, is_unsaved);
    free(session);
}
