#include "decimal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_PLAIN_DECIMALS = 12, MOST_PLAIN_ZEROS = 9 };

// Relative: well above the rounding of a few products of doubles, and well below the spacing of floats.
#define SCALING_MARGIN 1e-13

void text_add_scaled(text *text, int64_t count, int decimals) {
    for (; decimals > 0 && count % 10 == 0; decimals--) count /= 10;
    char digits[48];
    char *end = digits + sizeof digits, *start = end;
    uint64_t left = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    for (int place = 0; left > 0 || place <= decimals; place++, left /= 10) {
        if (place == decimals && place > 0) *--start = '.';
        *--start = (char)('0' + left % 10);
    }
    if (count < 0) *--start = '-';
    text_add_bytes(text, start, (size_t)(end - start));
}

static double power_of_ten(int exponent) {
    double power = 1;
    for (int i = abs(exponent); i > 0; i--) power *= 10;
    return exponent < 0 ? 1 / power : power;
}

// Finds the shortest digits × 10^exponent that is safely nearer to a positive float than to either neighbour.
static int64_t shortest_digits(float value, int *exponent) {
    int binary_exponent;
    (void)frexpf(value, &binary_exponent);
    *exponent = (binary_exponent * 1233 + 4096 * 50) / 4096 - 50 - 11; // 1233 / 4096 is log10(2): about 11 digits
    double scale = power_of_ten(-*exponent), exact = value;
    double gap_below = exact - nextafterf(value, 0);
    double gap_above = value < FLT_MAX ? nextafterf(value, INFINITY) - exact : gap_below;
    int64_t low = (int64_t)((exact - gap_below / 2) * scale * (1 + SCALING_MARGIN)) + 1;
    int64_t high = (int64_t)((exact + gap_above / 2) * scale * (1 - SCALING_MARGIN));
    double unit = 1;
    for (; (low + 9) / 10 <= high / 10; ++*exponent) {
        low = (low + 9) / 10;
        high /= 10;
        unit *= 10;
    }
    int64_t nearest = llround(exact * scale / unit);
    if (nearest < low) return low;
    return nearest > high ? high : nearest;
}

void text_add_float(text *text, float value) {
    if (signbit(value)) text_add(text, "-");
    int exponent = 0;
    int64_t digits = value == 0 ? 0 : shortest_digits(fabsf(value), &exponent);
    if (exponent < 0 && exponent >= -MOST_PLAIN_DECIMALS) {
        text_add_scaled(text, digits, -exponent);
    } else if (exponent >= 0 && exponent <= MOST_PLAIN_ZEROS) {
        text_add_scaled(text, digits, 0);
        for (int i = 0; i < exponent; i++) text_add(text, "0");
        text_add(text, ".0"); // readers that take "-0" for an integer would lose its sign
    } else {
        int decimals = 0;
        for (int64_t left = digits; left >= 10; left /= 10) decimals++;
        text_add_scaled(text, digits, decimals);
        text_add(text, "e");
        text_add_scaled(text, exponent + decimals, 0);
    }
}
