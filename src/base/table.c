#include "base/table.h"

#include "base/hash.h"
#include "base/memory.h"

#include <assert.h>

enum { FIRST_CAPACITY = 16 };

typedef struct TableSlot {
    uint64_t key;
    int value;
    bool used;
} TableSlot;

static TableSlot *find_slot(const Table *table, uint64_t key) {
    uint64_t mask = (uint64_t)table->capacity - 1;
    uint64_t index = hash_scramble(key) & mask;
    while (table->slots[index].used && table->slots[index].key != key)
        index = (index + 1) & mask;
    return &table->slots[index];
}

static void grow(Table *table) {
    Table grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY};
    grown.slots = NEW_MANY(TableSlot, grown.capacity);
    for (int i = 0; i < table->capacity; i++)
        if (table->slots[i].used)
            *find_slot(&grown, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = grown;
}

int table_get(const Table *table, uint64_t key) {
    if (!table->count)
        return TABLE_MISSING;
    const TableSlot *slot = find_slot(table, key);
    return slot->used ? slot->value : TABLE_MISSING;
}

void table_set(Table *table, uint64_t key, int value) {
    assert(value >= 0);
    if (table->count >= table->capacity / 2)
        grow(table);
    TableSlot *slot = find_slot(table, key);
    if (!slot->used)
        table->count++;
    *slot = (TableSlot){.key = key, .value = value, .used = true};
}

bool table_next(const Table *table, int *slot, uint64_t *key) {
    while (*slot < table->capacity && !table->slots[*slot].used)
        ++*slot;
    if (*slot == table->capacity)
        return false;
    *key = table->slots[(*slot)++].key;
    return true;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){0};
}
