// Typed values and the fields of objects. See loader.h.
#include "io/json/decimal.h"
#include "io/loader/loader.h"
#include "io/loader/spelling.h"
#include "world/world.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HEX_FLOAT_DIGITS = 8, ADVICE_SIZE = 300 };

// Within this a float is right to 0.01 mm, and a scene gives the same state as the calls that take floats.
#define FLOAT_RANGE(world) in_units(world, 256)

typedef struct advice {
    char text[ADVICE_SIZE];
} advice;

static void fail_expected(loader *loader, const json_value *value, const char *wanted) {
    if (value->kind == JSON_KIND_LIST)
        sk_load_fail(loader, value, "expected %s, found a list of %u", wanted, (unsigned)value->size);
    else if (value->kind == JSON_KIND_OBJECT)
        sk_load_fail(loader, value, "expected %s, found an object", wanted);
    else
        sk_load_fail(loader, value,
                     value->kind == JSON_KIND_STRING ? "expected %s, found the string \"%s\"" : "expected %s, found %s",
                     wanted, sk_json_excerpt(&loader->document, value).text);
}

bool sk_value_is(loader *loader, const json_value *value, json_kind kind) {
    static const char *const names[] = {"null", "true or false", "a number", "a string", "a list", "an object"};
    if (!value || loader->failed) return false;
    if (value->kind != kind) fail_expected(loader, value, names[kind]);
    return value->kind == kind;
}

// Returns the text of a number, which a scene may put in quotes, or else NULL. It has the value's size.
static const char *decimal_text(const loader *loader, const json_value *value) {
    if (value->kind == JSON_KIND_NUMBER) return loader->document.text + value->offset;
    if (value->kind != JSON_KIND_STRING || loader->rube) return NULL;
    const char *text = json_text(&loader->document, value);
    return sk_is_decimal(text, value->size) ? text : NULL;
}

static bool read_float(loader *loader, const json_value *value, float *number) {
    const json_document *document = &loader->document;
    uint32_t bits;
    if (loader->rube && value->kind == JSON_KIND_STRING && value->size == HEX_FLOAT_DIGITS &&
        sk_hex_to_integer(json_text(document, value), HEX_FLOAT_DIGITS, &bits)) {
        memcpy(number, &bits, sizeof bits);
        return true;
    }
    const char *text = decimal_text(loader, value);
    if (!text) fail_expected(loader, value, "a number");
    if (!text || loader->failed) return false;
    *number = sk_decimal_to_float(text, value->size);
    return true;
}

float sk_value_number(loader *loader, const json_value *value, range range) {
    float number;
    if (!value || !read_float(loader, value, &number)) return 0;
    if (range.saturates && number > range.high) return range.high;
    if (number >= range.low && number <= range.high) return number;
    excerpt written = sk_json_excerpt(&loader->document, value);
    if (number < 0 && range.low == 0)
        sk_load_fail(loader, value, "must not be negative, but is %s", written.text);
    else
        sk_load_fail(loader, value, "must be from %g to %g, but is %s", (double)range.low, (double)range.high,
                     written.text);
    return 0;
}

static bool read_whole(const loader *loader, const json_value *value, uint64_t *magnitude, bool *negative) {
    const char *text = decimal_text(loader, value);
    return text && sk_decimal_to_integer(text, value->size, magnitude, negative);
}

static void fail_whole(loader *loader, const json_value *value, int64_t low, uint64_t high) {
    char wanted[80];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRIu64, low, high);
    fail_expected(loader, value, wanted);
}

int64_t sk_value_integer(loader *loader, const json_value *value, int64_t low, int64_t high) {
    uint64_t magnitude;
    bool negative;
    if (!value) return 0;
    if (read_whole(loader, value, &magnitude, &negative) && magnitude <= INT64_MAX) {
        int64_t number = negative ? -(int64_t)magnitude : (int64_t)magnitude;
        if (number >= low && number <= high) return number;
    }
    fail_whole(loader, value, low, (uint64_t)high);
    return 0;
}

