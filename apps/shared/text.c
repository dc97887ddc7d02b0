#include "text.h"

#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_TEXT = 256 };

void text_free(text *text) {
    free(text->bytes);
    *text = (struct text){0};
}

// Lengthens the text, and returns where the new bytes go.
static char *extend(text *text, size_t size) {
    if (!text->bytes || size >= text->capacity - text->size) {
        text->capacity = text->size + text->size / 2 + size + SMALLEST_TEXT;
        text->bytes = reallocate(text->bytes, text->capacity, 1);
    }
    text->size += size;
    text->bytes[text->size] = 0;
    return text->bytes + text->size - size;
}

void text_add_bytes(text *text, const char *bytes, size_t size) { memcpy(extend(text, size), bytes, size); }

void text_add(text *text, const char *words) { text_add_bytes(text, words, strlen(words)); }

void text_format_list(text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char usual[SMALLEST_TEXT]; // spares short pieces a second formatting
    int size = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    if (size >= SMALLEST_TEXT)
        (void)vsnprintf(extend(text, (size_t)size), (size_t)size + 1, format, arguments);
    else
        text_add_bytes(text, usual, size > 0 ? (size_t)size : 0);
}

void text_format(text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}
