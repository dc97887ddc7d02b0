// Files whose checksums are right and whose contents are not. Whatever is accepted must be safe to use.
#include "io/hostile.h"

// Frees the file, and says whether it was accepted.
static bool try_out(file file, uint64_t seed) {
    skua_error error;
    skua_world *world = skua_world_load(file.bytes, file.size, NULL, &error);
    free(file.bytes);
    if (world)
        use_up(world, seed);
    else
        assert_true(error.code == SKUA_BAD_FILE || error.code == SKUA_UNSUPPORTED);
    return world;
}

TEST(a_file_with_random_bytes_changed_is_refused_or_safe) {
    skua_world *world = new_museum();
    dice dice = {1};
    int accepted = 0;
    for (int trial = 0; trial < TRIALS(4000); trial++) {
        file file = saved(world);
        for (int changes = 1 + random_below(&dice, 3); changes; changes--) {
            uint8_t *byte = file.bytes + SAVED_MAGIC_SIZE + random_below(&dice, (int)file.size - SAVED_MAGIC_SIZE);
            *byte ^= random_below(&dice, 2) ? 1 << random_below(&dice, 8) : random_below(&dice, 256);
        }
        reseal(file);
        accepted += try_out(file, trial);
    }
    assert_between(accepted, TRIALS(100), TRIALS(2000));
    finish(world);
}

TEST(a_state_with_random_fields_changed_is_refused_or_safe) {
    skua_world *worlds[] = {new_museum(), script_begin(3, (skua_host){.threads = 1})};
    for (int tick = 0; tick < 100; tick++) script_tick(worlds[1], 3);
    dice dice = {2};
    int accepted = 0;
    for (int trial = 0; trial < TRIALS(6000); trial++) {
        skua_world *spoilt = skua_world_clone(worlds[trial % 8 == 0], NULL);
        for (int changes = 1 + random_below(&dice, 3); changes; changes--) spoil_a_field(spoilt, &dice);
        file file = saved(spoilt);
        skua_world_destroy(spoilt);
        if (trial % 5 == 0) set_header(file, SAVED_SIMULATION_AT, SKUA_SIMULATION_VERSION + 1);
        accepted += try_out(file, trial);
    }
    assert_between(accepted, TRIALS(500), TRIALS(4000));
    skua_world_destroy(worlds[0]), skua_world_destroy(worlds[1]);
}

// The museum's ids, which follow the order in which it is built.
enum { GROUND = 1, LOWER, UPPER, HOOK, WHEEL, BOB, LIFT, GUEST, DESTROYED };

static uint32_t part_of(const skua_world *world, uint32_t body_id) {
    return world->shapes[world->bodies[body_id].first_shape].first_part;
}

TEST(a_value_out_of_range_is_refused_by_name) {
    ASSERT_CAUGHT(world->motions[HOOK].velocity.y = INFINITY, "motions[4]: velocity is inf");
    ASSERT_CAUGHT(world->motions[LIFT].target.x = 1e20f, "motions[7]: target is 1e+20");
    ASSERT_CAUGHT(world->motions[HOOK].turn = 1e20f, "motions[4]: turn is 1e+20");
    ASSERT_CAUGHT(world->globals.substeps = 0, "substeps cannot be 0");
    ASSERT_CAUGHT(world->globals.step_count = UINT64_MAX, "step_count is too large");
    ASSERT_CAUGHT(WRITABLE(convex, TABLE_CONVEXES, 1)->count = MAX_CORNERS + 1, "count cannot be 9");
    ASSERT_CAUGHT(WRITABLE(joint, TABLE_JOINTS, 1)->bodies[0] = 1000, "joints[1]: a cannot be 1000");
}

