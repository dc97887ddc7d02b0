// Bodies keep their ids through rollbacks, and a table of sprites that follows the changes is always right.
#include "net/gallery.h"

enum { MOST_IDS = 4096, MOST_BODIES = 256 };

typedef struct sprite {
    skua_body body; // zero unless it shows
    int appearances;
    float line; // the height at which it first appeared
} sprite;

typedef struct screen {
    sprite sprites[MOST_IDS];
    int changes[SKUA_CHANGE_RENUMBERED + 1], own_bullets, own_cancelled;
    double worst_stray; // of a drawn body from its line
} screen;

static void apply_change(screen *screen, skua_world *world, const skua_change *change) {
    assert_between((double)change->id, 1, MOST_IDS - 1);
    sprite *own = &screen->sprites[change->id];
    assert_true((change->kind == SKUA_CHANGE_APPEARED) == !own->body.id);
    screen->changes[change->kind]++;
    own->body = change->body;
    screen->own_cancelled += change->kind == SKUA_CHANGE_CANCELLED && own->line == 0;
    if (change->kind != SKUA_CHANGE_APPEARED || own->appearances++) return;
    own->line = position_of(world, own->body).y;
    screen->own_bullets += own->line == 0 && skua_body_get(world, own->body).type == SKUA_DYNAMIC;
}

static void follow_changes(rig *rig) {
    screen *screen = rig->watched;
    const guest *guest = &rig->guests[0];
    skua_change changes[MOST_BODIES];
    int count = guest->stalled ? 0 : skua_client_get_changes(guest->client, changes, MOST_BODIES), showing = 0;
    for (int i = 0; i < count; i++) apply_change(screen, guest->world, &changes[i]);
    uint64_t ids[MOST_BODIES];
    skua_client_get_ids(guest->client, ids, MOST_BODIES);
    for (uint64_t id = 1; id < MOST_IDS; id++) {
        const sprite *own = &screen->sprites[id];
        if (!own->body.id) continue;
        showing++;
        assert_int_equal(skua_client_get_id(guest->client, own->body), id);
        assert_int_equal(ids[skua_body_get_index(guest->world, own->body)], id);
        screen->worst_stray =
            fmax(screen->worst_stray, fabsf(skua_client_get_pose(guest->client, own->body).position.y - own->line));
    }
    assert_int_equal(showing, skua_world_get_stats(guest->world).bodies);
}

static rig *new_watched_match(weather link, screen *screen) {
    rig *rig = rig_in(new_gallery(), (skua_authority_def){&gallery, .seats = GALLERY_SEATS});
    rig->watch = follow_changes, rig->watched = screen;
    invite(rig, link, (skua_client_def){&gallery});
    play(rig, 1);
    invite(rig, link, (skua_client_def){&gallery});
    play(rig, 3);
    return rig;
}

static void fire_at_random(rig *rig, int frames) {
    for (; frames; frames--) {
        for (int i = 0; i < GALLERY_SEATS; i++)
            if (!random_below(&rig->dice, 5)) rig->guests[i].input.buttons ^= BULLET;
        run_frame(rig);
    }
    rig->guests[0].input.buttons = rig->guests[1].input.buttons = 0;
}

TEST(with_two_players_firing_each_bullet_keeps_its_id_and_its_line) {
    static screen screen;
    rig *rig = new_watched_match((weather){SKUA_TRANSPORT_STREAM, 0.15F}, &screen);
    fire_at_random(rig, 1800);
    play(rig, 2);
    const shooter *truth = shooters_of(rig->world);
    assert_above(screen.changes[SKUA_CHANGE_RENUMBERED], 50); // so handles did change
    assert_int_equal(screen.own_bullets, truth[0].bullets);
    assert_int_equal(screen.own_cancelled, 0);
    assert_int_equal(screen.changes[SKUA_CHANGE_VANISHED], truth[0].bullets + truth[1].bullets);
    assert_below(screen.worst_stray, 1e-6);
    end_rig(rig);
}

