#include "escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Returns the character's length, or 0 if the bytes are not UTF-8.
static size_t read_character(const unsigned char *bytes, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t ones = 0;
    while (ones < 8 && (bytes[0] << ones & 0x80)) ones++;
    *character = bytes[0] & (0x7FU >> ones);
    if (ones == 0) return 1;
    if (ones == 1 || ones > 4) return 0;
    for (size_t i = 1; i < ones; i++) {
        if (bytes[i] >> 6 != 2) return 0;
        *character = *character << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character >= least[ones] && *character <= 0x10FFFF && !surrogate ? ones : 0;
}

void text_add_escaped(text *text, const char *words, escaping escaping) {
    text_add(text, "");
    while (*words) {
        uint32_t c;
        size_t length = read_character((const unsigned char *)words, &c);
        bool control = c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0xFFFE || c == 0xFFFF; // XML forbids the last two
        if (length == 0 || (control && escaping != FOR_JSON))
            text_add(text, "?");
        else if (control)
            text_format(text, "\\u%04x", (unsigned)c);
        else if (escaping == FOR_JSON && (c == '"' || c == '\\'))
            text_format(text, "\\%c", (char)c);
        else if (escaping == FOR_XML && c < 0x80 && strchr("<>&\"'", (int)c))
            text_format(text, "&#%u;", (unsigned)c);
        else
            text_add_bytes(text, words, length);
        words += length ? length : 1;
    }
}
