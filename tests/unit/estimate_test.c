#include "unit.h"

#include "base/estimate.h"
#include "base/memory.h"

/* Samples of 1 and -1 in turn, and a 0 if the count is odd. */
static double quantile_from(int count) {
    double samples[200] = {0};
    int even = count - count % 2;
    for (int i = 0; i < even; i++)
        samples[i] = i % 2 ? 1 : -1;
    return estimate_mean(samples, count).margin / sqrt((double)even / (count - 1) / count);
}

TEST(margins_follow_the_published_table_of_t) {
    static const struct {
        int freedom;
        double quantile;
    } TABLE[] = {{1, 12.706}, {2, 4.303}, {3, 3.182}, {4, 2.776}, {9, 2.262}, {29, 2.045}, {120, 1.980}};
    for (int i = 0; i < COUNT_OF(TABLE); i++)
        assert_near(quantile_from(TABLE[i].freedom + 1), TABLE[i].quantile, 1e-3);
}

TEST(one_sample_says_nothing_of_the_spread) {
    Estimate estimate = estimate_mean((double[]){3}, 1);
    assert_true(estimate.mean == 3 && isinf(estimate.margin));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(margins_follow_the_published_table_of_t),
                                       cmocka_unit_test(one_sample_says_nothing_of_the_spread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
