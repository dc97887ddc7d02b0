// A session goes on in another authority, from the last one's checkpoint or from a client's.
#include "game/commands.h"
#include "net/ledger.h"

static const char *const keys[] = {"ann's", "bo's", "cy's", "di's"};
static const skua_authority_def rules = {.game = &commanded, .input_size = sizeof(controls)};

// A checkpoint that outlasts its maker.
static skua_checkpoint kept(skua_checkpoint made) {
    made.level.data = memcpy(malloc(made.level.size), made.level.data, made.level.size);
    made.state.data = memcpy(malloc(made.state.size), made.state.data, made.state.size);
    return made;
}

static void forget(skua_checkpoint checkpoint) {
    free((void *)checkpoint.level.data);
    free((void *)checkpoint.state.data);
}

static skua_checkpoint from_authority(const rig *rig) {
    skua_checkpoint made;
    assert_ok(skua_authority_get_checkpoint(rig->authority, &made));
    return kept(made);
}

static skua_checkpoint from_guest(const guest *guest) {
    skua_checkpoint made;
    assert_ok(skua_client_get_checkpoint(guest->client, &made));
    return kept(made);
}

// The authority vanishes with all that is on its way, and everyone calls its successor.
static void hand_over(rig *rig, skua_checkpoint checkpoint) {
    for (guest *each = rig->guests; each < rig->guests + rig->count; each++)
        hang_up(rig, each), empty_route(&each->up), empty_route(&each->down);
    skua_authority_destroy(rig->authority);
    skua_world_destroy(rig->world);
    rig->world = new_space();
    rig->authority = skua_authority_resume(rig->world, &rules, &checkpoint, rig->now);
    assert_string_equal(skua_world_get_error(rig->world)->message, "");
    assert_int_equal(skua_authority_get_info(rig->authority).tick, checkpoint.tick);
    for (int i = rig->count; i-- > 0;) call_again(rig, &rig->guests[i]);
    forget(checkpoint);
}

static void name_keys(rig *rig) {
    for (int i = 0; i < rig->count; i++) assert_ok(skua_authority_keep_seat(rig->authority, i, keys[i]));
}

// Guest i has seat i.
static rig *new_match(weather link, int count) {
    rig *rig = new_rig(rules);
    for (int i = 0; i < count; i++) {
        invite(rig, link, (skua_client_def){&commanded, .name = keys[i], .key = keys[i], .standby = true})
            ->restlessness = 20;
        play(rig, 1);
    }
    play(rig, 1.2);
    return rig;
}

static void assert_all_stayed(const rig *rig) {
    for (int i = 0; i < rig->count; i++) {
        assert_in_step(rig, &rig->guests[i], 0);
        assert_int_equal(info_of(&rig->guests[i]).seat, i);
        assert_int_equal(pucks_of(rig->world)[i].ticks_in[SKUA_SEAT_JOINED], 1);
        assert_int_equal(pucks_of(rig->world)[i].ticks_in[SKUA_SEAT_LEFT], 0);
    }
}

// What each guest was told, beside the events of the ticks that stand.
typedef struct tally {
    uint64_t tick, hashes[4096];
    int events[4096], confirmed[MOST_GUESTS], new_worlds;
} tally;

static void count_events(rig *rig) {
    static skua_notice notices[4096];
    tally *tally = rig->watched;
    tally->tick = skua_authority_get_info(rig->authority).tick;
    tally->hashes[tally->tick] = skua_world_hash(rig->world);
    tally->events[tally->tick] = skua_world_get_game_events(rig->world, NULL, 0);
    for (int i = 0; i < rig->count; i++) {
        if (rig->guests[i].stalled) continue;
        tally->new_worlds += info_of(&rig->guests[i]).new_world + info_of(&rig->guests[i]).new_session;
        for (int n = skua_client_get_notices(rig->guests[i].client, notices, LENGTH(notices)); n-- > 0;)
            tally->confirmed[i] += notices[n].verdict == SKUA_NOTICE_CONFIRMED;
    }
}

// All are seated before the first shot, so each is owed every event.
static rig *new_watched_match(weather link, tally *tally) {
    rig *rig = new_rig(rules);
    for (int i = 0; i < 3; i++)
        invite(rig, link, (skua_client_def){&commanded, .key = keys[i], .standby = true}), play(rig, 1.5);
    rig->watch = count_events, rig->watched = memset(tally, 0, sizeof *tally);
    for (int i = 0; i < 3; i++) rig->guests[i].restlessness = 20;
    return rig;
}

