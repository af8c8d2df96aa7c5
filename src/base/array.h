/* Growable arrays of any type. A zeroed array is empty and ready; growing moves its items.
 * One with a negative capacity has borrowed the room for so many items, and moves to a block of its own to grow.
 * The macros take a pointer to the array and may evaluate it more than once. */
#pragma once

#include "base/memory.h"

#include <stddef.h>
#include <string.h>

#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        int count, capacity;                                                                                           \
    }

typedef ARRAY(int) IntArray;
typedef ARRAY(double) DoubleArray;

/* Returns `items` moved to room for at least `wanted`, and updates `capacity`. */
void *array_grow(void *items, int *capacity, int wanted, size_t item_size) __attribute__((returns_nonnull));
/* Likewise, to room for just so many. */
void *array_grow_exactly(void *items, int *capacity, int wanted, size_t item_size) __attribute__((returns_nonnull));
/* Returns the first `count` of `items` in a block with no room to spare, and updates `capacity`. */
void *array_shrink(void *items, int *capacity, int count, size_t item_size);

#define array_item_size(array) sizeof(__typeof__(*(array)->items))

#define array_reserve(array, wanted)                                                                                   \
    ((wanted) > (array)->capacity || !(array)->items                                                                   \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted), array_item_size(array)))   \
         : (void)0)

/* Room for just so many more, for a short array of which each track or vehicle has its own. */
#define array_make_room(array, more)                                                                                   \
    ((array)->count + (more) > (array)->capacity && (more) > 0                                                         \
         ? (void)((array)->items = array_grow_exactly((array)->items, &(array)->capacity, (array)->count + (more),     \
                                                      array_item_size(array)))                                         \
         : (void)0)

/* Makes an array that has no room yet a list of just the one item at `place`, which must outlast it. */
#define array_borrow(array, place) ((array)->items = (place), (array)->count = 1, (void)((array)->capacity = -1))

/* Gives up its spare room, for one that is complete. */
#define array_fit(array)                                                                                               \
    ((void)((array)->items = array_shrink((array)->items, &(array)->capacity, (array)->count, array_item_size(array))))

/* Variadic so that a compound literal needs no extra brackets. The value must not read the array's count. */
#define array_push(array, ...)                                                                                         \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

#define array_insert(array, index, ...)                                                                                \
    (array_reserve(array, (array)->count + 1),                                                                         \
     memmove((array)->items + (index) + 1, (array)->items + (index),                                                   \
             (size_t)((array)->count - (index)) * array_item_size(array)),                                             \
     (array)->items[index] = (__VA_ARGS__), (void)(array)->count++)

/* Keeps the order of the rest. */
#define array_remove(array, index)                                                                                     \
    (memmove((array)->items + (index), (array)->items + (index) + 1,                                                   \
             (size_t)((array)->count - (index)-1) * array_item_size(array)),                                           \
     (void)(array)->count--)

/* New items are not initialised. */
#define array_resize(array, wanted) (array_reserve(array, wanted), (void)((array)->count = (wanted)))

#define array_last(array) ((array)->items[(array)->count - 1])
#define array_clear(array) ((void)((array)->count = 0))
#define array_free(array)                                                                                              \
    (free((array)->capacity < 0 ? NULL : (void *)(array)->items), (array)->items = NULL,                               \
     (void)((array)->count = (array)->capacity = 0))

#define array_sort(array, compare)                                                                                     \
    ((array)->count > 1 ? qsort((array)->items, (size_t)(array)->count, array_item_size(array), compare) : (void)0)

/* For that, to put the lowest first. */
int compare_integers(const void *first, const void *second);
int compare_doubles(const void *first, const void *second);

/* Loops with `item` pointing at each in turn. The array must not grow meanwhile. */
#define array_each(item, array)                                                                                        \
    for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count; item++)
