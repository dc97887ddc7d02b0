// Saying what a value is and where it stands, for messages.
#include "base/error.h"
#include "io/json/json.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 200 }; // bytes; leaves most of a message for the cause

excerpt sk_json_excerpt(const json_document *document, const json_value *value) {
    return sk_excerpt(value->kind == JSON_KIND_STRING ? json_text(document, value) : document->text + value->offset,
                      value->size);
}

static bool ends_before(const json_value *value, const json_value *target) {
    return (size_t)(target - value) >= (json_is_container(value) ? value->span : 1);
}

// Steps from a container to the child that holds the target, and names the step. A key's path is its object's.
static const json_value *step_towards(const json_document *document, const json_value *container,
                                      const json_value *target, char *step, size_t room) {
    bool keyed = container->kind == JSON_KIND_OBJECT;
    const json_value *child = container + 1;
    unsigned index = 0;
    for (; child != target && ends_before(child + keyed, target); index++) child = json_next(child + keyed);
    if (!keyed) {
        (void)snprintf(step, room, "[%u]", index);
        return child;
    }
    if (child == target) return target;
    (void)snprintf(step, room, "%s%s", container == document->values.items ? "" : ".",
                   sk_json_excerpt(document, child).text);
    return child + 1;
}

static void write_path(const json_document *document, const json_value *target, char path[PATH_SIZE]) {
    size_t size = 0;
    for (const json_value *at = document->values.items; at != target;) {
        char step[sizeof(excerpt) + 1] = "";
        at = step_towards(document, at, target, step, sizeof step);
        size_t length = strlen(step);
        if (size + length >= PATH_SIZE) return;
        memcpy(path + size, step, length + 1);
        size += length;
    }
}

// Columns count characters. A line ends with LF, CRLF or CR.
static void locate(const json_document *document, uint32_t offset, skua_error *error) {
    const char *text = document->text;
    error->line = error->column = 1;
    for (uint32_t i = 0; i < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && (i + 1 == document->size || text[i + 1] != '\n'))) {
            error->line++;
            error->column = 1;
        } else {
            error->column += !is_continuation_byte(text[i]);
        }
    }
}

void sk_json_describe(const json_document *document, const json_value *value, uint32_t offset, skua_error *error,
                      skua_result code, const char *format, va_list arguments) {
    if (!error) return;
    skua_error cause;
    sk_error_set_list(&cause, code, format, arguments);
    char path[PATH_SIZE] = "";
    if (value) write_path(document, value, path);
    sk_error_set(error, code, "%s%s%s", path, path[0] ? ": " : "", cause.message);
    locate(document, offset, error);
}