static void assert_each_heard_all_once(rig *rig, const tally *tally) {
    for (int i = 0; i < rig->count; i++) rig->guests[i].restlessness = 0, rig->guests[i].input.buttons = 0;
    play(rig, 3);
    int events = 0;
    for (uint64_t tick = 0; tick <= tally->tick; tick++) events += tally->events[tick];
    assert_true(events > 50);
    assert_int_equal(tally->new_worlds, 0);
    for (int i = 0; i < rig->count; i++) {
        assert_int_equal(tally->confirmed[i], events);
        assert_int_equal(info_of(&rig->guests[i]).event_gaps, 0);
    }
    assert_all_stayed(rig);
}

TEST(a_drained_authority_loses_no_tick_seat_event_or_command) {
    static tally tally;
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_watched_match(link, &tally);
        // The third comes before anyone has reached the second's successor.
        const double waits[] = {2.1, 2.3, 0.1};
        for (int i = 0; i < LENGTH(waits); i++) {
            play(rig, waits[i]);
            assert_ok(skua_authority_command(rig->authority, SKUA_HOST, 5, "go", 2));
            hand_over(rig, from_authority(rig));
            assert_int_equal(skua_world_hash(rig->world), tally.hashes[tally.tick]);
            run_frame(rig);
            assert_int_equal(last_commands(rig->world).size > 0, true);
        }
        play(rig, 2);
        assert_each_heard_all_once(rig, &tally);
        end_rig(rig);
    }
}

// Returns the checkpoint of the guest that has received most.
static skua_checkpoint elect(const rig *rig) {
    skua_checkpoint best = {0};
    for (int i = 0; i < rig->count; i++) {
        const skua_checkpoint own = from_guest(&rig->guests[i]);
        forget(own.tick > best.tick ? best : own);
        if (own.tick > best.tick) best = own;
    }
    for (int i = 0; i < rig->count; i++) assert_true(info_of(&rig->guests[i]).confirmed_tick <= best.tick);
    return best;
}

TEST(the_client_that_has_most_takes_over_and_no_confirmed_tick_is_lost) {
    static tally tally;
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_watched_match(link, &tally);
        for (int round = 0; round < 8; round++) {
            play(rig, 2);
            rig->guests[round % 3].down.cut = true; // so that it is well behind the others
            for (int i = 0; i < 10 + 7 * round; i++) {
                assert_ok(skua_authority_command(rig->authority, SKUA_HOST, (uint32_t)i, NULL, 0));
                run_frame(rig);
            }
            rig->guests[round % 3].down.cut = false;
            const skua_checkpoint best = elect(rig);
            hand_over(rig, best);
            name_keys(rig);
            assert_int_equal(skua_world_hash(rig->world), tally.hashes[best.tick]);
        }
        assert_each_heard_all_once(rig, &tally);
        end_rig(rig);
    }
}

TEST(a_client_that_has_not_advanced_takes_over_with_all_that_it_received_and_is_unharmed) {
    static tally tally;
    rig *rig = new_watched_match(CALM_STREAM, &tally);
    guest *hidden = &rig->guests[1];
    play(rig, 1);
    hidden->stalled = true;
    play(rig, 20);
    const uint64_t hash = skua_world_hash(hidden->world);
    const skua_checkpoint checkpoint = from_guest(hidden);
    assert_int_equal(skua_world_hash(hidden->world), hash);
    assert_between((double)checkpoint.tick, (double)tally.tick - 4, (double)tally.tick);
    hand_over(rig, checkpoint);
    name_keys(rig);
    assert_int_equal(skua_world_hash(rig->world), tally.hashes[checkpoint.tick]);
    hidden->stalled = false;
    assert_each_heard_all_once(rig, &tally);
    end_rig(rig);
}

TEST(after_a_crash_the_match_goes_on_from_an_older_checkpoint_and_clients_are_told_of_the_loss) {
    FOR_LINKS (link, CALM_STREAM, ROUGH_DATAGRAMS) {
        for (int lost = 20; lost < 200; lost += 45) {
            rig *rig = new_match(link, 3);
            const skua_checkpoint checkpoint = from_authority(rig);
            const uint32_t presses = pucks_of(rig->world)[1].presses;
            play(rig, lost / 60.0);
            bool saw_more[3];
            for (int i = 0; i < 3; i++) saw_more[i] = info_of(&rig->guests[i]).confirmed_tick > checkpoint.tick;
            const uint64_t id = skua_client_get_id(rig->guests[0].client, pucks_of(rig->guests[0].world)[1].body);
            hand_over(rig, checkpoint);
            assert_int_equal(pucks_of(rig->world)[1].presses, presses);
            play(rig, 3);
            assert_all_stayed(rig);
            for (int i = 0; i < 3; i++) assert_int_equal(info_of(&rig->guests[i]).event_gaps, saw_more[i]);
            assert_int_equal(skua_client_get_id(rig->guests[0].client, pucks_of(rig->guests[0].world)[1].body), id);
            end_rig(rig);
        }
    }
}

