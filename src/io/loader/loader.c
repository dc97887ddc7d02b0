// What the readers do alike: reporting faults and building the world. See loader.h.
#include "io/loader/loader.h"

#include "base/error.h"

#include <string.h>

void sk_load_fail(loader *loader, const json_value *at, const char *format, ...) {
    if (loader->failed) return;
    loader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    sk_json_describe(&loader->document, at, at->offset, loader->error, SKUA_BAD_FILE, format, arguments);
    va_end(arguments);
}

// Placing a warning costs a pass over the text, so the cap on their number also keeps loading linear.
void sk_load_warn(loader *loader, const json_value *at, const char *format, ...) {
    if (loader->failed || !loader->options.on_warning || loader->warnings > SKUA_MAX_WARNINGS) return;
    skua_error warning;
    va_list arguments;
    va_start(arguments, format);
    if (loader->warnings++ < SKUA_MAX_WARNINGS)
        sk_json_describe(&loader->document, at, at->offset, &warning, SKUA_UNSUPPORTED, format, arguments);
    else
        sk_error_set(&warning, SKUA_UNSUPPORTED, "further warnings are left out");
    va_end(arguments);
    loader->options.on_warning(loader->options.warning_context, &warning);
}

bool sk_load_allocated(loader *loader, bool succeeded) {
    if (succeeded) return true;
    if (!loader->failed) sk_error_set(loader->error, SKUA_OUT_OF_MEMORY, "no memory to load the file");
    loader->failed = true;
    return false;
}

bool sk_load_created(loader *loader, skua_world *world, const json_value *at, uint64_t id) {
    if (id || loader->failed) return !loader->failed;
    const skua_error *refusal = skua_world_get_error(world);
    sk_load_fail(loader, at, "%s", refusal->message);
    if (refusal->code == SKUA_OVER_LIMIT || refusal->code == SKUA_OUT_OF_MEMORY) loader->error->code = refusal->code;
    return false;
}

bool sk_load_create_world(loader *loader, skua_world_def def) {
    if (loader->failed) return false;
    def.host = loader->options.host;
    def.error = loader->error;
    loader->world = skua_world_create(&def);
    loader->failed = !loader->world;
    return !loader->failed;
}

bool sk_load_create_body(loader *loader, const json_value *at, const skua_body_def *def, skua_body *body) {
    if (loader->failed) return false;
    *body = skua_body_create(loader->world, def);
    return sk_load_created(loader, loader->world, at, body->id) &&
           sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, loader->bodies, *body));
}

name_text sk_load_name(fields *owner) {
    loader *loader = owner->loader;
    name_text name = {""};
    const json_value *value = sk_field(owner, "name");
    if (value && loader->rube && value->kind != JSON_KIND_STRING) {
        sk_load_warn(loader, value, "is left out: it is not a string");
        return name;
    }
    if (!value || !sk_value_is(loader, value, JSON_KIND_STRING)) return name;
    const char *text = json_text(&loader->document, value);
    size_t size = sk_utf8_fit(text, strlen(text), SKUA_MAX_NAME);
    if (size < value->size) sk_load_warn(loader, value, "is cut to its first %u bytes", (unsigned)size);
    memcpy(name.text, text, size);
    return name;
}
