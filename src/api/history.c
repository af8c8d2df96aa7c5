/* The last minutes of a world: a snapshot every few seconds, and a record of what the user did. To rewind is to restore
 * a snapshot and run on from it, doing those things again as their moments come. */
#include "api/saves.h"

#include "api/actions.h"
#include "api/events.h"
#include "base/background.h"
#include "base/clock.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define LEAST_PAUSE 0.5 /* s of real time between the snapshots of a live world, however fast it runs */

enum { SNAPSHOT_STEPS = 100, MOST_SNAPSHOTS = 61, MOST_BYTES = 256 << 20 };

typedef struct {
    long steps;
    int actions;  /* that had been done */
    int revision; /* of the scripts */
    int file;     /* in memory */
} Snapshot;

typedef struct Timeline {
    ARRAY(Snapshot) snapshots; /* the oldest first */
    Background writer;         /* of the last */
    Actions actions;
    bool is_live; /* nobody must wait for a snapshot */
    double last_taken;
    int revision;
    long furthest; /* steps */
    double wanted; /* s; negative unless a rewind has been asked for */
} Timeline;

static void drop_snapshot(Timeline *history, int index) {
    close(history->snapshots.items[index].file);
    array_remove(&history->snapshots, index);
}

static void finish_writing(Timeline *history) {
    background_wait(&history->writer);
    if (history->writer.failed)
        drop_snapshot(history, history->snapshots.count - 1);
    history->writer.failed = false;
}

/* What lay ahead will no longer come about. */
static void drop_future(Timeline *history, long steps) {
    while (history->snapshots.count > 0 && array_last(&history->snapshots).steps > steps) {
        background_cancel(&history->writer);
        finish_writing(history);
        if (history->snapshots.count > 0 && array_last(&history->snapshots).steps > steps)
            drop_snapshot(history, history->snapshots.count - 1);
    }
}

static void drop_oldest(Timeline *history) {
    long bytes = 0;
    array_each(snapshot, &history->snapshots)
        bytes += lseek(snapshot->file, 0, SEEK_END);
    while (history->snapshots.count >= MOST_SNAPSHOTS || (bytes > MOST_BYTES && history->snapshots.count > 1)) {
        bytes -= lseek(history->snapshots.items[0].file, 0, SEEK_END);
        drop_snapshot(history, 0);
    }
}

static bool write_snapshot(void *context, Error *error) {
    Scripts *scripts = context;
    SaveFile save = {.format = SAVE_FORMAT};
    Bytes packed = {0};
    bool sound = snapshot_take(scripts, true, &save.state, &(int){0}, error) && save_file_pack(&save, &packed, error) &&
                 pwrite(array_last(&scripts->saves->history->snapshots).file, packed.items, (size_t)packed.count, 0) ==
                     packed.count;
    save_file_free(&save);
    array_free(&packed);
    return sound;
}

static void take_snapshot_if_due(Scripts *scripts) {
    Timeline *history = scripts->saves->history;
    long steps = scripts->world->traffic->steps;
    bool is_first = history->snapshots.count == 0;
    if (!is_first && steps < array_last(&history->snapshots).steps + SNAPSHOT_STEPS)
        return;
    if (history->is_live &&
        (clock_seconds() < history->last_taken + LEAST_PAUSE || !background_is_done(&history->writer)))
        return;
    finish_writing(history);
    drop_oldest(history);
    history->last_taken = clock_seconds();
    int file = memfd_create("byway snapshot", MFD_CLOEXEC);
    if (file < 0)
        return;
    array_push(&history->snapshots, (Snapshot){steps, history->actions.done, scripts->revision, file});
    background_start(&history->writer, write_snapshot, scripts);
}

/* Something new that is done to a rewound world takes the place of all that was done later. */
static void note_action(Scripts *scripts) {
    Timeline *history = scripts->saves->history;
    history->furthest = scripts->world->traffic->steps;
    drop_future(history, history->furthest);
    scripts->saves->changes++;
}

void history_catch_up(Scripts *scripts) {
    Timeline *history = scripts->saves->history;
    if (history && !scripts->rehearsing && actions_note_edits(&history->actions, scripts))
        note_action(scripts);
}

void history_note_call(lua_State *lua, const Entry *entry) {
    Scripts *scripts = scripts_of(lua);
    Timeline *history = scripts->saves->history;
    if (!history || !actions_include(&history->actions, lua, entry))
        return;
    history_catch_up(scripts);
    actions_note_call(&history->actions, lua);
    note_action(scripts);
}

