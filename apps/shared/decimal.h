// Numbers as text, with the same digits from every C library.
#ifndef SKUA_SHARED_DECIMAL_H
#define SKUA_SHARED_DECIMAL_H

#include "text.h"

#include <stdint.h>

// Writes count / 10^decimals, without trailing zeros.
void text_add_scaled(text *text, int64_t count, int decimals);

// Writes a finite float with few digits, as a JSON number that reads back as the same float.
void text_add_float(text *text, float value);

#endif
