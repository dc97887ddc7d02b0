// UTF-8 and UTF-16, and users' text made fit to quote in a message.
#ifndef SKUA_IO_UNICODE_H
#define SKUA_IO_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_continuation_byte(char byte) { return ((uint8_t)byte & 0xC0) == 0x80; }
static inline int lower_case(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; } // of ASCII alone
static inline bool is_control(uint32_t character) { return character < ' ' || (character >= 0x7F && character < 0xA0); }
static inline bool is_high_surrogate(uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
static inline bool is_low_surrogate(uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

// Says whether the text is this lower-case ASCII word, in any case.
bool sk_is_word(const char *text, size_t size, const char *word);

// Returns the length of the character that starts the `size` bytes, or 0 if they do not start with valid UTF-8.
size_t sk_utf8_decode(const char *text, size_t size, uint32_t *code_point);

// Writes up to four bytes, and returns how many.
size_t sk_utf8_encode(uint32_t code_point, char *out);

// Returns the length of the longest start of valid UTF-8 that is whole characters and at most `most` bytes.
size_t sk_utf8_fit(const char *text, size_t size, size_t most);

// Writes up to three bytes for each unit, and returns how many. Half of a surrogate pair gives invalid UTF-8.
size_t sk_utf16_to_utf8(const uint8_t *bytes, size_t units, bool big_endian, char *out);

typedef struct excerpt {
    char text[48];
} excerpt;

// Shortens valid UTF-8 and blanks its control characters, so that a message stays one harmless line. What
// cannot be seen, such as a no-break space or a separate accent, is written as its \u escape.
excerpt sk_excerpt(const char *text, size_t size);

#endif
