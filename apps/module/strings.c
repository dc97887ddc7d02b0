// String functions for the module. The engine gives them only names and short words, for which the C library's way of
// reading a word at a time is not worth its size.
#include <stdint.h>
#include <string.h>

size_t strlen(const char *text) {
    size_t size = 0;
    while (text[size]) size++;
    return size;
}

void *memchr(const void *bytes, int wanted, size_t size) {
    for (const unsigned char *at = bytes; size > 0; size--, at++)
        if (*at == (unsigned char)wanted) return (void *)at;
    return NULL;
}

char *strchr(const char *text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

size_t strcspn(const char *text, const char *stops) {
    size_t size = 0;
    while (!strchr(stops, text[size])) size++; // the final zero is always found
    return size;
}

int strncmp(const char *a, const char *b, size_t most) {
    for (size_t i = 0; i < most && (a[i] || b[i]); i++)
        if (a[i] != b[i]) return (unsigned char)a[i] - (unsigned char)b[i];
    return 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, SIZE_MAX); }

char *strstr(const char *text, const char *word) {
    for (size_t size = strlen(word); strncmp(text, word, size) != 0; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strncpy(char *restrict out, const char *restrict text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = *text;
        if (*text) text++;
    }
    return out;
}
