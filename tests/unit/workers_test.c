#include "unit.h"

#include "base/workers.h"

#include <time.h>

enum { SHARES = 300 };

typedef struct {
    Workers *workers;
    int times_done[SHARES];
    int own_shares[SHARES];
} Tally;

static void count_share(void *context, int share) {
    Tally *tally = context;
    tally->times_done[share]++;
    tally->own_shares[share] = workers_own_share(tally->workers);
}

/* Each job is one share shorter than the last, and now and then the helpers have time to fall asleep. */
static void expect_each_share_once(int threads) {
    Tally tally = {.workers = workers_create(threads)};
    for (int shares = SHARES; shares >= 0; shares--) {
        workers_run(tally.workers, shares, count_share, &tally);
        if (shares % 100 == 0)
            nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    for (int share = 0; share < SHARES; share++) {
        assert_int_equal(tally.times_done[share], SHARES - share);
        assert_int_equal(tally.own_shares[share], share);
    }
    workers_free(tally.workers);
}

TEST(an_owner_alone_does_every_share) {
    expect_each_share_once(1);
}

TEST(each_share_is_done_once_however_many_help) {
    expect_each_share_once(2);
    expect_each_share_once(9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_owner_alone_does_every_share),
        cmocka_unit_test(each_share_is_done_once_however_many_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
