#include "api/entry_lists.h"

#include "base/error.h"

#include <string.h>

static void add_named(Table *set, const EntryList *list, const char *owner, const Entry *entries) {
    for (const Entry *entry = entries; entry->name && strcmp(owner, list->owner) == 0; entry++) {
        Error word;
        error_set(&word, " %s ", entry->name);
        if (entry->parameters && (list->names == ALL_ENTRIES || strstr(list->names, word.message)))
            table_set(set, (uintptr_t)entry, 0);
    }
}

Table entries_gather(const EntryList *lists, int count) {
    Table set = {0};
    for (const EntryList *list = lists; list < lists + count; list++)
        for (const Module *const *module = API_MODULES; *module; module++) {
            add_named(&set, list, (*module)->name ? (*module)->name : "byway", (*module)->entries);
            for (const Class *const *class = (*module)->classes; class && *class; class ++)
                add_named(&set, list, (*class)->name, (*class)->entries);
        }
    return set;
}
