#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { FORMAT_SIZE = 256 }; // bytes, up to a format's last %g

// Returns the place in the printed text that goes with `place` in the format.
static size_t printed_up_to(const char *place, const char *format, va_list arguments) {
    char start[FORMAT_SIZE];
    (void)snprintf(start, sizeof start, "%.*s", (int)(place - format), format);
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(NULL, 0, start, copy);
    va_end(copy);
    return (size_t)size;
}

// The host's locale may write 0.5 as 0,5, and C has no way to print in another one. Each %g is mended where it landed,
// since users' text may look just like it.
static void restore_points(char *text, const char *format, va_list arguments) {
    size_t removed = 0; // some locales' point is several bytes
    for (const char *at = strchr(format, '%'), *letter; at; at = strchr(letter + 1, '%')) {
        letter = at + 1 + strspn(at + 1, ".0123456789");
        if (*letter != 'g') continue;
        size_t start = printed_up_to(at, format, arguments) - removed;
        size_t end = printed_up_to(letter + 1, format, arguments) - removed;
        if (start >= strlen(text)) return;
        char *point = text + start + strspn(text + start, "-0123456789");
        if (point >= text + end || !*point || (*point >= 'a' && *point <= 'z')) continue; // 12, 1e+15, inf
        size_t width = strcspn(point, "0123456789");
        memmove(point + 1, point + width, strlen(point + width) + 1);
        *point = '.';
        removed += width - 1;
    }
}

void sk_format_list(char *text, size_t size, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    (void)vsnprintf(text, size, format, copy);
    va_end(copy);
    restore_points(text, format, arguments);
}

skua_result sk_error_set_list(skua_error *error, skua_result code, const char *format, va_list arguments) {
    if (!error) return code;
    error->code = code;
    error->line = error->column = 0;
    sk_format_list(error->message, sizeof error->message, format, arguments);
    return code;
}

skua_result sk_error_set(skua_error *error, skua_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sk_error_set_list(error, code, format, arguments);
    va_end(arguments);
    return code;
}

const char *skua_result_name(skua_result code) {
    switch (code) {
    case SKUA_OK: return "ok";
    case SKUA_BAD_ARGUMENT: return "bad argument";
    case SKUA_BAD_HANDLE: return "bad handle";
    case SKUA_BAD_GEOMETRY: return "bad geometry";
    case SKUA_OVER_LIMIT: return "over a limit";
    case SKUA_OUT_OF_MEMORY: return "out of memory";
    case SKUA_BAD_FILE: return "bad file";
    case SKUA_DESYNC: return "desync";
    case SKUA_UNSUPPORTED: return "unsupported";
    }
    return "unknown result";
}
