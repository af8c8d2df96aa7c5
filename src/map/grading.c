#include "map/grading.h"

#include "base/hash.h"

int gradings_number(Gradings *gradings, const Grading *grading) {
    uint64_t words[2];
    _Static_assert(sizeof words == sizeof *grading, "the digest takes all of a grading");
    memcpy(words, grading, sizeof words);
    uint64_t digest = hash_scramble(words[0]) + words[1];
    for (int number; (number = table_get(&gradings->numbers, digest)) != TABLE_MISSING; digest++)
        if (memcmp(&gradings->known.items[number], grading, sizeof *grading) == 0)
            return number;
    table_set(&gradings->numbers, digest, gradings->known.count);
    array_push(&gradings->known, *grading);
    return gradings->known.count - 1;
}

void gradings_free(Gradings *gradings) {
    array_free(&gradings->known);
    table_free(&gradings->numbers);
}