TEST(a_seat_whose_key_is_not_named_is_given_up_and_names_are_carried_over) {
    rig *rig = new_match(CALM_STREAM, 3);
    hand_over(rig, from_guest(&rig->guests[0]));
    hang_up(rig, &rig->guests[1]), hang_up(rig, &rig->guests[2]);
    assert_ok(skua_authority_keep_seat(rig->authority, 0, keys[0]));
    assert_ok(skua_authority_keep_seat(rig->authority, 2, keys[2]));
    play(rig, 1);
    skua_player players[PUCK_SEATS];
    skua_authority_get_players(rig->authority, players, PUCK_SEATS);
    assert_int_equal(players[0].state, SKUA_SEAT_PLAYING);
    assert_int_equal(players[1].state, SKUA_SEAT_EMPTY);
    assert_int_equal(pucks_of(rig->world)[1].ticks_in[SKUA_SEAT_LEFT], 1);
    assert_int_equal(players[2].state, SKUA_SEAT_AWAY);
    assert_string_equal(players[2].name, keys[2]);

    skua_world *world = rig->world;
    assert_fails(world, skua_authority_keep_seat(rig->authority, 0, "x"), SKUA_BAD_ARGUMENT, "is connected");
    assert_fails(world, skua_authority_keep_seat(rig->authority, 1, "x"), SKUA_BAD_ARGUMENT, "nobody holds");
    assert_fails(world, skua_authority_keep_seat(rig->authority, 2, keys[0]), SKUA_BAD_ARGUMENT, "another seat");
    assert_fails(world, skua_authority_keep_seat(rig->authority, 8, "x"), SKUA_BAD_ARGUMENT, "seat");
    assert_ok(skua_authority_keep_seat(rig->authority, 2, ""));
    run_frame(rig);
    assert_int_equal(state_of_seat(rig, 2), SKUA_SEAT_LEFT);
    end_rig(rig);
}

TEST(a_key_that_the_host_has_verified_replaces_the_clients_own) {
    rig *rig = new_rig((skua_authority_def){.host_admits = true});
    const char *own[] = {"one", "one", "two"}, *accounts[] = {"ann", "bo", "ann"};
    for (int i = 0; i < 3; i++) {
        guest *guest = invite(rig, CALM_STREAM, (skua_client_def){.key = own[i]});
        assert_fails(rig->world, skua_authority_admit_as(rig->authority, guest->peer, ""), SKUA_BAD_ARGUMENT,
                     "not waiting");
        play(rig, 0.5);
        char too_long[SKUA_MAX_PLAYER_KEY + 2] = {0};
        assert_fails(rig->world,
                     skua_authority_admit_as(rig->authority, guest->peer, memset(too_long, 'k', sizeof too_long - 1)),
                     SKUA_BAD_ARGUMENT, "at most 64");
        assert_ok(skua_authority_admit_as(rig->authority, guest->peer, accounts[i]));
        play(rig, 0.5);
        assert_int_equal(info_of(guest).seat, i % 2);
    }
    assert_ended(rig, &rig->guests[0], SKUA_ENDED_REPLACED, "took the seat");
    end_rig(rig);
}

static skua_world *new_large_level(void) {
    skua_world *level = new_rink((skua_allocator){0});
    dice dice = {7};
    for (int i = 0; i < 2000; i++) {
        skua_body post =
            skua_body_create(level, BODY(.type = SKUA_STATIC,
                                         .position = {random_between(&dice, 0, 900), random_between(&dice, 99, 900)}));
        skua_shape_add_circle(level, post, &(skua_circle){.radius = random_between(&dice, 0.1F, 1)}, NULL);
    }
    return level;
}

// At any moment round a change of world, a checkpoint is wholly of the old level or of the new one.
TEST(a_handover_during_a_change_of_world_joins_everyone_once_and_sends_no_level_again) {
    skua_world *level = new_large_level();
    for (int frames = 0; frames < 16; frames++) {
        rig *rig = new_match(CALM_STREAM, 2);
        assert_ok(skua_authority_change_world(rig->authority, level));
        for (int i = 0; i < frames / 2 * 3; i++) run_frame(rig);
        const size_t before = rig->guests[0].down.bytes;
        const bool has_level = info_of(&rig->guests[0]).world_changes;
        const skua_checkpoint checkpoint = frames % 2 ? from_guest(&rig->guests[0]) : from_authority(rig);
        assert_int_equal(checkpoint.world_changes, frames % 2 ? has_level : 1);
        assert_true(checkpoint.state.size < 5000); // the level is 145 KB
        hand_over(rig, checkpoint);
        name_keys(rig);
        play(rig, 2);
        assert_all_stayed(rig);
        if (has_level) assert_true(rig->guests[0].down.bytes - before < checkpoint.level.size / 4);
        end_rig(rig);
    }
    skua_world_destroy(level);
}

