// A reader of JSON (RFC 8259) in UTF-8 or UTF-16. It refuses repeated keys, and takes the liberties of hand-typed text
// that have one meaning: comments, a comma after the last item, single quotes, bare keys, numbers such as .5 and +1,
// and true, false and null in any case.
//
// A document is one array of values in the order of the text. A list is followed by its items, and an object by its
// keys and values in turn. Every value remembers where it was written, so a message needs only the value.
#ifndef SKUA_IO_JSON_H
#define SKUA_IO_JSON_H

#include "base/memory.h"
#include "io/json/unicode.h"

#include <stdarg.h>

typedef enum json_kind {
    JSON_KIND_NULL,
    JSON_KIND_FLAG,
    JSON_KIND_NUMBER,
    JSON_KIND_STRING,
    JSON_KIND_LIST,
    JSON_KIND_OBJECT
} json_kind;

typedef struct json_value {
    json_kind kind;
    uint32_t offset; // of its first byte in the text
    uint32_t size;   // items of a list, keys of an object, decoded bytes of a string; otherwise bytes of text
    union {
        uint32_t span;   // a list or object: values from here to the end of its contents; UINT32_MAX while open
        uint32_t string; // a string: where it starts in the document's strings
    };
} json_value;

typedef struct json_document {
    heap *heap;
    const char *text; // UTF-8: the caller's bytes, or `converted`
    uint32_t size;
    char *converted;
    ARRAY(json_value) values; // the first is the root
    ARRAY(char) strings;      // decoded, each with a final zero
} json_document;

// The bytes must outlive the document. Free it whatever the result: SKUA_BAD_FILE, SKUA_OVER_LIMIT or
// SKUA_OUT_OF_MEMORY.
skua_result sk_json_parse(heap *heap, const void *bytes, size_t size, json_document *document, skua_error *error);
void sk_json_free(json_document *document);

// Makes the text UTF-8 without a byte-order mark. False if memory runs out.
bool sk_json_decode(json_document *document);

static inline bool json_is_container(const json_value *value) {
    return value->kind == JSON_KIND_LIST || value->kind == JSON_KIND_OBJECT;
}

// The first item of a list or key of an object is `value + 1`; this gives whatever follows that one.
static inline const json_value *json_next(const json_value *value) {
    return value + (json_is_container(value) ? value->span : 1);
}

static inline const char *json_text(const json_document *document, const json_value *value) {
    return document->strings.items + value->string;
}

static inline bool json_flag(const json_document *document, const json_value *value) {
    return lower_case(document->text[value->offset]) == 't';
}

// Says whether the value is a string with just this text.
bool sk_json_equals(const json_document *document, const json_value *value, const char *text);

// As above, but in any case and with any spaces round it. `word` is in lower case.
bool sk_json_spells(const json_document *document, const json_value *value, const char *word);

// Return the value under the first key that equals or that spells this one, or NULL.
const json_value *sk_json_find(const json_document *document, const json_value *object, const char *key);
const json_value *sk_json_find_word(const json_document *document, const json_value *object, const char *key);

// A string and what it stands for, to be sorted for look-up.
typedef struct json_name {
    const json_value *string;
    uint32_t index;
} json_name;

// Orders strings by length and then by bytes.
int sk_json_compare(const json_document *document, const json_value *a, const json_value *b);

// Sorts by string and then by index, in n log n for any input, which a hash table could not promise.
void sk_json_sort(const json_document *document, json_name *names, size_t count);

// Quotes a string's content, or the text of a number, flag or null.
excerpt sk_json_excerpt(const json_document *document, const json_value *value);

// Fills in an error with the line and column of `offset`, and the message "path.to[2].value: cause". The root, or a
// NULL value, has no path. It takes time in proportion to the offset.
void sk_json_describe(const json_document *document, const json_value *value, uint32_t offset, skua_error *error,
                      skua_result code, const char *format, va_list arguments);

#endif
