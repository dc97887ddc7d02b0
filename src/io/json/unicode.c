#include "io/json/unicode.h"

#include <stdio.h>
#include <string.h>

// By length in bytes: the first code point that needs it, and the mark in the leading byte.
static const uint32_t first_of_length[] = {0, 0, 0x80, 0x800, 0x10000, 0x110000};
static const uint8_t leading_mark[] = {0, 0, 0xC0, 0xE0, 0xF0, 0xF8};

bool sk_is_word(const char *text, size_t size, const char *word) {
    size_t same = 0;
    while (same < size && word[same] && lower_case(text[same]) == word[same]) same++;
    return same == size && !word[same];
}

size_t sk_utf8_decode(const char *text, size_t size, uint32_t *code_point) {
    if (size == 0 || is_continuation_byte(text[0])) return 0;
    uint8_t lead = (uint8_t)text[0];
    size_t length = 1;
    while (length < 4 && lead >= leading_mark[length + 1]) length++;
    if (length > size) return 0;
    uint32_t value = (uint32_t)(lead - leading_mark[length]);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation_byte(text[i])) return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3F);
    }
    if (value < first_of_length[length] || value >= first_of_length[length + 1]) return 0;
    if (is_high_surrogate(value) || is_low_surrogate(value)) return 0;
    *code_point = value;
    return length;
}

size_t sk_utf8_encode(uint32_t code_point, char *out) {
    size_t length = 1;
    while (length < 4 && code_point >= first_of_length[length + 1]) length++;
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    out[0] = (char)(leading_mark[length] | code_point);
    return length;
}

size_t sk_utf8_fit(const char *text, size_t size, size_t most) {
    if (size <= most) return size;
    while (most > 0 && is_continuation_byte(text[most])) most--;
    return most;
}

static uint32_t unit_at(const uint8_t *bytes, size_t index, bool big_endian) {
    return (uint32_t)bytes[2 * index + !big_endian] << 8 | bytes[2 * index + big_endian];
}

size_t sk_utf16_to_utf8(const uint8_t *bytes, size_t units, bool big_endian, char *out) {
    size_t size = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t value = unit_at(bytes, i, big_endian);
        if (is_high_surrogate(value) && i + 1 < units && is_low_surrogate(unit_at(bytes, i + 1, big_endian)))
            value = join_surrogates(value, unit_at(bytes, ++i, big_endian));
        size += sk_utf8_encode(value, out + size);
    }
    return size;
}

// The characters that make two names look alike and differ.
static bool is_unseen(uint32_t character) {
    static const uint16_t ranges[][2] = {
        {0x00A0, 0x00A0}, // no-break space
        {0x00AD, 0x00AD}, // soft hyphen
        {0x0300, 0x036F}, // combining accents
        {0x2000, 0x200F}, // spaces, joiners and marks of direction
        {0x2028, 0x202F}, // line ends, overrides of direction and the narrow no-break space
        {0x205F, 0x206F}, // more of the same
        {0xFEFF, 0xFEFF}, // byte-order mark
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

excerpt sk_excerpt(const char *text, size_t size) {
    static const char ellipsis[] = "...";
    excerpt quoted = {{0}};
    for (size_t at = 0, written = 0; at < size;) {
        uint32_t character = 0;
        size_t length = sk_utf8_decode(text + at, size - at, &character);
        char shown[sizeof "\\u0000"];
        size_t width = is_unseen(character) ? (size_t)snprintf(shown, sizeof shown, "\\u%04X", (uint16_t)character)
                                            : sk_utf8_encode(is_control(character) ? '?' : character, shown);
        if (written + width + sizeof ellipsis > sizeof quoted.text) {
            memcpy(quoted.text + written, ellipsis, sizeof ellipsis);
            break;
        }
        memcpy(quoted.text + written, shown, width);
        written += width;
        at += length ? length : 1;
    }
    return quoted;
}