// {"x": 1, "y": 2}, or a bare 0.
static vec2 read_export_vector(loader *loader, const json_value *value, range range) {
    if (value->kind == JSON_KIND_OBJECT) {
        fields parts = sk_fields_open(loader, value);
        float x = sk_field_number(&parts, "x", 0, range);
        return (vec2){x, sk_field_number(&parts, "y", 0, range)};
    }
    float number = 1;
    if (value->kind != JSON_KIND_NUMBER || !read_float(loader, value, &number) || number != 0)
        fail_expected(loader, value, "{\"x\": number, \"y\": number} or 0");
    return (vec2){0, 0};
}

vec2 sk_value_vector(loader *loader, const json_value *value, range range) {
    if (!value) return (vec2){0, 0};
    if (loader->rube) return read_export_vector(loader, value, range);
    if (value->kind != JSON_KIND_LIST || value->size != 2) {
        fail_expected(loader, value, "a list of two numbers, such as [1.5, -2]");
        return (vec2){0, 0};
    }
    float x = sk_value_number(loader, value + 1, range);
    return (vec2){x, sk_value_number(loader, json_next(value + 1), range)};
}

static float remainder_of(const loader *loader, const json_value *value) {
    const char *text = decimal_text(loader, value);
    return abs_of(sk_decimal_to_float(text, value->size)) < FLOAT_RANGE(loader->world)
               ? 0
               : sk_decimal_remainder(text, value->size);
}

vec2 sk_field_remainder(fields *fields, const char *key) {
    if (!fields->object || fields->loader->failed) return (vec2){0, 0};
    const json_value *point = sk_json_find_word(&fields->loader->document, fields->object, key);
    if (!point || point->kind != JSON_KIND_LIST) return (vec2){0, 0};
    return (vec2){remainder_of(fields->loader, point + 1), remainder_of(fields->loader, json_next(point + 1))};
}

items sk_items(loader *loader, const json_value *list) {
    if (!sk_value_is(loader, list, JSON_KIND_LIST)) return (items){.loader = loader};
    return (items){.loader = loader, .following = list + 1, .left = list->size};
}

bool sk_items_next(items *items) {
    if (items->left == 0 || items->loader->failed) return false;
    items->left--;
    items->item = items->following;
    items->following = json_next(items->item);
    return true;
}

fields sk_fields_open(loader *loader, const json_value *object) {
    return (fields){.loader = loader, .object = sk_value_is(loader, object, JSON_KIND_OBJECT) ? object : NULL};
}

// Suggests the word nearest to a wrong one, or lists them all if none is near.
static advice advise(const char *typed, const char *const *words, int count) {
    spelling spelling = {.typed = typed};
    advice advice = {"expected one of:"};
    const char *separator = " ";
    for (int i = 0; i < count; i++) {
        if (!words[i]) continue;
        sk_spelling_offer(&spelling, words[i]);
        size_t used = strlen(advice.text);
        (void)snprintf(advice.text + used, sizeof advice.text - used, "%s%s", separator, words[i]);
        separator = ", ";
    }
    if (spelling.nearest) (void)snprintf(advice.text, sizeof advice.text, "did you mean \"%s\"?", spelling.nearest);
    return advice;
}

static int place_among(const json_document *document, const json_value *string, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (words[i] && sk_json_spells(document, string, words[i])) return i;
    return -1;
}

static void fail_unknown(loader *loader, const json_value *string, const char *what, const char *const *words,
                         int count) {
    sk_load_fail(loader, string, "unknown %s \"%s\"; %s", what, sk_json_excerpt(&loader->document, string).text,
                 advise(json_text(&loader->document, string), words, count).text);
}

static void check_keys(fields *fields) {
    loader *loader = fields->loader;
    bool seen[MOST_KEYS] = {0};
    const json_value *key = fields->object + 1;
    for (uint32_t i = 0; !loader->failed && i < fields->object->size; i++, key = json_next(key + 1)) {
        int place = place_among(&loader->document, key, fields->known, fields->known_count);
        if (place < 0)
            fail_unknown(loader, key, "key", fields->known, fields->known_count);
        else if (seen[place])
            sk_load_fail(loader, key, "the key \"%s\" is given twice", fields->known[place]);
        else
            seen[place] = true;
    }
}