TEST(a_contact_or_a_hit_too_large_to_draw_is_refused) {
    ASSERT_CAUGHT(world->contacts.items[0].anchor_a.x = 3e38f, "contacts[0]: anchor_a is 3e+38");
    ASSERT_CAUGHT(world->contacts.items[0].normal.y = 3e38f, "contacts[0]: normal is 3e+38");
    ASSERT_CAUGHT(world->contacts.items[0].span = -3e38f, "contacts[0]: span is -3e+38");
    ASSERT_CAUGHT(world->hits.items[0].normal.x = 1e20f, "hits[0]: normal is 1e+20");
    ASSERT_CAUGHT(world->hits.items[0].speed = 3e38f, "hits[0]: speed is 3e+38");
}

TEST(a_list_that_would_never_end_is_refused) {
    ASSERT_CAUGHT(WRITABLE(body, TABLE_BODIES, DESTROYED)->slot.next = DESTROYED, "the free list goes on");
    ASSERT_CAUGHT(world->parts[2].next = 1, "shapes[1]: it names a convex part that is taken");
    ASSERT_CAUGHT(WRITABLE(joint, TABLE_JOINTS, 2)->next_end[0] = 4, "its ring of joints is broken");
    ASSERT_CAUGHT(world->motions[LOWER].next_sleeper = LOWER, "it names a body that is taken");
    ASSERT_CAUGHT(WRITABLE(chunk, TABLE_CHUNKS, 1)->next = 1, "its chunks do not add up");
    ASSERT_CAUGHT(WRITABLE(sleeping_contact, TABLE_SLEEPING_CONTACTS, 1)->next = 1, "sleeping contact that is taken");
}

TEST(records_that_contradict_each_other_are_refused) {
    ASSERT_CAUGHT(world->globals.pools[TABLE_BODIES].first_free = HOOK, "the free list leads here");
    ASSERT_CAUGHT(WRITABLE(body, TABLE_BODIES, HOOK)->first_generator = 0, "generators[1]: nothing owns it");
    ASSERT_CAUGHT(WRITABLE(body, TABLE_BODIES, UPPER)->name = 0, "nothing owns it");
    ASSERT_CAUGHT(world->parts[part_of(world, LOWER)].flags |= AWAKE, "parts[3]");
    ASSERT_CAUGHT(world->joint_loads[1].flags = 0, "its flags are at odds with its bodies");
    ASSERT_CAUGHT(world->motions[0].pose.position.x = 1, "it is not the immovable world");
    ASSERT_CAUGHT(WRITABLE(convex, TABLE_CONVEXES, 1)->corners[7].point.x = 1, "its corners do not repeat");
    ASSERT_CAUGHT(world->pairs.items[0].flags |= PAIR_KIND_MASK, "it is at odds with its parts");
    ASSERT_CAUGHT(world->pairs.items[1] = world->pairs.items[0], "it is out of order");
    ASSERT_CAUGHT(world->contacts.count--, "differ in length");
}

// The museum's joints and generators.
enum { AXLE = 1, ROD, GEAR = 5, PULLEY };
enum { WINGS = 2, WIND, CUSTOM };
#define JOINT(id) WRITABLE(joint, TABLE_JOINTS, id)
#define GENERATOR(id) WRITABLE(generator, TABLE_GENERATORS, id)
#define KEPT_TOUCH                                                                                                     \
    WRITABLE(sleeping_touch, TABLE_SLEEPING_TOUCHES, world->parts[part_of(world, UPPER)].first_touch_end / 2)

TEST(a_gear_or_a_pulley_that_the_api_could_not_make_is_refused) {
    ASSERT_CAUGHT(JOINT(GEAR)->geared[0] = 0, "it cannot be tied");
    ASSERT_CAUGHT(JOINT(GEAR)->geared[1] = GEAR, "it cannot be tied");
    ASSERT_CAUGHT(JOINT(GEAR)->geared[0] = AXLE, "it cannot be tied");
    ASSERT_CAUGHT(JOINT(PULLEY)->geared[0] = AXLE, "it cannot be tied");
    ASSERT_CAUGHT(JOINT(PULLEY)->ratio = -1, "its ratio does not suit");
    ASSERT_CAUGHT(JOINT(ROD)->length = 1e12f, "its length does not suit");
    ASSERT_CAUGHT(JOINT(ROD)->break_force = 1, "at odds with what breaks it");
}

