#include "unit.h"

#include "base/spelling.h"

static const char *nearest(const char *word, const char *first, const char *second) {
    Guess guess = {.word = word};
    guess_offer(&guess, first);
    guess_offer(&guess, second);
    return guess.nearest;
}

TEST(the_word_fewest_slips_away_wins) {
    assert_string_equal(nearest("raod", "roads", "road"), "road");
    assert_string_equal(nearest("BUS", "bun", "bus"), "bus");
}

TEST(a_tie_does_not_depend_on_the_order_of_the_offers) {
    assert_string_equal(nearest("can", "car", "van"), "car");
    assert_string_equal(nearest("can", "van", "car"), "car");
}

TEST(nothing_is_guessed_for_a_word_unlike_any) {
    assert_null(nearest("tram", "bicycle", "roundabout"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_word_fewest_slips_away_wins),
        cmocka_unit_test(a_tie_does_not_depend_on_the_order_of_the_offers),
        cmocka_unit_test(nothing_is_guessed_for_a_word_unlike_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
