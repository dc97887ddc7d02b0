#include "world/check.h"

#include "base/ranges.h"

skua_result sk_refuse(skua_world *world, skua_result code, const char *format, ...) {
    if (!world) return SKUA_BAD_ARGUMENT;
    va_list arguments;
    va_start(arguments, format);
    sk_error_set_list(&world->error, code, format, arguments);
    va_end(arguments);
    if (world->host.on_error) world->host.on_error(world->host.error_context, &world->error);
    return code;
}

skua_result sk_pass_on(skua_world *world, const skua_error *error) {
    return sk_refuse(world, error->code, "%s", error->message);
}

skua_result sk_out_of_memory(skua_world *world) {
    return sk_refuse(world, SKUA_OUT_OF_MEMORY, "out of memory: the allocator refused a request, with %zu bytes held",
                     world->heap.bytes);
}

const skua_error *skua_world_get_error(skua_world *world) {
    static const skua_error no_world = {SKUA_BAD_ARGUMENT, 0, 0, "world is NULL: was its creation refused?"};
    return world ? &world->error : &no_world;
}

void skua_world_clear_error(skua_world *world) {
    if (!world) return;
    world->error = (skua_error){SKUA_OK};
    forget_missing_body(world);
}

bool sk_check(skua_world *world, bool holds, const char *message) {
    if (!holds) sk_refuse(world, SKUA_BAD_ARGUMENT, "%s", message);
    return holds;
}

static bool check_number(skua_world *world, const char *field, const char *suffix, float value, float low, float high) {
    if (value >= low && value <= high) return true;
    skua_error error;
    sk_check_number(field, suffix, value, low, high, &error);
    sk_pass_on(world, &error);
    return false;
}

bool sk_check_range(skua_world *world, const char *field, float value, float low, float high) {
    return check_number(world, field, "", value, low, high);
}

bool sk_check_vector(skua_world *world, const char *field, vec2 value, float limit) {
    return check_number(world, field, ".x", value.x, -limit, limit) &&
           check_number(world, field, ".y", value.y, -limit, limit);
}

bool sk_check_given(skua_world *world, const char *field, const void *pointer) {
    if (!pointer) sk_refuse(world, SKUA_BAD_ARGUMENT, "%s is NULL; it must be given", field);
    return world && pointer;
}