TEST(a_generator_that_the_api_could_not_make_is_refused) {
    ASSERT_CAUGHT(GENERATOR(0)->linear = 1, "generators[0]: it is not in use");
    ASSERT_CAUGHT(WRITABLE(body, TABLE_BODIES, 0)->first_generator = WINGS, "its ring of generators is broken");
    ASSERT_CAUGHT(GENERATOR(CUSTOM)->type = SKUA_GENERATOR_FLIGHT, "its parameters do not suit");
    ASSERT_CAUGHT(WRITABLE(chunk, TABLE_CHUNKS, GENERATOR(CUSTOM)->parameters)->size = 257, "too long");
    ASSERT_CAUGHT(memset(WRITABLE(chunk, TABLE_CHUNKS, GENERATOR(WINGS)->parameters)->bytes, 0xFF, WORD),
                  "its flight has");
    ASSERT_CAUGHT(GENERATOR(WIND)->vector.x = 1e9f, "its vector is too large");
    ASSERT_CAUGHT(GENERATOR(WIND)->falloff = UINT32_MAX, "falloff cannot be");
    ASSERT_CAUGHT(world->shares.items[0].body = 1000, "shares[0]: body cannot be 1000");
    ASSERT_CAUGHT(world->shares.items[1].body = GROUND, "shares[1]: it is out of order");
}

TEST(touches_and_events_that_lead_nowhere_are_refused) {
    ASSERT_CAUGHT(KEPT_TOUCH->next_end[0] = 0, "its ring of sleeping_touches is broken");
    ASSERT_CAUGHT(KEPT_TOUCH->touch.pair.a.id = 1, "its parts are not those of its shapes");
    ASSERT_CAUGHT(world->parts[part_of(world, UPPER)].first_touch_end = 0, "missing from a ring");
    ASSERT_CAUGHT(world->touches.items[0].pair.b.id = 1000, "touches[0]: shape_b is not a handle");
    ASSERT_CAUGHT(world->moves.items[0].body.id |= 1ULL << 63, "moves[0]: body is not a handle");
    ASSERT_CAUGHT(world->pairs.items[0].flags ^= PAIR_REPORTS, "it is at odds with its parts");
}

TEST(an_owner_or_a_past_pose_out_of_range_is_refused) {
    ASSERT_CAUGHT(WRITABLE(body, TABLE_BODIES, HOOK)->owner = HOST_OWNER + 1, "bodies[4]: owner cannot be");
    ASSERT_CAUGHT(world->globals.rewind_limit = 5, "rewind_limit is 5");
    ASSERT_CAUGHT(world->past_poses.items[0].body = 1000, "past_poses[0]: body is not a handle");
    ASSERT_CAUGHT(world->past_poses.items[1].position.x = NAN, "past_poses[1]: position is");
    ASSERT_CAUGHT(world->past_poses.items[1].angle = 1e9f, "past_poses[1]: angle is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_out_of_range_is_refused_by_name),
        cmocka_unit_test(a_contact_or_a_hit_too_large_to_draw_is_refused),
        cmocka_unit_test(a_list_that_would_never_end_is_refused),
        cmocka_unit_test(records_that_contradict_each_other_are_refused),
        cmocka_unit_test(a_gear_or_a_pulley_that_the_api_could_not_make_is_refused),
        cmocka_unit_test(a_generator_that_the_api_could_not_make_is_refused),
        cmocka_unit_test(touches_and_events_that_lead_nowhere_are_refused),
        cmocka_unit_test(a_file_with_random_bytes_changed_is_refused_or_safe),
        cmocka_unit_test(a_state_with_random_fields_changed_is_refused_or_safe),
        cmocka_unit_test(an_owner_or_a_past_pose_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