int history_act(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    Scripts *scripts = scripts_of(lua);
    Timeline *history = scripts->saves->history;
    if (!history || !actions_are_kept(&history->actions, scripts)) {
        lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
        return lua_gettop(lua);
    }
    history_catch_up(scripts);
    actions_begin_one(&history->actions, lua);
    note_action(scripts);
    /* It runs apart from the interface, as it will in a replay, and so draws the same random numbers. */
    struct Screen *screen = scripts_swap_screen(scripts, NULL);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    scripts_swap_screen(scripts, screen);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    /* The function may have put another world in this one's place. */
    if (scripts->saves->history)
        actions_end_one(&scripts->saves->history->actions, lua);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

void history_prepare(Scripts *scripts) {
    Timeline *history = scripts->saves->history;
    if (!history || !scripts->world->started || scripts->rehearsing)
        return;
    long steps = scripts->world->traffic->steps;
    history_catch_up(scripts);
    if (history->revision != scripts->revision)
        drop_future(history, steps);
    history->revision = scripts->revision;
    scripts->saves->changes += actions_replay(&history->actions, scripts);
    take_snapshot_if_due(scripts);
}

void history_end(Scripts *scripts) {
    if (scripts->saves->history)
        actions_end(&scripts->saves->history->actions, scripts->lua);
    timeline_free(scripts->saves->history);
    scripts->saves->history = NULL;
}

void history_begin(Scripts *scripts, bool is_live) {
    history_end(scripts);
    world_start(scripts->world);
    Timeline *history = scripts->saves->history = NEW(Timeline);
    *history = (Timeline){.is_live = is_live, .last_taken = -INFINITY, .revision = scripts->revision, .wanted = -1};
    actions_begin(&history->actions, scripts->lua);
    history_prepare(scripts);
}

void scripts_keep_history(Scripts *scripts) {
    history_begin(scripts, true);
}

void timeline_free(Timeline *history) {
    if (!history)
        return;
    drop_future(history, -1);
    array_free(&history->snapshots);
    table_free(&history->actions.entries);
    free(history);
}

Span history_span(Scripts *scripts) {
    Timeline *history = scripts->saves->history;
    long steps = scripts->world->traffic->steps;
    history_catch_up(scripts);
    if (!history || history->snapshots.count == 0)
        return (Span){world_time(scripts->world), world_time(scripts->world)};
    history->furthest = steps > history->furthest ? steps : history->furthest;
    return (Span){(double)history->snapshots.items[0].steps / (1 / STEP_SECONDS),
                  (double)history->furthest / (1 / STEP_SECONDS)};
}

void history_push_times(lua_State *lua) {
    const Timeline *history = scripts_of(lua)->saves->history;
    double from = history_span(scripts_of(lua)).from;
    lua_newtable(lua);
    if (history)
        actions_list_times(&history->actions, lua, from);
}

static bool go_back_to(Scripts *scripts, Snapshot snapshot, Error *error) {
    Timeline *history = scripts->saves->history;
    Bytes packed = {0};
    SaveFile save = {0};
    int size = (int)lseek(snapshot.file, 0, SEEK_END);
    array_resize(&packed, size > 0 ? size : 0);
    RestoreDef def = {SAVE_FORMAT, .is_rewind = true, .rules_changed = snapshot.revision != scripts->revision};
    bool sound =
        (pread(snapshot.file, packed.items, (size_t)packed.count, 0) >= 0 || error_set(error, "%s", strerror(errno))) &&
        save_file_unpack(&save, &packed, error) &&
        snapshot_restore(scripts, &save.state, &def, &(Restoration){0}, error);
    save_file_free(&save);
    array_free(&packed);
    if (!sound)
        return error_prefix(error, "cannot rewind");
    scripts->saves->changes += history->actions.done != snapshot.actions;
    actions_go_back(&history->actions, scripts->lua, snapshot.actions);
    if (def.rules_changed)
        drop_future(history, snapshot.steps);
    return true;
}

static int announce_rewind(lua_State *lua) {
    lua_newtable(lua);
    event_raise(lua, "rewind");
    return 0;
}

bool history_seek(Scripts *scripts, double time, Error *error) {
    Timeline *history = scripts->saves->history;
    if (history) {
        history_prepare(scripts);
        finish_writing(history);
    }
    if (!history || history->snapshots.count == 0)
        return error_set(error, "cannot rewind: no history has been kept");
    Span span = history_span(scripts);
    long wanted = steps_in(clamp(time, span.from, span.to));
    long now = scripts->world->traffic->steps;
    const Snapshot *nearest = history->snapshots.items;
    array_each(snapshot, &history->snapshots)
        nearest = snapshot->steps <= wanted ? snapshot : nearest;
    if ((wanted < now || nearest->steps > now) && !go_back_to(scripts, *nearest, error))
        return false;
    while (scripts->world->traffic->steps < wanted)
        world_step(scripts->world);
    world_start(scripts->world);
    return scripts_protect(scripts, announce_rewind, NULL, error);
}

void history_ask(Scripts *scripts, double time) {
    if (scripts->saves->history)
        scripts->saves->history->wanted = greater(time, 0);
}

bool scripts_serve_rewind(Scripts *scripts, Error *error) {
    Timeline *history = scripts->saves->history;
    history_catch_up(scripts);
    if (!history || history->wanted < 0)
        return true;
    double time = history->wanted;
    history->wanted = -1;
    return history_seek(scripts, time, error);
}
