// Skua's scene format: references to bodies and joints, by name or by index.
#include "io/scene/scene.h"

#include "io/loader/spelling.h"

#include <string.h>

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80) text++;
    return !*text;
}

static void fail_unknown_name(loader *loader, const directory *directory, const json_value *name) {
    const json_document *document = &loader->document;
    spelling spelling = {.typed = json_text(document, name)};
    for (uint32_t i = 0; i < directory->name_count; i++)
        sk_spelling_offer(&spelling, json_text(document, directory->names[i].string));
    excerpt typed = sk_json_excerpt(document, name);
    // Making the two forms equal would take Unicode's tables.
    const char *hint = is_ascii(spelling.typed) ? "" : " (any accents must be encoded alike: NFC or NFD)";
    if (spelling.nearest)
        sk_load_fail(loader, name, "no %s is named \"%s\"%s; did you mean \"%s\"?", directory->noun, typed.text, hint,
                     sk_excerpt(spelling.nearest, strlen(spelling.nearest)).text);
    else
        sk_load_fail(loader, name, "no %s is named \"%s\"%s", directory->noun, typed.text, hint);
}

static uint32_t index_of_name(loader *loader, const directory *directory, const json_value *name) {
    const json_document *document = &loader->document;
    const json_name *names = directory->names;
    uint32_t count = directory->name_count, first = 0;
    for (uint32_t end = count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (sk_json_compare(document, names[middle].string, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    if (first == count || sk_json_compare(document, names[first].string, name) != 0) {
        fail_unknown_name(loader, directory, name);
        return 0;
    }
    if (first + 1 < count && sk_json_compare(document, names[first + 1].string, name) == 0)
        sk_load_fail(loader, name, "%s %u and %u are both named \"%s\"; rename one, or give an index", directory->key,
                     (unsigned)names[first].index, (unsigned)names[first + 1].index,
                     sk_json_excerpt(document, name).text);
    return names[first].index;
}

uint32_t sk_scene_look_up(loader *loader, const directory *directory, const json_value *reference) {
    if (reference->kind == JSON_KIND_STRING) return index_of_name(loader, directory, reference);
    if (reference->kind != JSON_KIND_NUMBER)
        sk_load_fail(loader, reference, "expected a %s's name, or its index in \"%s\"", directory->noun,
                     directory->key);
    else if (directory->count == 0)
        sk_load_fail(loader, reference, "the scene has no %s", directory->key);
    else
        return (uint32_t)sk_value_integer(loader, reference, 0, directory->count - 1);
    return 0;
}

skua_body sk_scene_find_body(loader *loader, const json_value *reference) {
    if (!reference) return (skua_body){0};
    const directory bodies = {"body", "bodies", loader->names.items, loader->names.count, loader->bodies.count};
    uint32_t index = sk_scene_look_up(loader, &bodies, reference);
    return loader->failed ? (skua_body){0} : loader->bodies.items[index];
}
