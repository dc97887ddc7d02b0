// Looking things up in a parsed document.
#include "io/json/json.h"

#include <string.h>

void sk_json_free(json_document *document) {
    sk_release(document->heap, document->converted);
    ARRAY_FREE(document->heap, document->values);
    ARRAY_FREE(document->heap, document->strings);
    document->converted = NULL;
}

bool sk_json_equals(const json_document *document, const json_value *value, const char *text) {
    if (value->kind != JSON_KIND_STRING) return false;
    const char *own = json_text(document, value);
    return own[0] == text[0] && strlen(text) == value->size && memcmp(own, text, value->size) == 0;
}

bool sk_json_spells(const json_document *document, const json_value *value, const char *word) {
    if (value->kind != JSON_KIND_STRING) return false;
    const char *text = json_text(document, value);
    size_t size = value->size;
    while (size && text[size - 1] == ' ') size--;
    for (; size && *text == ' '; size--) text++;
    return sk_is_word(text, size, word);
}

typedef bool key_test(const json_document *document, const json_value *value, const char *key);

static const json_value *find(const json_document *document, const json_value *object, const char *key,
                              key_test *matches) {
    const json_value *member = object + 1;
    for (uint32_t i = 0; i < object->size; i++, member = json_next(member + 1))
        if (matches(document, member, key)) return member + 1;
    return NULL;
}

const json_value *sk_json_find(const json_document *document, const json_value *object, const char *key) {
    return find(document, object, key, sk_json_equals);
}

const json_value *sk_json_find_word(const json_document *document, const json_value *object, const char *key) {
    return find(document, object, key, sk_json_spells);
}

int sk_json_compare(const json_document *document, const json_value *a, const json_value *b) {
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return memcmp(json_text(document, a), json_text(document, b), a->size);
}

static bool comes_before(const json_document *document, json_name a, json_name b) {
    int order = sk_json_compare(document, a.string, b.string);
    return order ? order < 0 : a.index < b.index;
}

// Fills the hole at `at` in a binary heap whose greatest name is on top.
static void sift_down(const json_document *document, json_name *names, size_t count, size_t at, json_name name) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && comes_before(document, names[child], names[child + 1])) child++;
        if (!comes_before(document, name, names[child])) break;
        names[at] = names[child];
    }
    names[at] = name;
}

void sk_json_sort(const json_document *document, json_name *names, size_t count) {
    for (size_t i = count / 2; i > 0; i--) sift_down(document, names, count, i - 1, names[i - 1]);
    for (; count > 1; count--) {
        json_name displaced = names[count - 1];
        names[count - 1] = names[0];
        sift_down(document, names, count - 1, 0, displaced);
    }
}
