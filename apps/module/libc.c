// Stands in for the largest parts of the C library, which would be a twentieth of the download. None is hot in a step.
#include "blocks.h"
#include "format.h"

#ifdef __wasm__
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *module_add_pages(size_t count) {
    const size_t first = __builtin_wasm_memory_grow(0, count);
    return first == SIZE_MAX ? NULL : (void *)(first * MODULE_PAGE);
}

void *malloc(size_t size) { return module_take_block(size); }
void free(void *memory) { module_return_block(memory); }

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    return module_format(text, size, format, arguments);
}

int snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = module_format(text, size, format, arguments);
    va_end(arguments);
    return length;
}

// With bulk memory, each of these is one instruction.
void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

void *memchr(const void *bytes, int wanted, size_t size) {
    for (const unsigned char *at = bytes; size; at++, size--)
        if (*at == (unsigned char)wanted) return (void *)at;
    return NULL;
}

char *strchr(const char *text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

size_t strcspn(const char *text, const char *stops) {
    size_t length = 0;
    while (!strchr(stops, text[length])) length++;
    return length;
}

char *strstr(const char *text, const char *wanted) {
    for (const size_t length = strlen(wanted); strncmp(text, wanted, length) != 0; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strncpy(char *to, const char *from, size_t size) {
    for (size_t i = 0; i < size; i++) to[i] = *from ? *from++ : 0;
    return to;
}
#endif
