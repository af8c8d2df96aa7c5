/* A priority queue of ints, least key first. A zeroed heap is empty and ready. */
#pragma once

#include "base/array.h"

typedef struct {
    float key;
    int item;
} HeapEntry;

typedef ARRAY(HeapEntry) Heap;

static inline void heap_push(Heap *heap, HeapEntry entry) {
    int index = heap->count;
    array_push(heap, entry);
    for (; index > 0 && heap->items[(index - 1) / 2].key > entry.key; index = (index - 1) / 2)
        heap->items[index] = heap->items[(index - 1) / 2];
    heap->items[index] = entry;
}

static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry *entries = heap->items;
    HeapEntry least = entries[0];
    int count = --heap->count;
    int index = 0;
    for (int child = 1; child < count; child = 2 * index + 1) {
        child += child + 1 < count && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= entries[count].key)
            break;
        entries[index] = entries[child];
        index = child;
    }
    entries[index] = entries[count];
    return least;
}
