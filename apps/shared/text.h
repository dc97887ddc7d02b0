// Text built up in memory.
#ifndef SKUA_SHARED_TEXT_H
#define SKUA_SHARED_TEXT_H

#include <stdarg.h>
#include <stddef.h>

// A zeroed text is empty. Once anything has been added, its bytes end with a zero.
typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

void text_free(text *text);
void text_add_bytes(text *text, const char *bytes, size_t size);
void text_add(text *text, const char *words);
__attribute__((format(printf, 2, 3))) void text_format(text *text, const char *format, ...);
void text_format_list(text *text, const char *format, va_list arguments);

#endif
