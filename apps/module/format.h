// A small vsnprintf for the library's messages.
#ifndef SKUA_MODULE_FORMAT_H
#define SKUA_MODULE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

// As vsnprintf in the C locale, for %s, %c, %d, %u, %x, %X, %f and %g, with a precision, `l`, `ll` and `z`, and for
// whole numbers a width that is padded with zeros. Any other letter is printed as it is, as in %%.
int module_format(char *text, size_t size, const char *format, va_list arguments);

#endif
