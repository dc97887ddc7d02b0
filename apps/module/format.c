#include "format.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    DEFAULT_PRECISION = 6,
    LEAST_PLAIN_EXPONENT = -4, // below it, %g writes an exponent
    FRACTION_BITS = 52,        // of a double
    EXPONENT_BIAS = 1075,      // with the fraction taken as a whole number
    WHOLE_DIGITS = 310,        // the largest double has 309
    ALL_DIGITS = WHOLE_DIGITS + EXPONENT_BIAS
};

typedef struct output {
    char *text;
    size_t size, length; // the length counts what did not fit
} output;

// A double's exact value, one decimal digit a byte. The units are at WHOLE_DIGITS - 1.
typedef struct decimal {
    uint8_t digits[ALL_DIGITS];
} decimal;

static void put(output *out, int character) {
    if (++out->length < out->size) out->text[out->length - 1] = (char)character;
}

static void put_text(output *out, const char *text, int most) {
    for (int i = 0; i != most && text[i]; i++) put(out, text[i]);
}

static void put_whole(output *out, uint64_t value, int letter, int width) {
    const unsigned base = letter == 'x' || letter == 'X' ? 16 : 10;
    if (value >= base || width > 1) put_whole(out, value / base, letter, width - 1);
    const int digit = (int)(value % base);
    put(out, digit < 10 ? '0' + digit : letter - ('x' - 'a') + digit - 10);
}

// Multiplies the digits up to `last` by a factor, and adds `carry` to the last.
static void multiply_add(decimal *number, int last, unsigned factor, uint64_t carry) {
    for (int i = last; i >= 0; i--, carry /= 10) {
        carry += (uint64_t)number->digits[i] * factor;
        number->digits[i] = (uint8_t)(carry % 10);
    }
}

static void expand(decimal *number, double magnitude) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const int biased = (int)(bits >> FRACTION_BITS);
    const uint64_t one = 1ULL << FRACTION_BITS, whole = bits % one + (biased ? one : 0);
    const int exponent = whole ? (biased ? biased : 1) - EXPONENT_BIAS : 0;
    // 2^-n is 5^n, written n places further right.
    const int last = WHOLE_DIGITS - 1 + (exponent < 0 ? -exponent : 0);
    multiply_add(number, last, 0, whole);
    for (int i = exponent < 0 ? -exponent : exponent; i > 0; i--) multiply_add(number, last, exponent < 0 ? 5 : 2, 0);
}

// The place of the first digit that is not zero, or of the units if there is none.
static int first_digit(const decimal *number) {
    for (int i = 0; i < ALL_DIGITS; i++)
        if (number->digits[i]) return i;
    return WHOLE_DIGITS - 1;
}

// Rounds to the nearest, and a tie to even. Returns the place of the last digit that is not zero, or 0.
static int round_at(decimal *number, int last) {
    bool beyond_tie = false;
    for (int i = last + 2; i < ALL_DIGITS; i++) beyond_tie |= number->digits[i] != 0;
    multiply_add(number, last, 1, number->digits[last + 1] + (beyond_tie || number->digits[last] % 2) > 5);
    memset(&number->digits[last + 1], 0, (size_t)(ALL_DIGITS - last - 1));
    while (last > 0 && !number->digits[last]) last--;
    return last;
}

static void put_digits(output *out, const decimal *number, int first, int units, int last) {
    for (int i = first < units ? first : units; i <= units || i <= last; i++) {
        if (i == units + 1) put(out, '.');
        put(out, '0' + number->digits[i]);
    }
}

static void put_real(output *out, double value, int letter, int precision) {
    if (signbit(value)) put(out, '-');
    if (!isfinite(value)) {
        put_text(out, isnan(value) ? "nan" : "inf", -1);
        return;
    }
    decimal number = {{0}};
    expand(&number, fabs(value));
    const int units = WHOLE_DIGITS - 1;
    const bool is_fixed = letter == 'f';
    const int last = round_at(&number, is_fixed ? units + precision : first_digit(&number) + precision - 1);
    const int first = first_digit(&number), exponent = units - first;
    const bool is_plain = is_fixed || (exponent >= LEAST_PLAIN_EXPONENT && exponent < precision);
    put_digits(out, &number, first, is_plain ? units : first, is_fixed ? units + precision : last);
    if (is_plain) return;
    put_text(out, exponent < 0 ? "e-" : "e+", -1);
    put_whole(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 'd', 2);
}

static int read_count(const char **format, va_list *arguments) {
    if (**format == '*') return ++*format, va_arg(*arguments, int);
    int count = 0;
    while (**format >= '0' && **format <= '9') count = 10 * count + *(*format)++ - '0';
    return count;
}

// Writes the conversion that follows a percent sign, and returns the rest of the format.
static const char *convert(output *out, const char *format, va_list *arguments) {
    int width = read_count(&format, arguments), precision = -1;
    if (*format == '.') format++, precision = read_count(&format, arguments);
    size_t bytes = sizeof(int);
    for (; *format == 'l' || *format == 'z'; format++) bytes = format[-1] == 'l' ? sizeof(long long) : sizeof(long);
    const char letter = *format;
    if (letter == 's') {
        put_text(out, va_arg(*arguments, const char *), precision);
    } else if (letter == 'f' || letter == 'g') {
        put_real(out, va_arg(*arguments, double), letter, precision < 0 ? DEFAULT_PRECISION : precision);
    } else if (letter == 'd' || letter == 'u' || letter == 'x' || letter == 'X') {
        const bool is_wide = bytes > sizeof(int);
        uint64_t value = is_wide ? va_arg(*arguments, uint64_t) : (uint64_t)va_arg(*arguments, int);
        if (letter == 'd' && (int64_t)value < 0) put(out, '-'), value = -value, width--;
        put_whole(out, is_wide ? value : (uint32_t)value, letter, width);
    } else {
        put(out, letter == 'c' ? va_arg(*arguments, int) : letter);
    }
    return format + 1;
}

int module_format(char *text, size_t size, const char *format, va_list arguments) {
    output out = {text, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    while (*format) {
        if (*format == '%')
            format = convert(&out, format + 1, &rest);
        else
            put(&out, *format++);
    }
    va_end(rest);
    if (size) text[out.length < size ? out.length : size - 1] = 0;
    return (int)out.length;
}
