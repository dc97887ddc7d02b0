// Text to document, in one pass and without recursion. The first fault ends it.
#include "base/error.h"
#include "io/json/decimal.h"
#include "io/json/json.h"

#include <skua/scene.h>
#include <string.h>

enum { END_OF_TEXT = -1, NO_VALUE = -1 };

typedef struct parser {
    json_document *document;
    uint32_t at;
    uint32_t open[SKUA_MAX_FILE_NESTING]; // the unfinished containers, outermost first
    int depth;
    int64_t subject; // the value that a message would be about
    ARRAY(json_name) keys;
    skua_result result;
    skua_error *error;
} parser;

// Always false, for the caller to return.
__attribute__((format(printf, 3, 4))) static bool fail(parser *parser, skua_result code, const char *format, ...) {
    const json_document *document = parser->document;
    va_list arguments;
    va_start(arguments, format);
    sk_json_describe(document, parser->subject == NO_VALUE ? NULL : document->values.items + parser->subject,
                     parser->at, parser->error, code, format, arguments);
    va_end(arguments);
    parser->result = code;
    return false;
}

static bool out_of_memory(parser *parser) {
    parser->result = sk_error_set(parser->error, SKUA_OUT_OF_MEMORY, "no memory to read the file");
    return false;
}

static int peek(const parser *parser, uint32_t ahead) {
    const json_document *document = parser->document;
    return ahead < document->size - parser->at ? (uint8_t)document->text[parser->at + ahead] : END_OF_TEXT;
}

static bool take(parser *parser, char wanted) {
    bool found = peek(parser, 0) == wanted;
    parser->at += found;
    return found;
}

static bool is_letter(int c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

static bool is_word_part(int c) { return is_digit(c) || is_letter(c) || c == '_' || c == '.' || c == '+' || c == '-'; }

// Numbers, true, false and null are words, and so are their usual misspellings.
static uint32_t word_size(const parser *parser) {
    uint32_t size = 0;
    while (is_word_part(peek(parser, size))) size++;
    return size;
}

static bool fail_encoding(parser *parser) {
    if (parser->document->converted) return fail(parser, SKUA_BAD_FILE, "this is not valid UTF-16");
    return fail(parser, SKUA_BAD_FILE, "byte 0x%02X is not valid UTF-8; save the file as UTF-8", peek(parser, 0));
}

static bool is_curly_quote(uint32_t character) { return character >= 0x201C && character <= 0x201E; }

static bool expected(parser *parser, const char *wanted) {
    const char *here = parser->document->text + parser->at;
    uint32_t character = 0, word = word_size(parser);
    if (peek(parser, 0) == END_OF_TEXT)
        return fail(parser, SKUA_BAD_FILE, "expected %s, but the file ends; it may have been cut short", wanted);
    if (word) return fail(parser, SKUA_BAD_FILE, "expected %s, found %s", wanted, sk_excerpt(here, word).text);
    if (!sk_utf8_decode(here, parser->document->size - parser->at, &character)) return fail_encoding(parser);
    if (character == 0x2018 || is_curly_quote(character))
        return fail(parser, SKUA_BAD_FILE, "expected %s; JSON quotes text with plain double quotes (\")", wanted);
    if (character > ' ' && character < 0x7F)
        return fail(parser, SKUA_BAD_FILE, "expected %s, found '%c'", wanted, *here);
    return fail(parser, SKUA_BAD_FILE, "expected %s, found the character U+%04X; %s", wanted, (unsigned)character,
                is_control(character) ? "the file must be plain text, in UTF-8 or UTF-16"
                                      : "outside quotes, use plain ASCII spaces, signs and digits");
}

static bool skip_block_comment(parser *parser) {
    for (uint32_t ahead = 2; peek(parser, ahead) != END_OF_TEXT; ahead++) {
        if (peek(parser, ahead) != '*' || peek(parser, ahead + 1) != '/') continue;
        parser->at += ahead + 2;
        return true;
    }
    return fail(parser, SKUA_BAD_FILE, "this comment is never closed with */");
}

static bool ends_line(int c) { return c == '\n' || c == '\r' || c == END_OF_TEXT; }

// Some editors show U+2028 and U+2029 as line ends. A comment stops there too, so that what follows is refused, not
// lost.
static void skip_line_comment(parser *parser) {
    for (; !ends_line(peek(parser, 0)); parser->at++)
        if (peek(parser, 0) == 0xE2 && peek(parser, 1) == 0x80 && (peek(parser, 2) | 1) == 0xA9) return;
}

static bool skip_blanks(parser *parser) {
    for (;;) {
        int c = peek(parser, 0);
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
            parser->at++;
        } else if (c == '/' && peek(parser, 1) == '/') {
            skip_line_comment(parser);
        } else if (c == '/' && peek(parser, 1) == '*') {
            if (!skip_block_comment(parser)) return false;
        } else {
            return true;
        }
    }
}