TEST(sprites_follow_through_loss_resyncs_and_a_change_of_world) {
    static screen screen;
    rig *rig = new_watched_match(ROUGH_DATAGRAMS, &screen);
    const skua_body runner = shooters_of(rig->guests[0].world)[0].body;
    const uint64_t id = skua_client_get_id(rig->guests[0].client, runner);
    fire_at_random(rig, 600);
    rig->guests[0].stalled = true;
    fire_at_random(rig, 300);
    rig->guests[0].stalled = false;
    fire_at_random(rig, 300);
    assert_int_equal(info_of(&rig->guests[0]).resyncs, 1);
    assert_int_equal(skua_client_get_id(rig->guests[0].client, runner), id);
    skua_world *next = new_gallery();
    assert_ok(skua_authority_change_world(rig->authority, next));
    fire_at_random(rig, 300);
    assert_int_equal(screen.sprites[id].body.id, 0);
    assert_below(screen.worst_stray, 1e-6);
    finish(next), end_rig(rig);
}

TEST(a_bullet_that_the_authority_never_fired_is_cancelled) {
    static screen screen;
    rig *rig = new_watched_match(CALM_STREAM, &screen);
    rig->guests[0].up.cut = true, rig->guests[0].input.buttons = BULLET;
    play(rig, 0.03);
    assert_int_equal(screen.own_bullets, 1);
    rig->guests[0].input.buttons = 0;
    play(rig, 0.4);
    assert_int_equal(screen.own_cancelled, 1);
    end_rig(rig);
}

// It is shorter than `snap`, and used to glide.
TEST(a_teleport_that_is_learnt_of_by_rollback_cuts) {
    for (int confirmed = 0; confirmed < 2; confirmed++) {
        rig *rig = new_match(AT_150_MS, (skua_client_view){.confirmed_others = confirmed});
        rig->guests[1].input.buttons = BLINK;
        float x = 0;
        for (int frame = 0; frame < 60; frame++) {
            run_frame(rig);
            x = drawn_runner(&rig->guests[0], 1).position.x;
            assert_true(x == 0 || x == BLINK_METRES);
        }
        assert_near(x, BLINK_METRES, 0);
        end_rig(rig);
    }
}

// The flag is labelled when the second player has run for 10 m, which is only ever guessed.
static skua_result tick_with_label(void *context, skua_world *world, const void *input, size_t size) {
    const shooter *shooters = shooters_of(world);
    if (shooters[1].body.id && position_of(world, shooters[1].body).x > 10)
        CHANGE_BODY(world, skua_body_find(world, "flag"), user_data, 7);
    return tick_gallery(context, world, input, size);
}

TEST(user_data_that_a_rollback_undoes_is_reported_back) {
    const skua_game game = {"gallery", 1, tick_with_label};
    skua_world *world = new_gallery();
    skua_body_create(world, FIXED(.name = "flag"));
    rig *rig = rig_in(world, (skua_authority_def){&game, .seats = GALLERY_SEATS});
    for (int i = 0; i < 2; i++) invite(rig, ROUGH_STREAM, (skua_client_def){&game}), play(rig, 2);
    uint64_t labels = 0; // a digit for each
    for (int frame = 0; frame < 200; frame++) {
        rig->guests[1].input.x = (int8_t)(frame < 95);
        run_frame(rig);
        skua_change change;
        if (skua_client_get_changes(rig->guests[0].client, &change, 1)) labels = 10 * labels + change.user_data;
    }
    assert_int_equal(labels, 70);
    end_rig(rig);
}

TEST(bullets_in_flight_keep_their_ids_through_a_desync) {
    static screen screen;
    rig *rig = new_watched_match(CALM_STREAM, &screen);
    skua_random_seed(rig->guests[0].world, 99);
    for (int frame = 0; !info_of(&rig->guests[0]).desyncs; frame++) {
        rig->guests[0].input.buttons = frame % 4 ? 0 : BULLET;
        run_frame(rig);
    }
    rig->guests[0].input.buttons = 0;
    play(rig, 3);
    assert_in_step(rig, &rig->guests[0], 1);
    assert_above(screen.own_bullets, 3);
    assert_int_equal(screen.own_bullets, shooters_of(rig->world)[0].bullets);
    assert_int_equal(screen.own_cancelled, 0);
    end_rig(rig);
}

