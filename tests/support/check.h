// cmocka, with the checks and the shorthand that every test file uses.
#ifndef SKUA_TESTS_CHECK_H
#define SKUA_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <skua/skua.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

// For a count of seeds or rounds. Sanitizers make each several times slower, so their builds take a quarter.
#ifdef SKUA_SANITIZED
#define TRIALS(count) (((count) + 3) / 4)
#else
#define TRIALS(count) (count)
#endif

// Fails the test with a printf message. Unlike cmocka's own checks, it is known to the analyser not to return.
#define fail_with(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line, const char *format, ...);

// All of these fail on NaN.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_below(value, high) assert_between(value, -INFINITY, high)
#define assert_above(value, low) assert_between(value, low, INFINITY)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_within_percent(value, expected, percent)                                                                \
    assert_near(value, expected, fabs((double)(expected)) * (percent) / 100)
#define assert_at(point, x, y, tolerance) check_at(point, x, y, tolerance, #point, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_ok(result) assert_int_equal(result, SKUA_OK)

void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line);
void check_at(skua_vec2 point, double x, double y, double tolerance, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
