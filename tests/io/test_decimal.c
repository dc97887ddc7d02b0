// Decimal conversion, against the C library's, which rounds correctly where the tests run.
#include "io/json/decimal.h"
#include "support/check.h"
#include "support/random.h"

#include <float.h>
#include <stdio.h>

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void check_float(const char *text) {
    float ours = sk_decimal_to_float(text, strlen(text)), theirs = strtof(text, NULL);
    if (bits_of(ours) != bits_of(theirs)) fail_with("%s gave %a, not %a", text, ours, theirs);
}

static float random_float(dice *dice) {
    uint32_t bits = (uint32_t)random_below(dice, 0x7F7FFFFF);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

TEST(the_edges_of_the_float_range_round_correctly) {
    static const char *const texts[] = {"0",
                                        "-0",
                                        "0.000",
                                        "0e999999999999",
                                        "1e-999999999999",
                                        "1e999999999999",
                                        "-1e39",
                                        "1e-45",
                                        "7.006e-46",
                                        "7.007e-46",
                                        "1.17549435e-38",
                                        "3.4028235e38",
                                        "3.4028236e38",
                                        "16777217",
                                        "16777219",
                                        "340282356779733661637539395458142568448",
                                        "340282356779733661637539395458142568447",
                                        "0.1",
                                        "1E+2",
                                        "-3.8e-006",
                                        "0.00000000000000000000000000000000000000000000000000000001e56"};
    for (int i = 0; i < LENGTH(texts); i++) check_float(texts[i]);
}

TEST(random_decimals_round_correctly) {
    dice dice = {1};
    for (int i = 0; i < 100000; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, i % 2 ? "%.*e" : "-%.*g", random_below(&dice, 25), random_float(&dice));
        check_float(text);
    }
}

TEST(midpoints_go_to_the_even_float_and_a_distant_digit_breaks_the_tie) {
    dice dice = {2};
    for (int i = 0; i < 10000; i++) {
        float below = i < 100 ? FLT_TRUE_MIN * (float)i : random_float(&dice);
        double midpoint = ((double)below + nextafterf(below, INFINITY)) / 2;
        char text[256];
        (void)snprintf(text, sizeof text, "%.*e", 14 + i % 8, midpoint);
        check_float(text);
        (void)snprintf(text, sizeof text, "%.200e", midpoint);
        check_float(text);
        text[200] = '1';
        check_float(text);
    }
}

TEST(whole_numbers_are_exact_in_any_spelling) {
    static const struct {
        const char *text;
        uint64_t magnitude;
        bool whole, negative;
    } cases[] = {{"12", 12, true},
                 {"12.000", 12, true},
                 {"1.2e1", 12, true},
                 {"1200e-2", 12, true},
                 {"-7", 7, true, true},
                 {"-0.0", 0, true},
                 {"1e19", 10000000000000000000U, true},
                 {"18446744073709551615", UINT64_MAX, true},
                 {"18446744073709551616"},
                 {"1e20"},
                 {"1e400000000"},
                 {"0.5"},
                 {"12.0000000000000000000001"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        uint64_t magnitude;
        bool negative;
        assert_int_equal(sk_decimal_to_integer(cases[i].text, strlen(cases[i].text), &magnitude, &negative),
                         cases[i].whole);
        if (cases[i].whole) assert_true(magnitude == cases[i].magnitude && negative == cases[i].negative);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edges_of_the_float_range_round_correctly),
        cmocka_unit_test(random_decimals_round_correctly),
        cmocka_unit_test(midpoints_go_to_the_even_float_and_a_distant_digit_breaks_the_tie),
        cmocka_unit_test(whole_numbers_are_exact_in_any_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
