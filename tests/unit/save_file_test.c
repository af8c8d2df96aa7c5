#include "unit.h"

#include "save/file.h"

static Bytes pack(int format) {
    static uint8_t about[] = "what it is";
    static uint8_t state[] = "all that it holds, all that it holds";
    SaveFile save = {format, {about, sizeof about, 0}, {state, sizeof state, 0}};
    Bytes packed = {0};
    assert_true(save_file_pack(&save, &packed, NULL));
    return packed;
}

static Error unpack(const Bytes *packed) {
    SaveFile save;
    Error error = {""};
    if (save_file_unpack(&save, packed, &error))
        assert_string_equal((char *)save.state.items, "all that it holds, all that it holds");
    save_file_free(&save);
    return error;
}

TEST(any_changed_byte_is_noticed) {
    Bytes packed = pack(SAVE_FORMAT);
    assert_string_equal(unpack(&packed).message, "");
    for (int at = 0; at < packed.count; at++) {
        for (int flip = 1; flip <= UINT8_MAX; flip++) {
            packed.items[at] ^= flip;
            assert_non_null(strstr(unpack(&packed).message, "damaged"));
            packed.items[at] ^= flip;
        }
    }
    array_free(&packed);
}

TEST(any_other_length_is_noticed) {
    Bytes packed = pack(SAVE_FORMAT);
    for (int size = 0; size < packed.count; size++)
        assert_non_null(strstr(unpack(&(Bytes){packed.items, size, size}).message, size ? "cut short" : "empty"));
    array_push(&packed, 0);
    assert_non_null(strstr(unpack(&packed).message, "follows its end"));
    array_free(&packed);
}

TEST(a_later_format_is_called_so_whatever_follows_its_number) {
    Bytes packed = pack(SAVE_FORMAT + 1);
    packed.count = 16;
    assert_non_null(strstr(unpack(&packed).message, "it is from a newer release"));
    array_free(&packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_byte_is_noticed),
        cmocka_unit_test(any_other_length_is_noticed),
        cmocka_unit_test(a_later_format_is_called_so_whatever_follows_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