bool sk_fields_close(fields *fields) {
    loader *loader = fields->loader;
    if (!fields->object) return !loader->failed;
    if (!loader->rube) check_keys(fields);
    if (fields->missing) sk_load_fail(loader, fields->object, "\"%s\" is missing", fields->missing);
    return !loader->failed;
}

const json_value *sk_field_given(fields *fields, const char *key) {
    if (!fields->object || fields->loader->failed) return NULL;
    if (fields->loader->rube) return sk_json_find(&fields->loader->document, fields->object, key);
    assert(fields->known_count < MOST_KEYS);
    fields->known[fields->known_count++] = key;
    return sk_json_find_word(&fields->loader->document, fields->object, key);
}

const json_value *sk_field(fields *fields, const char *key) {
    const json_value *value = sk_field_given(fields, key);
    return value && value->kind != JSON_KIND_NULL ? value : NULL;
}

const json_value *sk_field_needed(fields *fields, const char *key) {
    const json_value *value = sk_field(fields, key);
    if (!value && !fields->missing) fields->missing = key;
    return value;
}

bool sk_field_flag(fields *fields, const char *key, bool fallback) {
    const json_value *value = sk_field(fields, key);
    const json_document *document = &fields->loader->document;
    if (value && sk_json_spells(document, value, "true")) return true;
    if (value && sk_json_spells(document, value, "false")) return false;
    return sk_value_is(fields->loader, value, JSON_KIND_FLAG) ? json_flag(document, value) : fallback;
}

float sk_field_number(fields *fields, const char *key, float fallback, range range) {
    const json_value *value = sk_field(fields, key);
    return value ? sk_value_number(fields->loader, value, range) : fallback;
}

int64_t sk_field_integer(fields *fields, const char *key, int64_t fallback, int64_t low, int64_t high) {
    const json_value *value = sk_field(fields, key);
    return value ? sk_value_integer(fields->loader, value, low, high) : fallback;
}

uint64_t sk_field_unsigned(fields *fields, const char *key) {
    const json_value *value = sk_field(fields, key);
    uint64_t magnitude;
    bool negative;
    if (!value) return 0;
    if (read_whole(fields->loader, value, &magnitude, &negative) && !negative) return magnitude;
    fail_whole(fields->loader, value, 0, UINT64_MAX);
    return 0;
}

vec2 sk_field_vector(fields *fields, const char *key, range range) {
    return sk_value_vector(fields->loader, sk_field(fields, key), range);
}

float sk_needed_number(fields *fields, const char *key, range range) {
    return sk_value_number(fields->loader, sk_field_needed(fields, key), range);
}

vec2 sk_needed_vector(fields *fields, const char *key, range range) {
    return sk_value_vector(fields->loader, sk_field_needed(fields, key), range);
}

static void fail_missing_choice(fields *fields, const char *key, const char *const *words, int count) {
    const json_document *document = &fields->loader->document;
    const json_value *given = fields->object + 1;
    for (uint32_t i = 0; i < fields->object->size; i++, given = json_next(given + 1))
        if (!sk_json_spells(document, given, key) && place_among(document, given + 1, words, count) >= 0)
            fail_unknown(fields->loader, given, "key", &key, 1);
    sk_load_fail(fields->loader, fields->object, "\"%s\" is missing; %s", key, advise("", words, count).text);
}

int sk_field_choice(fields *fields, const char *key, int fallback, const char *const *words, int count) {
    loader *loader = fields->loader;
    const json_value *value = sk_field(fields, key);
    if (!value && fallback < 0 && fields->object) fail_missing_choice(fields, key, words, count);
    if (!sk_value_is(loader, value, JSON_KIND_STRING)) return fallback;
    int place = place_among(&loader->document, value, words, count);
    if (place >= 0) return place;
    fail_unknown(loader, value, key, words, count);
    return fallback;
}
