// What JavaScript needs beside the public API, and what it supplies in place of the C library.
#include <skua/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

SKUA_API void *module_allocate(size_t size);
SKUA_API void module_release(void *memory);

void *module_allocate(size_t size) { return malloc(size); }
void module_release(void *memory) { free(memory); }

// Only messages are formatted. The C library's way would be a twentieth of the download, and would need WASI.
#ifdef __wasm__
__attribute__((import_module("skua"), import_name("format")))
#endif
int module_format(char *out, size_t size, const char *format, va_list arguments);

int vsnprintf(char *out, size_t size, const char *format, va_list arguments) {
    return module_format(out, size, format, arguments);
}
