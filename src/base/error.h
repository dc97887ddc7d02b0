// Filling in a skua_error.
#ifndef SKUA_BASE_ERROR_H
#define SKUA_BASE_ERROR_H

#include <skua/base.h>
#include <stdarg.h>

// As vsnprintf, but %g writes a decimal point in every locale. `size` is not 0.
void sk_format_list(char *text, size_t size, const char *format, va_list arguments);

// Formats the message in that way, clears line and column, and returns `code`. `error` may be NULL.
__attribute__((format(printf, 3, 4))) skua_result sk_error_set(skua_error *error, skua_result code, const char *format,
                                                               ...);
skua_result sk_error_set_list(skua_error *error, skua_result code, const char *format, va_list arguments);

#endif
