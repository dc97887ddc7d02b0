// From a file's bytes to the UTF-8 text that the parser reads.
#include "io/json/json.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool starts_with(const json_document *document, const char *start) {
    return document->size >= strlen(start) && memcmp(document->text, start, strlen(start)) == 0;
}

static int byte_at(const json_document *document, uint32_t at) {
    return at < document->size ? (uint8_t)document->text[at] : -1;
}

// JSON starts with an ASCII character, so zero bytes give away a wide encoding even without its byte-order mark.
static bool is_utf16(const json_document *document, bool big_endian) {
    int high = byte_at(document, !big_endian), low = byte_at(document, big_endian);
    return (high == 0xFE && low == 0xFF) || (high == 0 && low > 0);
}

bool sk_json_decode(json_document *document) {
    bool big_endian = is_utf16(document, true);
    if (document->size % 2 == 0 && (big_endian || is_utf16(document, false))) {
        size_t units = document->size / 2;
        document->converted = sk_allocate(document->heap, 3 * units);
        if (!document->converted) return false;
        document->size =
            (uint32_t)sk_utf16_to_utf8((const uint8_t *)document->text, units, big_endian, document->converted);
        document->text = document->converted;
    }
    // A tool that adds a mark does not always look for the one that is there.
    while (starts_with(document, BYTE_ORDER_MARK)) {
        document->text += sizeof BYTE_ORDER_MARK - 1;
        document->size -= sizeof BYTE_ORDER_MARK - 1;
    }
    return true;
}
