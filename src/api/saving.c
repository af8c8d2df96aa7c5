#include "api/saves.h"

bool save_make(Scripts *scripts, SaveFile *save, int *lost_values, Error *error) {
    SaveLabel label;
    label_make(&label, scripts);
    Writer writer = {0};
    schema_write(&writer, &SAVE_LABEL_SCHEMA, &label);
    label_free(&label);
    *save = (SaveFile){.format = SAVE_FORMAT, .about = writer_finish(&writer)};
    return snapshot_take(scripts, false, &save->state, lost_values, error);
}

static bool write_save(Scripts *scripts, const char *path, int *lost_values, Error *error) {
    SaveFile save;
    bool sound = save_make(scripts, &save, lost_values, error) ? save_file_write(&save, path, error)
                                                               : error_prefix(error, "cannot write %s", path);
    save_file_free(&save);
    return sound;
}

bool scripts_save_copy(Scripts *scripts, const char *path, Error *error) {
    return write_save(scripts, path, &(int){0}, error);
}

void saves_note_file(Saves *saves, const char *path) {
    char *copy = memory_copy_text(path);
    free(saves->path);
    saves->path = copy;
    saves->saved_changes = saves->changes;
}

bool scripts_save(Scripts *scripts, const char *path, Error *error) {
    int lost_values;
    history_catch_up(scripts);
    if (!write_save(scripts, path, &lost_values, error))
        return false;
    if (lost_values > 0)
        fprintf(stderr,
                "warning: %s lacks %d of the scripts' values: a save keeps no coroutine, and no function that was "
                "made while the world ran\n",
                path, lost_values);
    saves_note_file(scripts->saves, path);
    return true;
}

const char *scripts_save_path(const Scripts *scripts) {
    return scripts->saves->path;
}

long scripts_changes(Scripts *scripts) {
    history_catch_up(scripts);
    return scripts->saves->changes;
}

bool scripts_are_unsaved(Scripts *scripts) {
    return scripts_changes(scripts) != scripts->saves->saved_changes;
}

void scripts_forget_save(Scripts *scripts) {
    free(scripts->saves->path);
    scripts->saves->path = NULL;
    scripts->saves->changes++;
}

void saves_free(Saves *saves) {
    timeline_free(saves->history);
    carried_remove(saves->unpacked);
    free(saves->unpacked);
    free(saves->path);
    free(saves);
}