// Appends a value that starts here. The pointer lasts until the next one is added.
static json_value *add_value(parser *parser) {
    json_document *document = parser->document;
    if (document->values.count == SKUA_MAX_FILE_VALUES) {
        fail(parser, SKUA_OVER_LIMIT, "the file has more than %d values", SKUA_MAX_FILE_VALUES);
        return NULL;
    }
    if (!ARRAY_PUSH(document->heap, document->values, (json_value){.offset = parser->at})) {
        out_of_memory(parser);
        return NULL;
    }
    parser->subject = document->values.count - 1;
    return document->values.items + parser->subject;
}

static bool take_unicode_escape(parser *parser, uint32_t *unit) {
    if (peek(parser, 0) != '\\' || peek(parser, 1) != 'u' || peek(parser, 5) == END_OF_TEXT) return false;
    if (!sk_hex_to_integer(parser->document->text + parser->at + 2, 4, unit)) return false;
    parser->at += 6;
    return true;
}

static bool read_escape(parser *parser, uint32_t *character) {
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    const char *letter = peek(parser, 1) > 0 ? strchr(letters, peek(parser, 1)) : NULL;
    if (letter) {
        *character = (uint8_t)meanings[letter - letters];
        parser->at += 2;
        return true;
    }
    uint32_t start = parser->at, low = 0;
    if (!take_unicode_escape(parser, character))
        return fail(parser, SKUA_BAD_FILE, "this is not a valid escape; write a backslash itself as \\\\");
    if (is_high_surrogate(*character) && take_unicode_escape(parser, &low) && is_low_surrogate(low))
        *character = join_surrogates(*character, low);
    if (!is_high_surrogate(*character) && !is_low_surrogate(*character)) return true;
    parser->at = start;
    return fail(parser, SKUA_BAD_FILE, "this escape is half of a surrogate pair");
}

static bool read_character(parser *parser, uint32_t *character) {
    int c = peek(parser, 0);
    if (c == '\\') return read_escape(parser, character);
    if (c == END_OF_TEXT) return expected(parser, "a closing quote");
    if (ends_line(c)) return fail(parser, SKUA_BAD_FILE, "the string is not closed before the end of the line");
    if (c < ' ') return fail(parser, SKUA_BAD_FILE, "write this control character as \\u%04X", (unsigned)c);
    const json_document *document = parser->document;
    size_t length = sk_utf8_decode(document->text + parser->at, document->size - parser->at, character);
    parser->at += (uint32_t)length;
    return length > 0 || fail_encoding(parser);
}

static bool is_quote(int c) { return c == '"' || c == '\''; }

static bool read_string(parser *parser, json_value *value) {
    json_document *document = parser->document;
    value->kind = JSON_KIND_STRING;
    value->string = document->strings.count;
    char quote = document->text[parser->at++];
    uint32_t curly = 0; // where the latest curly quote is
    for (bool closed = false; !closed;) {
        uint32_t start = parser->at;
        uint32_t character = 0; // the closing quote leaves it so, which ends the copy
        closed = take(parser, quote);
        // A string that runs into a line's end or the next string was most likely meant to stop at its curly quote.
        if (curly && (closed ? is_word_part(peek(parser, 0)) : ends_line(peek(parser, 0)))) {
            parser->at = curly;
            return expected(parser, "a closing quote");
        }
        if (!closed && !read_character(parser, &character)) return false;
        if (is_curly_quote(character)) curly = start;
        if (!ARRAY_RESERVE(document->heap, document->strings, document->strings.count + 4))
            return out_of_memory(parser);
        document->strings.count +=
            (uint32_t)sk_utf8_encode(character, document->strings.items + document->strings.count);
    }
    value->size = document->strings.count - 1 - value->string;
    return true;
}

static bool read_word(parser *parser, json_value *value) {
    const char *text = parser->document->text + parser->at;
    uint32_t size = value->size = word_size(parser);
    bool is_number = sk_is_decimal(text, size), is_null = sk_is_word(text, size, "null");
    if (is_number || is_null || sk_is_word(text, size, "true") || sk_is_word(text, size, "false")) {
        value->kind = is_number ? JSON_KIND_NUMBER : is_null ? JSON_KIND_NULL : JSON_KIND_FLAG;
        parser->at += size;
        return true;
    }
    if (parser->depth == 0) return expected(parser, "JSON");
    if (size == 0) return expected(parser, "a value");
    if (is_digit(*text) || strchr("+-.", *text))
        return fail(parser, SKUA_BAD_FILE, "%s is not a JSON number, such as 12, -0.5 or 1e-3",
                    sk_excerpt(text, size).text);
    return expected(parser, "a finite number, a quoted string, true, false or null");
}

