// A decimal is first estimated in double precision. That settles the float unless the estimate lies next to the
// midpoint of two floats, and then the digits are compared with the midpoint's own, which are finite in number.
#include "io/json/decimal.h"

#include <string.h>

enum {
    MOST_DIGITS = 120,        // a midpoint of two floats has at most 113 significant digits
    ESTIMATE_DIGITS = 19,     // as many as always fit in 64 bits
    EXPONENT_CAP = 500000000, // more than any file has digits, so that a capped exponent still decides
    OVERFLOW_POINT = 40,      // 0.1e40 is past the largest float
    UNDERFLOW_POINT = -46,    // 1e-46 is under half of the smallest
    INFINITY_BITS = 0x7F800000
};

// Relative. The estimate's own error is under 1e-15, and floats are at least 6e-8 apart.
#define ESTIMATE_MARGIN 1e-14

// The value is 0.digits × 10^point. Neither the first digit nor, unless `cut`, the last is zero.
typedef struct decimal {
    uint8_t digits[MOST_DIGITS];
    int count, point;
    bool negative;
    bool cut; // digits other than zero were left off the end
} decimal;

bool sk_hex_to_integer(const char *text, size_t count, uint32_t *value) {
    *value = 0;
    for (size_t i = 0; i < count; i++) {
        int letter = text[i] | ('a' - 'A');
        if (!is_digit(text[i]) && (letter < 'a' || letter > 'f')) return false;
        *value = *value << 4 | (uint32_t)(is_digit(text[i]) ? text[i] - '0' : letter - 'a' + 10);
    }
    return true;
}

static const char *past_sign(const char *at, const char *end) { return at + (at < end && (*at == '-' || *at == '+')); }

static const char *past_digits(const char *at, const char *end) {
    while (at < end && is_digit(*at)) at++;
    return at;
}

bool sk_is_decimal(const char *text, size_t size) {
    const char *end = text + size, *first = past_sign(text, end), *at = past_digits(first, end);
    if (at - first > 1 && *first == '0') return false;
    bool has_point = at < end && *at == '.';
    if (has_point) at = past_digits(at + 1, end);
    if (at - first == has_point) return false;
    if (at == end) return true;
    if (*at != 'e' && *at != 'E') return false;
    const char *exponent = past_sign(at + 1, end);
    return exponent < end && past_digits(exponent, end) == end;
}

static int read_exponent(const char *at, const char *end) {
    bool negative = *at == '-';
    int64_t exponent = 0;
    for (; at < end && exponent < EXPONENT_CAP; at++)
        if (is_digit(*at)) exponent = exponent * 10 + (*at - '0');
    if (exponent > EXPONENT_CAP) exponent = EXPONENT_CAP;
    return (int)(negative ? -exponent : exponent);
}

static void read_decimal(const char *at, const char *end, decimal *number) {
    number->count = number->point = 0;
    number->cut = false;
    number->negative = *at == '-';
    bool in_fraction = false;
    for (at = past_sign(at, end); at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            in_fraction = true;
        } else if (*at == '0' && number->count == 0) {
            number->point -= in_fraction;
        } else {
            number->point += !in_fraction;
            if (number->count < MOST_DIGITS)
                number->digits[number->count++] = (uint8_t)(*at - '0');
            else
                number->cut |= *at != '0';
        }
    }
    if (at < end) number->point += read_exponent(at + 1, end);
    while (!number->cut && number->count > 0 && number->digits[number->count - 1] == 0) number->count--;
}

static double estimate(const decimal *number) {
    int used = number->count < ESTIMATE_DIGITS ? number->count : ESTIMATE_DIGITS;
    uint64_t leading = 0;
    for (int i = 0; i < used; i++) leading = leading * 10 + number->digits[i];
    int exponent = number->point - used;
    double power = 1, square = 10;
    for (int left = exponent < 0 ? -exponent : exponent; left; left >>= 1) {
        if (left & 1) power *= square;
        square *= square;
    }
    return exponent < 0 ? (double)leading / power : (double)leading * power;
}

// Multiplies a whole number, held last digit first, and returns its new count of digits.
static int multiply_digits(uint8_t *digits, int count, uint64_t factor) {
    uint64_t carry = 0;
    int i = 0;
    for (; i < count || carry; i++) {
        if (i < count) carry += digits[i] * factor;
        digits[i] = (uint8_t)(carry % 10);
        carry /= 10;
    }
    return i;
}

// Returns the sign of the number less the midpoint of the float with these bits and the next float.
static int compare_with_midpoint(const decimal *number, uint32_t bits) {
    uint32_t biased = bits >> 23, significand = (bits & 0x7FFFFF) | (biased ? 0x800000 : 0);
    int exponent = (biased ? (int)biased : 1) - 151; // the midpoint is (2 × significand + 1) × 2^exponent

    // Halving is multiplying by five and moving the point.
    uint8_t digits[MOST_DIGITS] = {1};
    int count = 1;
    uint64_t factor = 2 * (uint64_t)significand + 1;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left--) {
        factor *= exponent < 0 ? 5 : 2;
        if (factor < UINT64_MAX / 64) continue;
        count = multiply_digits(digits, count, factor);
        factor = 1;
    }
    count = multiply_digits(digits, count, factor);
    int point = count + (exponent < 0 ? exponent : 0);

    if (number->point != point) return number->point - point;
    for (int i = 0; i < count || i < number->count; i++) {
        int difference = (i < number->count ? number->digits[i] : 0) - (i < count ? digits[count - 1 - i] : 0);
        if (difference) return difference;
    }
    return number->cut;
}

static uint32_t nearest_bits(double value) {
    float rounded = (float)value;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

static uint32_t magnitude_bits(const decimal *number) {
    if (number->count == 0 || number->point <= UNDERFLOW_POINT) return 0;
    if (number->point >= OVERFLOW_POINT) return INFINITY_BITS;
    double near = estimate(number);
    uint32_t below = nearest_bits(near * (1 - ESTIMATE_MARGIN)), above = nearest_bits(near * (1 + ESTIMATE_MARGIN));
    if (below == above) return below;
    int side = compare_with_midpoint(number, below);
    return side > 0 || (side == 0 && below % 2) ? above : below;
}

float sk_decimal_to_float(const char *text, size_t size) {
    decimal number;
    read_decimal(text, text + size, &number);
    uint32_t bits = magnitude_bits(&number) | (uint32_t)number.negative << 31;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float sk_decimal_remainder(const char *text, size_t size) {
    decimal number;
    read_decimal(text, text + size, &number);
    if (number.count == 0 || number.point <= UNDERFLOW_POINT) return 0;
    double near = estimate(&number);
    return (float)((number.negative ? -near : near) - sk_decimal_to_float(text, size));
}

bool sk_decimal_to_integer(const char *text, size_t size, uint64_t *magnitude, bool *negative) {
    decimal number;
    read_decimal(text, text + size, &number);
    *magnitude = 0;
    *negative = number.negative && number.count > 0;
    if (number.count == 0) return true;
    if (number.count > number.point) return false;
    for (int i = 0; i < number.point; i++) {
        uint64_t digit = i < number.count ? number.digits[i] : 0;
        if (*magnitude > (UINT64_MAX - digit) / 10) return false;
        *magnitude = *magnitude * 10 + digit;
    }
    return true;
}
