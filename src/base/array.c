#include "base/array.h"

#include <limits.h>

enum { FIRST_CAPACITY = 4 };

void *array_grow_exactly(void *items, int *capacity, int wanted, size_t item_size) {
    int borrowed = -*capacity;
    *capacity = wanted > borrowed ? wanted : borrowed;
    if (borrowed <= 0)
        return memory_resize(items, (size_t)*capacity, item_size);
    return memcpy(memory_resize(NULL, (size_t)*capacity, item_size), items, (size_t)borrowed * item_size);
}

void *array_grow(void *items, int *capacity, int wanted, size_t item_size) {
    int doubled = *capacity > INT_MAX / 2 ? INT_MAX : 2 * *capacity;
    int grown = doubled > FIRST_CAPACITY ? doubled : FIRST_CAPACITY;
    return array_grow_exactly(items, capacity, wanted > grown ? wanted : grown, item_size);
}

/* A new block, for shrinking in place would leave a crumb behind each array that nothing else fits. */
void *array_shrink(void *items, int *capacity, int count, size_t item_size) {
    if (count == 0 || count >= *capacity)
        return items;
    void *fitted = memcpy(memory_resize(NULL, (size_t)count, item_size), items, (size_t)count * item_size);
    free(items);
    *capacity = count;
    return fitted;
}

int compare_integers(const void *first, const void *second) {
    return (*(const int *)first > *(const int *)second) - (*(const int *)first < *(const int *)second);
}

int compare_doubles(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}
