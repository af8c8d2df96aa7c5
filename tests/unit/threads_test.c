#include "unit.h"

#include "base/threads.h"

#include <time.h>

enum { SHARES = 300 };

typedef struct {
    int times_done[SHARES];
} Tally;

static void count_share(void *context, int share) {
    Tally *tally = context;
    tally->times_done[share]++;
}

/* Each job is one share shorter than the last, and now and then the helpers have time to fall asleep. */
static void expect_each_share_once(int threads) {
    Tally tally = {0};
    threads_use(threads);
    for (int shares = SHARES; shares >= 0; shares--) {
        threads_run(shares, count_share, &tally);
        if (shares % 100 == 0)
            nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    for (int share = 0; share < SHARES; share++)
        assert_int_equal(tally.times_done[share], SHARES - share);
    threads_use(1);
}

TEST(an_owner_alone_does_every_share) {
    expect_each_share_once(1);
}

TEST(each_share_is_done_once_however_many_help) {
    expect_each_share_once(2);
    expect_each_share_once(9);
}

static void count_items(void *context, int first, int end) {
    for (int item = first; item < end; item++)
        count_share(context, item);
}

TEST(a_split_leaves_no_item_out_even_with_more_shares_than_items) {
    Tally tally = {0};
    threads_use(3);
    for (int count = SHARES; count >= 0; count--)
        threads_split(count, 1 + count % 7 * 5, count_items, &tally);
    for (int item = 0; item < SHARES; item++)
        assert_int_equal(tally.times_done[item], SHARES - item);
    threads_use(1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_owner_alone_does_every_share),
        cmocka_unit_test(each_share_is_done_once_however_many_help),
        cmocka_unit_test(a_split_leaves_no_item_out_even_with_more_shares_than_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
