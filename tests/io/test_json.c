// The JSON reader: agreement with Jansson, the extras that it takes, and what it says of bad text.
#include "io/json/decimal.h"
#include "io/json/json.h"
#include "support/check.h"
#include "support/random.h"

#include <jansson.h>
#include <stdio.h>

typedef struct parsed {
    heap heap;
    json_document document;
    skua_error error;
} parsed;

static skua_result parse(parsed *parsed, const void *bytes, size_t size) {
    *parsed = (struct parsed){.heap = sk_heap_make((skua_allocator){0})};
    return sk_json_parse(&parsed->heap, bytes, size, &parsed->document, &parsed->error);
}

static void finish(parsed *parsed) {
    sk_json_free(&parsed->document);
    assert_int_equal(parsed->heap.bytes, 0);
}

static bool same_scalar(const json_document *document, const json_value *ours, const json_t *theirs) {
    switch (ours->kind) {
    case JSON_KIND_NULL: return json_is_null(theirs);
    case JSON_KIND_FLAG:
        return json_is_boolean(theirs) && json_flag(document, ours) == (json_typeof(theirs) == JSON_TRUE);
    case JSON_KIND_NUMBER:
        return json_is_number(theirs) &&
               sk_decimal_to_float(document->text + ours->offset, ours->size) == (float)json_number_value(theirs);
    case JSON_KIND_STRING:
        return json_is_string(theirs) && json_string_length(theirs) == ours->size &&
               memcmp(json_string_value(theirs), json_text(document, ours), ours->size) == 0;
    case JSON_KIND_LIST: return json_is_array(theirs) && json_array_size(theirs) == ours->size;
    case JSON_KIND_OBJECT: return json_is_object(theirs) && json_object_size(theirs) == ours->size;
    }
    return false;
}

// Values come in the order of the text, so each container hands its children their twins before they are reached.
static bool same_document(const json_document *document, const json_t *root) {
    enum { MOST_VALUES = 256 };
    const json_t *twins[MOST_VALUES] = {root};
    const json_value *values = document->values.items;
    assert_true(document->values.count <= MOST_VALUES);
    for (uint32_t i = 0; i < document->values.count; i++) {
        if (!twins[i]) continue; // a key
        if (!same_scalar(document, &values[i], twins[i])) return false;
        bool keyed = values[i].kind == JSON_KIND_OBJECT;
        const json_value *child = &values[i] + 1;
        for (uint32_t j = 0; json_is_container(&values[i]) && j < values[i].size;
             j++, child = json_next(child + keyed)) {
            const json_t *twin =
                keyed ? json_object_get(twins[i], json_text(document, child)) : json_array_get(twins[i], j);
            if (!twin) return false;
            twins[child + keyed - values] = twin;
        }
    }
    return true;
}

static bool has_last_comma(const char *text, size_t size) {
    bool after_comma = false;
    for (size_t i = 0; i < size; i++) {
        if (after_comma && strchr("]}", text[i])) return true;
        if (!strchr(" \n\t", text[i])) after_comma = text[i] == ',';
    }
    return false;
}

