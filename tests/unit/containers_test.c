#include "unit.h"

#include "base/array.h"
#include "base/random.h"
#include "base/table.h"

TEST(an_array_keeps_its_order_through_inserts_and_removals) {
    IntArray numbers = {0};
    for (int i = 0; i < 100; i++)
        array_push(&numbers, i);
    array_remove(&numbers, 0);
    array_insert(&numbers, 10, -1);
    assert_int_equal(numbers.count, 100);
    assert_int_equal(numbers.items[9], 10);
    assert_int_equal(numbers.items[10], -1);
    assert_int_equal(array_last(&numbers), 99);
    array_free(&numbers);
}

TEST(a_table_finds_what_was_set_and_nothing_else) {
    Table table = {0};
    for (int i = 0; i < 5000; i++)
        table_set(&table, (uint64_t)i << 32, i);
    table_set(&table, 0, 7);
    assert_int_equal(table.count, 5000);
    assert_int_equal(table_get(&table, 0), 7);
    assert_int_equal(table_get(&table, 4999ULL << 32), 4999);
    assert_int_equal(table_get(&table, 1), TABLE_MISSING);
    table_free(&table);
}

TEST(streams_differ_by_name_and_by_seed) {
    Random first = random_stream(1, "trips");
    Random again = random_stream(1, "trips");
    Random other_name = random_stream(1, "birds");
    Random other_seed = random_stream(2, "trips");
    uint64_t bits = random_bits(&first);
    assert_true(bits == random_bits(&again));
    assert_true(bits != random_bits(&other_name));
    assert_true(bits != random_bits(&other_seed));
}

TEST(exponential_waits_have_the_asked_mean) {
    Random random = random_stream(1, "waits");
    double total = 0;
    for (int i = 0; i < 100000; i++)
        total += random_exponential(&random, 6);
    assert_near(total / 100000, 6, 0.06);
}

TEST(an_array_can_do_without_spare_room) {
    IntArray numbers = {0};
    for (int i = 0; i < 5; i++)
        array_push(&numbers, i);
    array_fit(&numbers);
    assert_int_equal(numbers.capacity, 5);
    array_make_room(&numbers, 1);
    array_push(&numbers, 5);
    assert_int_equal(numbers.capacity, 6);
    assert_memory_equal(numbers.items, ((int[]){0, 1, 2, 3, 4, 5}), 6 * sizeof(int));
    array_free(&numbers);
}

TEST(an_array_leaves_borrowed_room_when_it_grows) {
    int room = 7;
    IntArray numbers = {0};
    array_borrow(&numbers, &room);
    array_free(&numbers);
    array_borrow(&numbers, &room);
    array_push(&numbers, 8);
    numbers.items[0]++;
    assert_memory_equal(numbers.items, ((int[]){8, 8}), 2 * sizeof(int));
    assert_int_equal(room, 7);
    array_free(&numbers);
}

TEST(a_block_of_megabytes_is_moved_whole) {
    enum { COUNT = 1000003 };
    int *numbers = NEW_MANY(int, COUNT);
    for (int i = 0; i < COUNT; i++)
        numbers[i] = i + 1;
    numbers = memory_move_aligned(numbers, COUNT * sizeof(int), COUNT + 1, sizeof(int));
    int kept = 0;
    while (kept < COUNT && numbers[kept] == kept + 1)
        kept++;
    assert_int_equal(kept, COUNT);
    free(numbers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_order_through_inserts_and_removals),
        cmocka_unit_test(a_table_finds_what_was_set_and_nothing_else),
        cmocka_unit_test(streams_differ_by_name_and_by_seed),
        cmocka_unit_test(exponential_waits_have_the_asked_mean),
        cmocka_unit_test(an_array_can_do_without_spare_room),
        cmocka_unit_test(an_array_leaves_borrowed_room_when_it_grows),
        cmocka_unit_test(a_block_of_megabytes_is_moved_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
