// Numbers written in decimal, converted without the C library, whose results follow the locale and the platform.
#ifndef SKUA_IO_DECIMAL_H
#define SKUA_IO_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }

// Reads exactly `count` hexadecimal digits, at most 8, in either case.
bool sk_hex_to_integer(const char *text, size_t count, uint32_t *value);

// Says whether the text is a JSON number, or one with a plus sign or with digits on only one side of its point. A
// leading zero is refused: 010 may be octal, and [1,000] one number.
bool sk_is_decimal(const char *text, size_t size);

// The text of these three must pass sk_is_decimal.

// Returns the nearest float, the even one in a tie, and infinity past the largest. Needs the standard float mode.
float sk_decimal_to_float(const char *text, size_t size);

// Returns what that float leaves out of the number, to about 15 digits of the whole. It must be finite.
float sk_decimal_remainder(const char *text, size_t size);

// False unless the value is whole, as 12, 12.0 and 1.2e1 are, and its magnitude fits.
bool sk_decimal_to_integer(const char *text, size_t size, uint64_t *magnitude, bool *negative);

#endif