TEST(a_recording_of_a_resumed_session_plays) {
    rig *rig = new_match(CALM_STREAM, 2);
    const skua_checkpoint checkpoint = from_authority(rig);
    skua_world *world = new_space(), *screen = new_space();
    skua_authority_def def = rules;
    def.recorder = skua_recorder_create(world, &(skua_recorder_def){.game = &commanded});
    skua_authority *authority = skua_authority_resume(world, &def, &checkpoint, 0);
    for (int i = 1; i <= 60; i++) assert_ok(skua_authority_advance(authority, i / 60.0));
    assert_int_equal(skua_authority_get_info(authority).recorder_failure, SKUA_OK);
    assert_ok(skua_recorder_finish(def.recorder));
    const skua_bytes file = skua_recorder_take(def.recorder);
    skua_replay *replay = skua_replay_open(file.data, file.size, &(skua_replay_options){.games = &commanded, 1}, NULL);
    skua_mismatch mismatch;
    assert_ok(skua_replay_verify(replay, screen, &mismatch));
    assert_int_equal(skua_world_hash(screen), skua_world_hash(world));
    skua_replay_close(replay);
    skua_authority_destroy(authority);
    skua_recorder_destroy(def.recorder);
    skua_world_destroy(world), skua_world_destroy(screen);
    forget(checkpoint);
    end_rig(rig);
}

static void assert_not_resumed(skua_authority_def def, skua_checkpoint checkpoint, skua_result code,
                               const char *words) {
    skua_world *world = new_rink((skua_allocator){0});
    const uint64_t hash = skua_world_hash(world);
    assert_refused(world, !skua_authority_resume(world, &def, &checkpoint, 0), words);
    assert_int_equal(skua_world_get_error(world)->code, code);
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

TEST(a_checkpoint_that_is_damaged_or_of_another_game_is_refused_and_changes_nothing) {
    rig *rig = new_match(CALM_STREAM, 2);
    const skua_checkpoint whole = from_authority(rig);
    assert_not_resumed(rules, (skua_checkpoint){0}, SKUA_BAD_FILE, "damaged");
    for (size_t at = 0; at < whole.state.size; at++) {
        skua_checkpoint cut = whole;
        cut.state.size = at;
        assert_not_resumed(rules, cut, SKUA_BAD_FILE, "damaged or cut short");
        ((uint8_t *)whole.state.data)[at] ^= 4;
        assert_not_resumed(rules, whole, SKUA_BAD_FILE, "damaged or cut short");
        ((uint8_t *)whole.state.data)[at] ^= 4;
    }
    assert_not_resumed(rules, (skua_checkpoint){.level = whole.state, .state = whole.state}, SKUA_BAD_FILE,
                       "not that of its state");
    assert_not_resumed((skua_authority_def){&commanded, 4, .seats = 4}, whole, SKUA_UNSUPPORTED,
                       "the checkpoint has 8 seats, and the authority 4");
    assert_not_resumed((skua_authority_def){&(skua_game){"pucks", 2, tick_pucks}, 4}, whole, SKUA_UNSUPPORTED,
                       "the rules version differs: the checkpoint has 1, and the authority 2");
    assert_not_resumed((skua_authority_def){&(skua_game){"darts", 1, tick_pucks}, 4}, whole, SKUA_UNSUPPORTED,
                       "the game differs");

    skua_checkpoint none;
    guest *plain = invite(rig, CALM_STREAM, (skua_client_def){0});
    guest *early = invite(rig, CALM_STREAM, (skua_client_def){.standby = true});
    assert_fails(plain->world, skua_client_get_checkpoint(plain->client, &none), SKUA_BAD_ARGUMENT, "`standby`");
    assert_fails(early->world, skua_client_get_checkpoint(early->client, &none), SKUA_BAD_ARGUMENT, "no world yet");
    forget(whole);
    end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drained_authority_loses_no_tick_seat_event_or_command),
        cmocka_unit_test(the_client_that_has_most_takes_over_and_no_confirmed_tick_is_lost),
        cmocka_unit_test(a_client_that_has_not_advanced_takes_over_with_all_that_it_received_and_is_unharmed),
        cmocka_unit_test(after_a_crash_the_match_goes_on_from_an_older_checkpoint_and_clients_are_told_of_the_loss),
        cmocka_unit_test(a_seat_whose_key_is_not_named_is_given_up_and_names_are_carried_over),
        cmocka_unit_test(a_key_that_the_host_has_verified_replaces_the_clients_own),
        cmocka_unit_test(a_handover_during_a_change_of_world_joins_everyone_once_and_sends_no_level_again),
        cmocka_unit_test(a_recording_of_a_resumed_session_plays),
        cmocka_unit_test(a_checkpoint_that_is_damaged_or_of_another_game_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
