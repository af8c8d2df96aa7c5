#include "osm/wire.h"

enum { KIND_INTEGER = 0, KIND_EIGHT_BYTES = 1, KIND_SIZED = 2, KIND_FOUR_BYTES = 5, KIND_BITS = 3, KIND_MASK = 7 };
enum { DIGIT_BITS = 7, DIGIT_MASK = 0x7F, MORE_DIGITS = 0x80 };
/* Writers put some thousands of elements in a block. */
enum { LONGEST_LIST = 4000000 };

static bool take_integer(Bytes *bytes, uint64_t *integer) {
    *integer = 0;
    for (int shift = 0; shift < 64 && bytes->size; shift += DIGIT_BITS) {
        uint8_t digit = *bytes_take(bytes, 1).start;
        *integer |= (uint64_t)(digit & DIGIT_MASK) << shift;
        if (!(digit & MORE_DIGITS))
            return true;
    }
    return false;
}

static bool take_bytes(Bytes *bytes, uint64_t size, Bytes *taken) {
    if (size > bytes->size)
        return false;
    *taken = bytes_take(bytes, size);
    return true;
}

static bool take_field(Bytes *bytes, WireField *field) {
    uint64_t key;
    uint64_t size;
    Bytes unused;
    if (!take_integer(bytes, &key))
        return false;
    *field = (WireField){.number = key >> KIND_BITS, .bytes = {bytes->start, 0}};
    switch (key & KIND_MASK) {
    case KIND_INTEGER:
        field->is_integer = true;
        return take_integer(bytes, &field->integer);
    case KIND_SIZED:
        return take_integer(bytes, &size) && take_bytes(bytes, size, &field->bytes);
    case KIND_EIGHT_BYTES:
        return take_bytes(bytes, sizeof(uint64_t), &unused);
    case KIND_FOUR_BYTES:
        return take_bytes(bytes, sizeof(uint32_t), &unused);
    default:
        return false;
    }
}

bool wire_next(Wire *wire, WireField *field) {
    if (!wire->rest.size || wire->damaged)
        return false;
    wire->damaged = !take_field(&wire->rest, field) || !field->number;
    return !wire->damaged;
}

bool wire_check(const Wire *wire, const char *what, Error *error) {
    return !wire->damaged || error_set(error, "%s is damaged", what);
}

static bool append(WireList *list, uint64_t integer, Error *error) {
    if (list->count == LONGEST_LIST)
        return error_set(error, "a list is longer than the limit of %d numbers", LONGEST_LIST);
    array_push(list, integer);
    return true;
}

bool wire_append(WireList *list, const WireField *field, Error *error) {
    if (field->is_integer)
        return append(list, field->integer, error);
    for (Bytes packed = field->bytes; packed.size;) {
        uint64_t integer;
        if (!take_integer(&packed, &integer))
            return error_set(error, "a list of numbers is damaged");
        if (!append(list, integer, error))
            return false;
    }
    return true;
}

void wire_accumulate(WireList *list) {
    uint64_t sum = 0;
    array_each(item, list) {
        sum += (uint64_t)wire_signed(*item);
        *item = sum;
    }
}
