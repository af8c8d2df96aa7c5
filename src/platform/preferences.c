#include "platform/preferences.h"

#include "base/folders.h"
#include "base/replace.h"
#include "base/text_file.h"

#define BLANKS " \t\r\n"

enum { MOST_PREFERENCES = 1000, LONGEST_NAME = 200, LARGEST_FILE_MIB = 16 };

static Preference *find(const Preferences *preferences, const char *name) {
    array_each(entry, &preferences->entries)
        if (strcmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

const char *preference_get(const Preferences *preferences, const char *name) {
    const Preference *entry = find(preferences, name);
    return entry ? entry->value : NULL;
}

static bool check(const Preferences *preferences, const char *name, const char *value, Error *error) {
    if (!name[0] || name[0] == '#' || strpbrk(name, "=" BLANKS) || strlen(name) > LONGEST_NAME)
        return error_set(error, "'%.40s' is no name for a preference, which is one word with no '='", name);
    if (value && (strpbrk(value, "\r\n") || strlen(value) >= PATH_MAX))
        return error_set(error, "a preference is one line of under %d bytes", PATH_MAX);
    if (value && preferences->entries.count >= MOST_PREFERENCES && !find(preferences, name))
        return error_set(error, "there can be no more than %d preferences", MOST_PREFERENCES);
    return true;
}

bool preference_set(Preferences *preferences, const char *name, const char *value, Error *error) {
    if (!check(preferences, name, value, error))
        return false;
    Preference *entry = find(preferences, name);
    const char *old = entry ? entry->value : NULL;
    if (old && value ? strcmp(old, value) == 0 : old == value)
        return true;
    preferences->changed = true;
    if (!entry) {
        array_push(&preferences->entries, (Preference){memory_copy_text(name), NULL});
        entry = &array_last(&preferences->entries);
    }
    free(entry->value);
    entry->value = value ? memory_copy_text(value) : NULL;
    return true;
}

static char *trim(char *text) {
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

static void read_lines(Preferences *preferences, char *text) {
    while (text) {
        char *value = strsep(&text, "\n");
        char *name = strsep(&value, "=");
        if (value)
            preference_set(preferences, trim(name), trim(value), NULL);
    }
}

Preferences preferences_load(void) {
    const char *chosen = getenv("XDG_CONFIG_HOME");
    bool is_chosen = chosen && chosen[0] == '/';
    char home[PATH_MAX];
    folder_of_home(home);
    char path[PATH_MAX];
    path_compose(path, "%s%s/byway/preferences", is_chosen ? chosen : home, is_chosen ? "" : "/.config");
    TextFile file;
    Error error;
    if (!text_file_read_if_any(&file, path, LARGEST_FILE_MIB, &error)) {
        fprintf(stderr, "warning: %s (it is left as it is, and no preference is kept)\n", error.message);
        return (Preferences){0};
    }
    Preferences preferences = {.path = memory_copy_text(path)};
    read_lines(&preferences, file.text);
    free(file.text);
    preferences.changed = false;
    return preferences;
}

void preferences_free(Preferences *preferences) {
    array_each(entry, &preferences->entries) {
        free(entry->name);
        free(entry->value);
    }
    array_free(&preferences->entries);
    free(preferences->path);
}

bool preferences_keep(Preferences *preferences, Error *error) {
    if (!preferences->changed || !preferences->path)
        return true;
    preferences->changed = false;
    char folder[PATH_MAX];
    folder_of_file(folder, preferences->path);
    Draft *draft = folder_make(folder, error) ? draft_open(preferences->path, error) : NULL;
    if (!draft)
        return false;
    array_each(entry, &preferences->entries)
        if (entry->value)
            fprintf(draft_file(draft), "%s=%s\n", entry->name, entry->value);
    return draft_keep(draft, KEEP_QUICKLY, error);
}