// It has the same level and the same clock as before, and the client is given its tick 0.
TEST(an_authority_that_has_started_again_has_a_new_world_and_none_of_the_old_bodies) {
    static screen screen;
    rig *rig = new_watched_match((weather){SKUA_TRANSPORT_STREAM}, &screen);
    guest *guest = &rig->guests[0];
    fire_at_random(rig, 30);
    const uint64_t runner = skua_client_get_id(guest->client, shooters_of(guest->world)[0].body);
    hang_up(rig, guest), hang_up(rig, &rig->guests[1]);
    skua_authority_destroy(rig->authority), skua_world_destroy(rig->world);
    rig->world = new_gallery();
    rig->authority =
        skua_authority_create(rig->world, &(skua_authority_def){&gallery, sizeof(controls), GALLERY_SEATS}, 0);
    call_again(rig, guest);
    run_guest(rig, guest), follow_changes(rig), deliver(rig, guest, &guest->up);
    run_guest(rig, guest), follow_changes(rig);
    assert_true(info_of(guest).new_world && info_of(guest).new_session && !info_of(guest).confirmed_tick);
    guest->restlessness = 50;
    play(rig, 2);
    assert_int_equal(screen.sprites[runner].body.id, 0);
    assert_in_step(rig, guest, 0);
    end_rig(rig);
}

enum { SHARDS = 12 };

// With each of the first player's bullets come shards from one spot, a character, and bodies that last 0 and 2 ticks.
static skua_result tick_with_debris(void *context, skua_world *world, const void *input, size_t size) {
    const shooter before = shooters_of(world)[0];
    const skua_result result = tick_gallery(context, world, input, size);
    if (shooters_of(world)[0].bullets == before.bullets) return result;
    const uint64_t step = skua_world_get_step_count(world);
    skua_body_destroy(world, skua_body_create(world, NULL));
    skua_body_create(world, BODY(.position = {0, 5}, .destroy_at = step + 2));
    for (int i = 0; i < SHARDS; i++)
        new_ball(world, 0.1F, BODY(.position = {0, 6}, .velocity = {(float)i, 0}, .destroy_at = step + 25),
                 SHAPE(.sensor = true, .density = 1));
    skua_character_create(world, &(skua_character_def){.position = {3 * (float)before.bullets, 20}});
    return result;
}

TEST(debris_from_one_spot_and_brief_bodies_keep_their_ids_while_anothers_bullets_take_their_handles) {
    static screen screen;
    const skua_game game = {"gallery", 1, tick_with_debris, .buttons = {[2] = BULLET}};
    rig *rig = rig_in(new_gallery(), (skua_authority_def){&game, .seats = GALLERY_SEATS});
    rig->watch = follow_changes, rig->watched = &screen;
    for (int i = 0; i < 2; i++) invite(rig, ROUGH_STREAM, (skua_client_def){&game}), play(rig, 2);
    fire_at_random(rig, 200);
    play(rig, 2);
    const shooter *truth = shooters_of(rig->world);
    assert_above(screen.changes[SKUA_CHANGE_RENUMBERED], 100);
    assert_int_equal(screen.changes[SKUA_CHANGE_CANCELLED], 0);
    assert_int_equal(screen.changes[SKUA_CHANGE_VANISHED], truth[0].bullets * (SHARDS + 2) + truth[1].bullets);
    end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_two_players_firing_each_bullet_keeps_its_id_and_its_line),
        cmocka_unit_test(sprites_follow_through_loss_resyncs_and_a_change_of_world),
        cmocka_unit_test(a_bullet_that_the_authority_never_fired_is_cancelled),
        cmocka_unit_test(a_teleport_that_is_learnt_of_by_rollback_cuts),
        cmocka_unit_test(user_data_that_a_rollback_undoes_is_reported_back),
        cmocka_unit_test(bullets_in_flight_keep_their_ids_through_a_desync),
        cmocka_unit_test(an_authority_that_has_started_again_has_a_new_world_and_none_of_the_old_bodies),
        cmocka_unit_test(
            debris_from_one_spot_and_brief_bodies_keep_their_ids_while_anothers_bullets_take_their_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