// Whether a parsed text has a last comma, a bare key, or a word that Jansson refuses even alone.
static bool takes_liberties(const json_document *document) {
    for (const json_value *value = document->values.items; value < document->values.items + document->values.count;
         value++) {
        const char *text = document->text + value->offset;
        if (value->kind == JSON_KIND_STRING && *text != '"') return true;
        if (value->kind == JSON_KIND_STRING || json_is_container(value)) continue;
        json_t *word = json_loadb(text, value->size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
        if (!word) return true;
        json_decref(word);
    }
    return has_last_comma(document->text, document->size);
}

// Returns whether the text is valid.
static bool check_agreement(const char *text, size_t size) {
    json_error_t complaint;
    json_t *theirs = json_loadb(
        text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &complaint);
    if (!theirs && (json_error_code(&complaint) == json_error_numeric_overflow ||
                    json_error_code(&complaint) == json_error_null_byte_in_key))
        return false; // valid JSON that Jansson cannot hold
    parsed ours;
    bool valid = parse(&ours, text, size) == SKUA_OK;
    if (valid && !theirs && takes_liberties(&ours.document)) {
        finish(&ours);
        return false;
    }
    if (valid != (theirs != NULL)) fail_with("%.*s: %s", (int)size, text, valid ? complaint.text : ours.error.message);
    if (valid && !same_document(&ours.document, theirs)) fail_with("read differently: %.*s", (int)size, text);
    if (!valid) assert_true(ours.error.line > 0 && ours.error.column > 0);
    json_decref(theirs);
    finish(&ours);
    return valid;
}

static const char sample[] =
    "{\"a\": [1, -2.5e3, 0.125, 0, true, false, null, [], {}], \"b\": {\"a\": \"x\\ty\\\\\\\"\", \"c\": "
    "[[1E-2], {\"d\": \"\\u00e9\\ud83d\\ude00\\u0000\"}]}, \"\xC3\xA9\xE2\x82\xAC\": \"\xF0\x9F\x90\xA6\", \"\": 10}";

TEST(mutated_text_is_accepted_and_read_exactly_as_jansson_does) {
    static const char alphabet[] =
        "{}[]:,\"\\ \n\t-+.0123456789eEabcdu\x01\x7F\x80\xBF\xC0\xC3\xE0\xED\xA0\xF0\xF4\x90\xF8";
    dice dice = {3};
    int valid = 0;
    assert_true(check_agreement(sample, sizeof sample - 1));
    for (int round = 0; round < 50000; round++) {
        char text[sizeof sample];
        size_t size = sizeof sample - 1;
        memcpy(text, sample, sizeof sample);
        for (int edits = 1 + random_below(&dice, 2); edits > 0; edits--) {
            size_t at = (size_t)random_below(&dice, (int)size);
            if (random_below(&dice, 3))
                text[at] = alphabet[random_below(&dice, sizeof alphabet - 1)];
            else
                memmove(text + at, text + at + 1, --size - at);
        }
        valid += check_agreement(text, size);
    }
    assert_between(valid, 2000, 48000);
}

TEST(every_cut_of_a_document_is_refused) {
    for (size_t size = 1; size < sizeof sample - 1; size++) {
        char *cut = malloc(size);
        if (!cut) fail_with("no memory");
        assert_false(check_agreement(memcpy(cut, sample, size), size));
        free(cut);
    }
}

static void check_reads_as(const void *bytes, size_t size, const char *plain) {
    parsed ours;
    json_t *theirs = json_loads(plain, 0, NULL);
    if (parse(&ours, bytes, size) != SKUA_OK) fail_with("%s", ours.error.message);
    assert_true(same_document(&ours.document, theirs));
    json_decref(theirs);
    finish(&ours);
}

TEST(comments_a_byte_order_mark_and_any_line_ending_are_taken) {
    static const char text[] =
        "\xEF\xBB\xBF// first\r\n{/* a * b */\"a\"/**/: // c\r[1, //d\n\"// kept /* */\"]} // last";
    check_reads_as(text, sizeof text - 1, "{\"a\": [1, \"// kept /* */\"]}");
}

TEST(hand_typed_text_reads_as_the_json_that_it_means) {
    static const char text[] = "{a_1: [.5, -.25e1, +2, 3., /* last */], 'it\\'s': ['\"', True, FALSE, Null,],\n}";
    check_reads_as(text, sizeof text - 1, "{\"a_1\": [0.5, -2.5, 2, 3], \"it's\": [\"\\\"\", true, false, null]}");
}

TEST(curly_quotes_inside_a_string_and_a_doubled_mark_are_taken) {
    static const char text[] = "\uFEFF\uFEFF{\"\u201Ca\u201D\": \"\u201Eb\u201C\"\n}";
    check_reads_as(text, sizeof text - 1, text + 2 * strlen("\uFEFF"));
}

TEST(utf16_is_read_in_either_order_with_or_without_a_mark) {
    static const uint16_t units[] = {0xFEFF, '[', '"', 0xE9, 0xD83D, 0xDC26, '"', ']'};
    for (size_t big = 0; big < 2; big++) {
        uint8_t bytes[sizeof units];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(units[i / 2] >> (i % 2 == big ? 0 : 8));
        check_reads_as(bytes, sizeof bytes, "[\"\\u00e9\\ud83d\\udc26\"]");
        check_reads_as(bytes + 2, sizeof bytes - 2, "[\"\\u00e9\\ud83d\\udc26\"]");
    }
}

static void check_refusal(const char *text, size_t size, skua_result code, int line, int column, const char *words) {
    parsed ours;
    assert_int_equal(parse(&ours, text, size), code);
    assert_contains(ours.error.message, words);
    if (ours.error.line != line || ours.error.column != column)
        fail_with("%s is at %d:%d", ours.error.message, ours.error.line, ours.error.column);
    finish(&ours);
}

TEST(a_fault_has_its_line_column_path_and_cause) {
    static const struct {
        const char *text;
        int line, column;
        const char *words;
    } cases[] = {
        {" \n", 2, 1, "the file is empty"},
        {"[1 2]", 1, 4, "expected ',' or ']', found 2"},
        {"{\r\n\"a\": [1,\r\n  2,,]}", 3, 5, "a[2]: expected a value, found ','"},
        {"[,]", 1, 2, "expected a value, found ','"},
        {"{,}", 1, 2, "expected a key, found ','"},
        {"[1,000]", 1, 4, "000 is not a JSON number"},
        {"[1e]", 1, 2, "1e is not a JSON number"},
        {"[+-1]", 1, 2, "+-1 is not a JSON number"},
        {"{\r\"a\": {\"b\": [0, NaN]}}", 2, 16, "a.b[1]: expected a finite number"},
        {"[\"\xC3\xA9\xE2\x82\xAC\", -.]", 1, 8, "[1]: -. is not a JSON number"},
        {"[01]", 1, 2, "01 is not a JSON number"},
        {"{a: b}", 1, 5, "a: expected a finite number, a quoted string"},
        {"{a: 1, 'a': 2}", 1, 8, "the key \"a\" is given twice"},
        {"{\"a\" 1}", 1, 6, "expected ':'"},
        {"{\"x\": {\"a\": 1, \"b\": 2, \"\\u0061\": 3}}", 1, 24, "x: the key \"a\" is given twice"},
        {"[\"caf\xE9\"]", 1, 6, "byte 0xE9 is not valid UTF-8"},
        {"[\"a\nb\"]", 1, 4, "not closed before the end of the line"},
        {"[\"C:\\x\"]", 1, 5, "not a valid escape"},
        {"[\"\\ud800\"]", 1, 3, "half of a surrogate pair"},
        {"[1] /* a", 1, 5, "never closed"},
        {"[1,\xC2\xA0 2]", 1, 4, "U+00A0"},
        {"{\"a\": [1", 1, 9, "cut short"},
        {"{\"a\": 1,5}", 1, 9, "a number has no comma in it"},
        {"[\u22121]", 1, 2, "U+2212; outside quotes, use plain ASCII"},
        {"{\u201Ca\u201D: 1}", 1, 2, "plain double quotes"},
        {"{\"a\u201D: 1,\n}", 1, 4, "plain double quotes"},
        {"{\"a\": \"b\u201C, \"c\": 1}", 1, 9,
         "a: expected a closing quote; JSON quotes text with plain double quotes"},
        {"[1 // a\u2028, 2\n]", 1, 8, "U+2028"},
        {"{}\x1A", 1, 3, "expected the end of the file, found the character U+001A"},
        {"<!DOCTYPE html>", 1, 1, "expected JSON, found '<'"},
        {"\x1F\x8B\x08", 1, 1, "must be plain text"},
        {"PK\3\4", 1, 1, "expected JSON, found PK"},
        {"{\\rtf1\\ansi", 1, 2, "expected a key, found '\\'"},
        {"\xFF\xFE\n", 1, 1, "byte 0xFF is not valid UTF-8"},
        {"{} {}", 1, 4, "expected the end of the file"},
    };
    for (int i = 0; i < LENGTH(cases); i++)
        check_refusal(cases[i].text, strlen(cases[i].text), SKUA_BAD_FILE, cases[i].line, cases[i].column,
                      cases[i].words);
    check_refusal("\xFF\xFE\0\0[\0\0\0", 8, SKUA_BAD_FILE, 1, 1, "in UTF-8 or UTF-16");
    check_refusal("\0\0\0[", 4, SKUA_BAD_FILE, 1, 1, "in UTF-8 or UTF-16");
    check_refusal("{}", sizeof "{}", SKUA_BAD_FILE, 1, 3, "U+0000");
    check_refusal("[\0\"\0\0\xD8\"\0]\0", 10, SKUA_BAD_FILE, 1, 3, "not valid UTF-16");
}

TEST(nesting_and_size_are_refused_just_past_their_limits) {
    char text[2 * SKUA_MAX_FILE_NESTING];
    memset(text, '[', sizeof text);
    check_refusal(text, sizeof text, SKUA_OVER_LIMIT, 1, SKUA_MAX_FILE_NESTING + 1, "nested more than 64 deep");
    memset(text + SKUA_MAX_FILE_NESTING, ']', SKUA_MAX_FILE_NESTING);
    assert_true(check_agreement(text, sizeof text));
    // The size alone decides, so the bytes are never read.
    check_refusal(text, SKUA_MAX_FILE_SIZE + 1, SKUA_OVER_LIMIT, 0, 0, "larger than 256 MiB");
}

TEST(a_repeat_is_found_among_very_many_keys) {
    enum { KEYS = 200000, KEY_SIZE = 12 };
    static char text[(KEYS + 1) * KEY_SIZE + 2] = "{";
    for (int i = 0; i <= KEYS; i++)
        (void)snprintf(text + 1 + i * KEY_SIZE, KEY_SIZE + 1, "\"%06d\":0%c\n", i < KEYS ? KEYS - i : 777,
                       i < KEYS ? ',' : '}');
    check_refusal(text, strlen(text), SKUA_BAD_FILE, KEYS + 1, 1, "\"000777\" is given twice");
}

TEST(excerpts_are_short_whole_characters_without_controls) {
    assert_string_equal(sk_excerpt("a\x1B[0m\n\xC2\x9B", 8).text, "a?[0m??");
    static const char unseen[] = "e\u0301\u00A0\u00E9\u200B";
    assert_string_equal(sk_excerpt(unseen, sizeof unseen - 1).text, "e\\u0301\\u00A0\u00E9\\u200B");
    char euros[90];
    for (size_t i = 0; i < sizeof euros; i++) euros[i] = "\xE2\x82\xAC"[i % 3];
    excerpt quoted = sk_excerpt(euros, sizeof euros);
    assert_string_equal(quoted.text + 39, "\xE2\x82\xAC...");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutated_text_is_accepted_and_read_exactly_as_jansson_does),
        cmocka_unit_test(every_cut_of_a_document_is_refused),
        cmocka_unit_test(comments_a_byte_order_mark_and_any_line_ending_are_taken),
        cmocka_unit_test(hand_typed_text_reads_as_the_json_that_it_means),
        cmocka_unit_test(curly_quotes_inside_a_string_and_a_doubled_mark_are_taken),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(a_fault_has_its_line_column_path_and_cause),
        cmocka_unit_test(nesting_and_size_are_refused_just_past_their_limits),
        cmocka_unit_test(a_repeat_is_found_among_very_many_keys),
        cmocka_unit_test(excerpts_are_short_whole_characters_without_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
