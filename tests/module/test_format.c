// The WebAssembly module's vsnprintf against the C library's.
#include "../../apps/module/format.c" // NOLINT(bugprone-suspicious-include): no native library has it
#include "support/check.h"
#include "support/random.h"

#include <float.h>
#include <stdio.h>

enum { ROOM = 400 };

__attribute__((format(printf, 2, 3))) static void assert_same(size_t size, const char *format, ...) {
    char own[ROOM] = {0}, expected[ROOM] = {0};
    va_list arguments;
    va_start(arguments, format);
    const int length = module_format(own, size, format, arguments);
    assert_int_equal(length, vsnprintf(expected, size, format, arguments));
    va_end(arguments);
    assert_string_equal(own, expected);
}

static void assert_same_real(double value) {
    assert_same(ROOM, "%g %.9g %.0f %.2f", value, value, value, value / 1e290);
}

TEST(text_and_whole_numbers_are_written_alike_and_cut_alike) {
    for (size_t size = 0; size < 140; size++) {
        assert_same(size, "%s|%.*s|%.2s|%c|%%|%d %d %d %u", "é", 3, "abcdef", "x", 'q', 0, -7, INT32_MIN, UINT32_MAX);
        assert_same(size, "%llu %lld %zu %016llx %02X %04X %X", (unsigned long long)UINT64_MAX, (long long)INT64_MIN,
                    SIZE_MAX, 0xabcULL, 0xfU, 0xfffffU, 0U);
    }
}

TEST(ties_carries_and_extremes_are_written_alike) {
    const double values[] = {0,      0.5,  1.5,     2.5,     100000,       999999.4, 999999.6, 1e6,       1234565,
                             0.0001, 1e-5, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX,  INFINITY, 0.09999999};
    for (int i = 0; i < LENGTH(values); i++) assert_same_real(values[i]), assert_same_real(-values[i]);
    assert_same(ROOM, "%g", (double)NAN);
}

TEST(random_floats_are_written_alike) {
    dice dice = {1};
    for (int i = 0; i < TRIALS(400); i++)
        assert_same_real(ldexp(random_between(&dice, -1, 1), random_below(&dice, i % 2 ? 60 : 250) - 25));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_whole_numbers_are_written_alike_and_cut_alike),
        cmocka_unit_test(ties_carries_and_extremes_are_written_alike),
        cmocka_unit_test(random_floats_are_written_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
