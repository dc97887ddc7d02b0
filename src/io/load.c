// Tells the formats apart, and hands a file to its reader.
#include "base/error.h"
#include "io/loader/loader.h"
#include "io/saved/format.h"
#include "math/float_mode.h"

#include <skua/replay.h>

static bool has_key(const loader *loader, const char *key) {
    return sk_json_find(&loader->document, loader->document.values.items, key) != NULL;
}

// An export has no mark of its own and any one key may be absent, but the writers always give several of these.
static bool looks_like_export(const loader *loader) {
    static const char *const keys[] = {"body",         "gravity",           "allowSleep",    "autoClearForces",
                                       "warmStarting", "continuousPhysics", "stepsPerSecond"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (has_key(loader, keys[i])) return true;
    return false;
}

static void read_any_format(loader *loader) {
    const json_value *root = loader->document.values.items;
    if (root->kind != JSON_KIND_OBJECT) {
        sk_load_fail(loader, root, "a scene is a JSON object, such as {\"skua\": 2, \"bodies\": []}");
    } else if (sk_json_find_word(&loader->document, root, "skua")) {
        sk_scene_read(loader, root);
    } else if (has_key(loader, "metaworld")) {
        sk_load_fail(loader, root,
                     "this is the R.U.B.E. editor's own save file; export the scene as JSON and load that");
    } else if (sk_json_find_word(&loader->document, root, "bodies") || !looks_like_export(loader)) {
        sk_load_fail(loader, root, "this is neither a Skua scene, which has \"skua\": 2, nor a R.U.B.E. export");
    } else {
        loader->rube = true;
        sk_rube_read(loader, root);
    }
}

skua_world *skua_world_load(const void *bytes, size_t size, const skua_load_options *options, skua_error *error) {
    STANDARD_FLOATS;
    skua_error unread;
    loader loader = {.error = error ? error : &unread};
    if (options) loader.options = *options;
    *loader.error = (skua_error){SKUA_OK};
    if (!bytes && size) {
        sk_error_set(error, SKUA_BAD_ARGUMENT, "bytes is NULL, but size is not 0");
        return NULL;
    }
    if (sk_is_saved_world(bytes, size)) return sk_saved_world_load(bytes, size, &loader.options, loader.error);
    if (skua_is_replay(bytes, size)) {
        sk_error_set(error, SKUA_BAD_FILE, "this is a replay, not a world; open it with skua_replay_open");
        return NULL;
    }
    loader.heap = sk_heap_make(loader.options.host.allocator);
    if (sk_json_parse(&loader.heap, bytes, size, &loader.document, loader.error) == SKUA_OK) read_any_format(&loader);
    sk_json_free(&loader.document);
    ARRAY_FREE(&loader.heap, loader.bodies);
    ARRAY_FREE(&loader.heap, loader.names);
    ARRAY_FREE(&loader.heap, loader.points);
    if (!loader.failed) return loader.world;
    skua_world_destroy(loader.world);
    return NULL;
}