// Reads a simple value whole, or opens a container.
static bool read_value(parser *parser) {
    if (!skip_blanks(parser)) return false;
    json_value *value = add_value(parser);
    if (!value) return false;
    int c = peek(parser, 0);
    if (is_quote(c)) return read_string(parser, value);
    if (c != '[' && c != '{') return read_word(parser, value);
    if (parser->depth == SKUA_MAX_FILE_NESTING) {
        parser->subject = NO_VALUE;
        return fail(parser, SKUA_OVER_LIMIT, "lists and objects are nested more than %d deep", SKUA_MAX_FILE_NESTING);
    }
    value->kind = c == '[' ? JSON_KIND_LIST : JSON_KIND_OBJECT;
    value->span = UINT32_MAX;
    parser->open[parser->depth++] = (uint32_t)parser->subject;
    parser->at++;
    return true;
}

static bool read_bare_key(parser *parser, json_value *key) {
    json_document *document = parser->document;
    uint32_t size = word_size(parser), start = document->strings.count;
    if (!ARRAY_RESERVE(document->heap, document->strings, start + size + 1)) return out_of_memory(parser);
    memcpy(document->strings.items + start, document->text + parser->at, size);
    document->strings.items[start + size] = 0;
    document->strings.count += size + 1;
    *key = (json_value){.kind = JSON_KIND_STRING, .offset = parser->at, .size = size, .string = start};
    parser->at += size;
    return true;
}

static bool read_key(parser *parser) {
    bool quoted = is_quote(peek(parser, 0));
    if (!quoted && !is_letter(peek(parser, 0))) return expected(parser, "a key");
    json_value *key = add_value(parser);
    if (!key || !(quoted ? read_string(parser, key) : read_bare_key(parser, key)) || !skip_blanks(parser)) return false;
    return take(parser, ':') || expected(parser, "':' after the key");
}

static bool check_keys_differ(parser *parser, const json_value *object) {
    const json_document *document = parser->document;
    if (!ARRAY_RESERVE(document->heap, parser->keys, object->size)) return out_of_memory(parser);
    json_name *keys = parser->keys.items;
    const json_value *key = object + 1;
    for (uint32_t i = 0; i < object->size; i++, key = json_next(key + 1)) keys[i] = (json_name){key, i};
    sk_json_sort(document, keys, object->size);
    for (uint32_t i = 1; i < object->size; i++) {
        if (sk_json_compare(document, keys[i - 1].string, keys[i].string) != 0) continue;
        parser->at = keys[i].string->offset;
        return fail(parser, SKUA_BAD_FILE, "the key \"%s\" is given twice",
                    sk_json_excerpt(document, keys[i].string).text);
    }
    return true;
}

// Reads the next member of the innermost open container, or its end.
static bool continue_container(parser *parser) {
    uint32_t index = parser->open[parser->depth - 1];
    json_value *container = parser->document->values.items + index;
    bool keyed = container->kind == JSON_KIND_OBJECT;
    char closer = keyed ? '}' : ']';
    parser->subject = index;
    if (!skip_blanks(parser)) return false;
    if (container->size > 0 && peek(parser, 0) != closer) {
        if (!take(parser, ',')) return expected(parser, keyed ? "',' or '}'" : "',' or ']'");
        if (keyed && is_digit(parser->document->text[parser->at - 2]) && is_digit(peek(parser, 0)))
            return fail(parser, SKUA_BAD_FILE, "a number has no comma in it; write it like 1234.5");
        if (!skip_blanks(parser)) return false;
    }
    if (take(parser, closer)) {
        container->span = parser->document->values.count - index;
        parser->depth--;
        return !keyed || check_keys_differ(parser, container);
    }
    container->size++;
    return (!keyed || read_key(parser)) && read_value(parser);
}

static bool read_document(parser *parser) {
    if (!sk_json_decode(parser->document)) return out_of_memory(parser);
    if (!skip_blanks(parser)) return false;
    if (peek(parser, 0) == END_OF_TEXT) return fail(parser, SKUA_BAD_FILE, "the file is empty");
    if (!read_value(parser)) return false;
    while (parser->depth > 0)
        if (!continue_container(parser)) return false;
    return skip_blanks(parser) && (peek(parser, 0) == END_OF_TEXT || expected(parser, "the end of the file"));
}

skua_result sk_json_parse(heap *heap, const void *bytes, size_t size, json_document *document, skua_error *error) {
    *document = (json_document){.heap = heap};
    if (size > SKUA_MAX_FILE_SIZE)
        return sk_error_set(error, SKUA_OVER_LIMIT, "the file is larger than %d MiB", SKUA_MAX_FILE_SIZE >> 20);
    document->text = size ? bytes : "";
    document->size = (uint32_t)size;
    parser parser = {.document = document, .subject = NO_VALUE, .error = error};
    read_document(&parser);
    ARRAY_FREE(heap, parser.keys);
    return parser.result;
}
