/* A hash table from 64-bit keys to ints. A zeroed table is empty and ready. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TABLE_MISSING = -1 };

typedef struct {
    struct TableSlot *slots;
    int count, capacity;
} Table;

/* TABLE_MISSING when the key has no value. */
int table_get(const Table *table, uint64_t key);
/* `value` is 0 or more. */
void table_set(Table *table, uint64_t key, int value);
/* Gives each key in turn, in no order. Start with a slot of 0. */
bool table_next(const Table *table, int *slot, uint64_t *key);
void table_free(Table *table);
