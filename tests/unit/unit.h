/* What every unit test needs: cmocka, and a comparison of doubles. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double actual_value = (actual);                                                                                \
        double expected_value = (expected);                                                                            \
        if (!(fabs(actual_value - expected_value) <= (tolerance)))                                                     \
            fail_msg("%s is %.9g, not within %g of %.9g", #actual, actual_value, (double)(tolerance), expected_value); \
    } while (0)
