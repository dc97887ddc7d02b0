// Users' words, made safe for where they are written.
#ifndef SKUA_SHARED_ESCAPE_H
#define SKUA_SHARED_ESCAPE_H

#include "text.h"

typedef enum escaping {
    FOR_TERMINAL, // control characters become '?'
    FOR_JSON,     // the inside of a string
    FOR_XML       // content or an attribute's value
} escaping;

// Writes someone else's words so that they stay words. Bytes that are not UTF-8 become '?'.
void text_add_escaped(text *text, const char *words, escaping escaping);

#endif
