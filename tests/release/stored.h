// Opens the files that release 0.1 wrote. Their tests use today's API, and expect only contents and mechanics, so that
// they hold under any simulation version.
#ifndef SKUA_TESTS_STORED_H
#define SKUA_TESTS_STORED_H

#include "support/stage.h"

#include <stdio.h>

// The bytes last until the next call.
static inline skua_bytes read_stored(const char *name) {
    static unsigned char bytes[1 << 18];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/tests/release/0.1/files/%s", SKUA_SOURCE_DIR, name);
    FILE *file = fopen(path, "rb");
    if (!file) fail_with("cannot open %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_true(fclose(file) == 0 && size < sizeof bytes);
    return (skua_bytes){bytes, size};
}

static inline skua_world *load_stored(const char *name, const skua_load_options *options) {
    skua_bytes bytes = read_stored(name);
    skua_error error = {0};
    skua_world *world = skua_world_load(bytes.data, bytes.size, options, &error);
    if (!world) fail_with("%s: %s", name, error.message);
    return world;
}

static inline skua_body named(skua_world *world, const char *name) {
    skua_body body = skua_body_find(world, name);
    if (!skua_body_exists(world, body)) fail_with("no body is named %s", name);
    return body;
}

#endif
