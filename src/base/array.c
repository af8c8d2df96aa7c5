#include "base/array.h"

#include <limits.h>

enum { FIRST_CAPACITY = 4 };

void *array_grow(void *items, int *capacity, int wanted, size_t item_size) {
    int doubled = *capacity > INT_MAX / 2 ? INT_MAX : 2 * *capacity;
    int grown = doubled > FIRST_CAPACITY ? doubled : FIRST_CAPACITY;
    *capacity = wanted > grown ? wanted : grown;
    return memory_resize(items, (size_t)*capacity, item_size);
}
