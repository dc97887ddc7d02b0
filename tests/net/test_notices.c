// Game events, as a client announces them, against those that the authority had.
#include "net/rig.h"

enum { MOST_TICKS = 4000, MOST_SERIALS = 20000 };

// The account of the first guest's notices.
typedef struct account {
    bool happened[MOST_TICKS][PUCK_SEATS], confirmed[MOST_TICKS][PUCK_SEATS];
    uint8_t notices[MOST_SERIALS];
    uint64_t first_tick[MOST_SERIALS];
    int verdicts[SKUA_NOTICE_CANCELLED + 1], moved;
    uint64_t last_place; // of a confirmed event: a tick emits its seats' in turn
} account;

static void take_notice(account *account, const skua_notice *notice) {
    assert_true(notice->serial < MOST_SERIALS && notice->tick < MOST_TICKS);
    assert_int_equal(account->notices[notice->serial]++, notice->verdict != SKUA_NOTICE_PREDICTED);
    account->verdicts[notice->verdict]++;
    if (notice->verdict == SKUA_NOTICE_PREDICTED) account->first_tick[notice->serial] = notice->tick;
    if (notice->verdict != SKUA_NOTICE_CONFIRMED) return;
    assert_true(account->happened[notice->tick][notice->event.subject]);
    assert_false(account->confirmed[notice->tick][notice->event.subject]);
    account->confirmed[notice->tick][notice->event.subject] = true;
    const uint64_t place = notice->tick * PUCK_SEATS + notice->event.subject;
    assert_true(place > account->last_place);
    account->last_place = place;
    account->moved += account->first_tick[notice->serial] != notice->tick;
}

static void keep_account(rig *rig) {
    account *account = rig->watched;
    skua_game_event events[PUCK_SEATS];
    int count = skua_world_get_game_events(rig->world, events, PUCK_SEATS);
    for (int i = 0; i < count; i++) account->happened[skua_world_get_step_count(rig->world)][events[i].subject] = true;
    if (rig->guests[0].stalled) return;
    skua_notice notices[512];
    count = skua_client_get_notices(rig->guests[0].client, notices, LENGTH(notices));
    assert_true(count <= LENGTH(notices));
    for (int i = 0; i < count; i++) take_notice(account, &notices[i]);
}

static rig *new_audited_rig(weather link, int others) {
    rig *rig = new_rig((skua_authority_def){0});
    rig->watch = keep_account;
    rig->watched = calloc(1, sizeof(account));
    invite(rig, link, (skua_client_def){.key = "secret"});
    play(rig, 3);
    for (int i = 0; i < others; i++) invite_restless(rig, link, 10);
    return rig;
}

static void cease_fire(rig *rig) {
    for (int i = 0; i < rig->count; i++) rig->guests[i].restlessness = 0, rig->guests[i].input.buttons = 0;
    play(rig, 3);
}

static void close_account(rig *rig) {
    account *account = rig->watched;
    assert_int_equal(account->verdicts[SKUA_NOTICE_PREDICTED],
                     account->verdicts[SKUA_NOTICE_CONFIRMED] + account->verdicts[SKUA_NOTICE_CANCELLED]);
    free(account);
    end_rig(rig);
}

TEST(the_confirmed_events_are_exactly_the_authoritys) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_audited_rig(link, 3);
        rig->guests[0].restlessness = 10;
        play(rig, 30);
        rig->guests[0].stalled = true;
        play(rig, 2);
        rig->guests[0].stalled = false;
        cease_fire(rig);
        account *account = rig->watched;
        assert_memory_equal(account->confirmed, account->happened, sizeof account->happened);
        assert_above(account->verdicts[SKUA_NOTICE_CONFIRMED], 500);
        assert_above(account->verdicts[SKUA_NOTICE_CANCELLED], 50);
        assert_above(account->moved, 10);
        close_account(rig);
    }
}

TEST(a_burst_that_comes_a_few_ticks_late_is_heard_once_a_shot) {
    int moved = 0;
    for (int held = 0; held <= RELOAD_TICKS; held++) {
        rig *rig = new_audited_rig((weather){SKUA_TRANSPORT_STREAM, 0.3F}, 0);
        guest *guest = &rig->guests[0];
        guest->input.buttons = FIRE;
        guest->up.cut = true;
        play(rig, held / 60.0);
        guest->up.cut = false;
        play(rig, 2);
        account *account = rig->watched;
        assert_near(account->verdicts[SKUA_NOTICE_PREDICTED], 120.0 / RELOAD_TICKS, 1);
        assert_int_equal(account->verdicts[SKUA_NOTICE_CANCELLED], 0);
        moved += account->moved;
        cease_fire(rig);
        close_account(rig);
    }
    assert_above(moved, 10);
}

TEST(each_is_announced_and_settled_once_across_resyncs_reconnections_and_the_end) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_audited_rig(link, 3);
        guest *guest = &rig->guests[0];
        guest->input.buttons = FIRE;
        play(rig, 3);
        guest->stalled = true;
        play(rig, 6);
        guest->stalled = false;
        play(rig, 3);
        call_again(rig, guest);
        play(rig, 3);
        // A change that no rollback undoes, since it is the authority's, and that moves no event.
        pucks_of(rig->world)->presses++;
        play(rig, 4);
        assert_in_step(rig, guest, 1);
        assert_int_equal(info_of(guest).resyncs, 2);
        assert_ok(skua_authority_dismiss(rig->authority, guest->peer, NULL));
        play(rig, 1);
        assert_above(((account *)rig->watched)->verdicts[SKUA_NOTICE_CONFIRMED], 200);
        close_account(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_confirmed_events_are_exactly_the_authoritys),
        cmocka_unit_test(a_burst_that_comes_a_few_ticks_late_is_heard_once_a_shot),
        cmocka_unit_test(each_is_announced_and_settled_once_across_resyncs_reconnections_and_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
