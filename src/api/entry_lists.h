/* Lists of the API's functions by name, for rules that hold for some of them. */
#pragma once

#include "api/binding.h"
#include "base/table.h"

#define ALL_ENTRIES NULL

typedef struct {
    const char *owner; /* a module, a class, or "byway" */
    const char *names; /* each with a space before and after it, or ALL_ENTRIES */
} EntryList;

/* The caller frees the set. */
Table entries_gather(const EntryList *lists, int count);

static inline bool entries_include(const Table *entries, const Entry *entry) {
    return table_get(entries, (uintptr_t)entry) != TABLE_MISSING;
}
