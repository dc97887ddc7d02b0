#include "io/replay/format.h"

#include "io/json/unicode.h"

bool sk_is_game_name(const char *name, size_t size) {
    if (size == 0 || size > SKUA_MAX_NAME) return false;
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character;
        length = sk_utf8_decode(name + at, size - at, &character);
        if (length == 0 || character == 0) return false;
    }
    return true;
}
