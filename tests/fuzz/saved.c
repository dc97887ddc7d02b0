// The target for saved worlds, and what every target does with a world that it has read.
#include "fuzz/fuzz.h"
#include "io/hostile.h"
#include "io/saved/validate.h"

enum {
    MOST_RECORDS = 200, // in a table of a world that is stepped
    MOST_WORK = 1024,   // records × substeps
    STEPS = 2           // at the world's own rate, before those of use_up
};

enum { CORNERS = 6, ANCESTORS = CORNERS + 3 };

bool is_small(skua_world *world) {
    uint32_t records = 0;
    for (table_id table = 0; table < TABLE_COUNT; table++)
        if (table_end(world, table) > records) records = table_end(world, table);
    return records <= MOST_RECORDS && records * skua_world_get(world).substeps <= MOST_WORK;
}

static void check_drawing(skua_world *world) {
    skua_drawing drawing;
    skua_draw_options all = {.contacts = true, .centers = true, .bounds = true, .forces = true, .lag = 0.5f};
    assert_ok(skua_world_draw(world, &all, &drawing));
    for (int i = 0; i < drawing.point_count; i++)
        if (!isfinite(drawing.points[i].x) || !isfinite(drawing.points[i].y)) fail_with("a drawn point is not finite");
}

// Opening a saved world checks every number's range, so whatever is reopened holds nothing that is not finite.
void try_world(skua_world *world) {
    lift_cap();
    skua_world *twin = reopened(world);
    check_drawing(world);
    if (!is_small(world)) {
        skua_world_destroy(twin), skua_world_destroy(world);
        return;
    }
    bind_whatever_is_named(world), bind_whatever_is_named(twin);
    stop_torrents(world), stop_torrents(twin);
    for (int i = 0; i < STEPS; i++) {
        assert_ok(skua_world_step(world, 1 / skua_world_get(world).hz));
        assert_ok(skua_world_step(twin, 1 / skua_world_get(world).hz));
    }
    assert_same_state(world, twin);
    skua_world_destroy(twin);
    skua_world_destroy(reopened(world));
    check_drawing(world);
    use_up(world, skua_world_hash(world));
}

void mend_saved(file file) {
    if (file.size >= SAVED_HEADER_SIZE + SAVED_CHECKSUM_SIZE) reseal(file);
}

bool mutate_saved(draft *draft, dice *dice) {
    if (!sk_is_saved_world(draft->bytes, draft->size)) return false;
    mend_saved((file){draft->bytes, draft->size});
    skua_world *world = load_capped(draft->bytes, draft->size);
    if (!world) return false;
    // Mostly a few changes, to try the checks. Otherwise many that each pass them, to try what trusts the checks.
    bool legal = !random_below(dice, 3);
    for (int changes = 1 + random_below(dice, legal ? MOST_LEGAL_CHANGES : 4); changes; changes--) {
        spoilt_word word = spoil_a_field(world, dice);
        if (legal && word.at && !sk_validate_world(world, true, NULL)) store_u32(word.at, word.before);
    }
    skua_bytes spoilt;
    bool done = skua_world_save(world, &spoilt) == SKUA_OK && splice(draft, 0, draft->size, spoilt);
    skua_world_destroy(world);
    return done;
}

skua_world *new_live_world(void) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = capped_host()});
    new_ground(world, NULL);
    new_box(world, 1, 1, BODY(.position = {0, 0.5f}, .name = "caisse à thé"), SHAPE(.report_contacts = true));
    assert_ok(skua_history_reset(world, 2));
    run_steps(world, 1);
    assert_ok(skua_history_save(world));
    return world;
}

// The museum with most of its bodies gone, so that what is left is quick to run and likely to be mutated.
static skua_world *corner_of(skua_world *museum, int corner) {
    skua_world *world = skua_world_clone(museum, NULL);
    skua_body bodies[MOST_BODIES];
    // The parts of a soft body go together.
    for (int i = 1, count = skua_world_get_bodies(world, bodies, MOST_BODIES); i < count; i++)
        if (i * CORNERS / count != corner && skua_body_exists(world, bodies[i]))
            assert_ok(skua_body_destroy(world, bodies[i]));
    run_steps(world, corner % 2);
    return world;
}

// The seeds' worlds, which are kept for the life of the program.
static skua_world *ancestor(int index) {
    static skua_world *worlds[ANCESTORS];
    if (worlds[0]) return worlds[index];
    skua_world *museum = worlds[CORNERS] = new_museum(), *live = new_live_world();
    for (int i = 0; i < CORNERS; i++) worlds[i] = corner_of(museum, i);
    worlds[CORNERS + 1] = skua_world_clone(live, &(skua_host){0});
    worlds[CORNERS + 2] = new_space();
    skua_world_destroy(live);
    return worlds[index];
}

static void compare(skua_world *a, skua_world *b) {
    skua_difference found;
    if (skua_world_diff(a, b, &found)) check_difference(&found);
}

// Only a world that is much like another gets a diff far into its fields.
static void compare_with_ancestors(skua_world *world) {
    for (int i = 0; i < ANCESTORS; i++)
        if (skua_world_get_bodies(ancestor(i), NULL, 0) == skua_world_get_bodies(world, NULL, 0))
            compare(ancestor(i), world);
}

static void run(const uint8_t *bytes, size_t size) {
    if (!sk_is_saved_world(bytes, size)) return;
    skua_world_destroy(load_capped(bytes, size)); // the frame's own checks see the bytes as they came
    file mended = file_of(bytes, size);
    mend_saved(mended);
    skua_world *loaded = load_capped(mended.bytes, size);
    if (loaded) lift_cap();
    skua_world *live = new_live_world();
    uint64_t before = skua_world_hash(live);
    if (loaded) compare(loaded, live), compare_with_ancestors(loaded);
    assert_int_equal(skua_world_reload(live, mended.bytes, size) == SKUA_OK, loaded != NULL);
    free(mended.bytes);
    if (loaded) {
        assert_same_state(live, loaded);
        skua_world_destroy(loaded);
        try_world(live);
    } else {
        assert_int_equal(skua_world_hash(live), before);
        skua_world_destroy(live);
    }
}

static void make_seeds(void) {
    add_released("*.world");
    for (int i = 0; i < ANCESTORS; i++) {
        skua_bytes bytes;
        assert_ok(skua_world_save(ancestor(i), &bytes));
        add_seed(bytes.data, bytes.size);
    }
}

const target saved_target = {"saved", run, make_seeds, mutate_saved};
