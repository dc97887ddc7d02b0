// The checks that this folder's programs share. A failed one ends the program.
#ifndef SKUA_RELEASE_EXPECT_H
#define SKUA_RELEASE_EXPECT_H

#include <math.h>
#include <skua/skua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846
#define STEP (1.0f / 60)
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
#define V(x, y) ((skua_vec2){x, y})

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == SKUA_OK)
#define TEXT(text, expected) EXPECT(strcmp(text, expected) == 0)
#define NEAR(value, expected, tolerance) expect_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define AT(point, x, y, tolerance) expect_at(point, x, y, tolerance, #point, __FILE__, __LINE__)

static inline void expect(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

static inline void expect_near(double value, double expected, double tolerance, const char *what, const char *file,
                               int line) {
    if (fabs(value - expected) <= tolerance) return;
    (void)fprintf(stderr, "%s:%d: %s: %.9g is not within %g of %.9g\n", file, line, what, value, tolerance, expected);
    exit(EXIT_FAILURE);
}

static inline void expect_at(skua_vec2 point, double x, double y, double tolerance, const char *what, const char *file,
                             int line) {
    expect_near(point.x, x, tolerance, what, file, line);
    expect_near(point.y, y, tolerance, what, file, line);
}

#endif
