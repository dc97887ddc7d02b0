// Eight players on bad links, for a long time.
#include "net/rig.h"

static void play_match(weather link, double seconds) {
    rig *rig = new_rig((skua_authority_def){0});
    for (int i = 0; i < PUCK_SEATS; i++) invite_restless(rig, link, 2);
    play(rig, seconds);
    skua_authority_info info = skua_authority_get_info(rig->authority);
    assert_int_equal(info.tick, lround(seconds * 60));
    assert_int_equal(info.players, PUCK_SEATS);
    assert_int_equal(info.desyncs, 0);
    assert_int_equal(info.states_sent, PUCK_SEATS);
    assert_below((double)info.late_inputs / (double)(info.tick * PUCK_SEATS), 0.03);
    for (int i = 0; i < PUCK_SEATS; i++) {
        guest *guest = &rig->guests[i];
        assert_in_step(rig, guest, 0);
        assert_above((double)info_of(guest).hashes_checked, seconds);
        assert_above((double)info_of(guest).rollbacks, seconds);
        assert_between(info_of(guest).round_trip, 0.28, 0.36);
    }
    end_rig(rig);
}

TEST(ten_minutes_over_lossy_datagrams_have_no_desync) { play_match(ROUGH_DATAGRAMS, TRIALS(600)); }

TEST(a_minute_over_streams_split_at_random_has_no_desync) { play_match(ROUGH_STREAM, 60); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_minutes_over_lossy_datagrams_have_no_desync),
        cmocka_unit_test(a_minute_over_streams_split_at_random_has_no_desync),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
