// A host that has called setlocale gets the same worlds, and the same messages, as one that has not.
#include "io/loading.h"
#include "io/saving.h"

#include <locale.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define LOCALES SKUA_COMMAND "-locales" // a folder in the build

extern char **environ;

typedef struct language {
    char *source, *charmap;
    const char *half; // as printf writes 0.5 there
} language;

// Few machines have these locales ready, so each is compiled from its source in Debian's package "locales".
static void enter_locale(const language *language) {
    char path[1024], half[16];
    (void)snprintf(path, sizeof path, LOCALES "/%s", language->source);
    (void)mkdir(LOCALES, 0777);
    char *arguments[] = {"localedef", "-i", language->source, "-f", language->charmap, path, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, *arguments, NULL, NULL, arguments, environ) == 0) waitpid(child, &status, 0);
    if (status != 0) fail_with("localedef cannot compile %s; install the package \"locales\"", language->source);
    assert_int_equal(setenv("LOCPATH", LOCALES, 1), 0);
    assert_non_null(setlocale(LC_ALL, language->source));
    (void)snprintf(half, sizeof half, "%g", 0.5);
    assert_string_equal(half, language->half);
}

static uint64_t hash_after_playing(const char *path) {
    skua_world *world = opened(read_fixture(path));
    play(world, 10);
    uint64_t hash = skua_world_hash(world);
    skua_world_destroy(world);
    return hash;
}

static void check_scene_messages(void) {
    assert_string_equal(refusal_of("{'skua': 1, 'world': {'hz': 0.05}}").message,
                        "world.hz: must be from 0.1 to 1e+06, but is 0.05");
    assert_contains(refusal_of("{'skua': 1, 'world': {'hz': '0,5'}}").message, "the string \"0,5\"");
    // Turkish does not pair I with i, and one more difference would make the word too unlike to suggest.
    assert_contains(refusal_of("{'skua': 1, 'bodies': [{'shapes': [{'type': 'box', 'SIse': 1}]}]}").message,
                    "did you mean \"size\"?");
}

static void check_call_messages(void) {
    skua_world *world = skua_world_create(NULL);
    skua_body body = skua_body_create(world, NULL);
    skua_shape_add_circle(world, body, &(skua_circle){.radius = -2.5e-7F}, NULL);
    assert_contains(skua_world_get_error(world)->message, "is -2.5e-07; it must be from 0.0001 to 1e+06");
    const skua_vec2 points[] = {{3, -INFINITY}, {0, 0}, {1, 0}};
    skua_shape_add_polygon(world, body, &(skua_polygon){.points = points, .count = LENGTH(points)}, NULL);
    assert_contains(skua_world_get_error(world)->message, "is (3, -inf)");
    skua_world_destroy(world);
}

static void check_saved_world_messages(void) {
    skua_world *a = load("{'skua': 1, 'world': {'hz': 62.5}}"), *b = load("{'skua': 1, 'world': {'hz': 31.25}}");
    skua_difference found;
    assert_true(skua_world_diff(a, b, &found));
    assert_string_equal(found.a, "62.5");
    assert_string_equal(found.b, "31.25");

    file file = saved(a);
    const float hz = 62.5F, negated = -hz;
    for (size_t at = 0; at + sizeof hz <= file.size; at++)
        if (memcmp(file.bytes + at, (const uint8_t *)&hz, sizeof hz) == 0) memcpy(file.bytes + at, &negated, sizeof hz);
    reseal(file);
    assert_refused(file, SKUA_BAD_FILE, "is -62.5; it must be from 0.1 to");
    skua_world_destroy(a);
    skua_world_destroy(b);
}

static void worlds_and_messages_are_as_in_the_c_locale(void **state) {
    static const char scene[] = SKUA_SOURCE_DIR "/scenes/harbour.json";
    assert_non_null(setlocale(LC_ALL, "C"));
    uint64_t hash = hash_after_playing(scene);
    enter_locale(*state);
    assert_int_equal(hash_after_playing(scene), hash);
    check_scene_messages();
    check_call_messages();
    check_saved_world_messages();
}

int main(void) {
    static language german = {"de_DE", "ISO-8859-1", "0,5"}, turkish = {"tr_TR", "ISO-8859-9", "0,5"};
    static language pashto = {"ps_AF", "UTF-8", "0\u066B5"}; // its decimal point is two bytes
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(worlds_and_messages_are_as_in_the_c_locale, &german),
        cmocka_unit_test_prestate(worlds_and_messages_are_as_in_the_c_locale, &turkish),
        cmocka_unit_test_prestate(worlds_and_messages_are_as_in_the_c_locale, &pashto),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
