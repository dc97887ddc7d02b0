// A client's world: running it ahead of the authority's, and rolling it back where a guess was wrong. Its history holds
// every tick from the verified one to the present.
#include "game/commands.h"
#include "net/client.h"

#include <skua/history.h>
#include <string.h>

// Times the horizon that an advance may run, which bounds the work of catching up. A saved world of the tick at which a
// desync began is up to a second and a half old.
enum { MOST_HORIZONS_AFTER_LOAD = 3 };

static uint8_t *cause_at(const skua_client *client, uint64_t tick) {
    const session_plan *plan = &client->session.plan;
    return client->causes.bytes.items + tick % plan->horizon * plan->cause_size;
}

// `tick` is after `base`, which was the confirmed one when the records were last cut, and has been received.
static const uint8_t *record_of(const skua_client *client, uint64_t base, uint64_t tick) {
    return client->records.bytes.items + (tick - base - 1) * client->session.plan.record_size;
}

// The others go on as they last did.
static void guess_cause(const skua_client *client, uint64_t tick, uint8_t *cause) {
    const session_plan *plan = &client->session.plan;
    const input_change *own =
        &client->visit.inputs[(tick < client->visit.input_tick ? tick : client->visit.input_tick) % INPUT_RING];
    memcpy(cause, client->visit.latest, plan->cause_size);
    const bool is_next = tick == client->visit.received_tick + 1;
    const bool all_join = is_next && cause[kind_offset(plan)] == TICK_CHANGES_WORLD;
    cause[kind_offset(plan)] = TICK_PLAIN;
    for (uint32_t i = 0; i < plan->seats; i++) {
        uint8_t *seat = cause + seat_offset(plan, i);
        const bool is_vacant = *seat == SKUA_SEAT_EMPTY || *seat == SKUA_SEAT_LEFT;
        if ((int)i == client->info.seat) {
            *seat = all_join || (is_vacant && is_next) ? SKUA_SEAT_JOINED : SKUA_SEAT_PLAYING;
            memcpy(seat + 1, own->input, plan->input_size);
            store_lag(plan, cause, i, own->lag);
        } else if (is_vacant) {
            *seat = SKUA_SEAT_EMPTY;
        } else if (all_join) {
            *seat = SKUA_SEAT_JOINED;
        } else if (*seat == SKUA_SEAT_JOINED) {
            *seat = SKUA_SEAT_PLAYING;
        }
    }
}

// Confirms the ticks that were run with the authority's input, up to one that was not or whose hash differs.
static void confirm(skua_client *client, uint64_t base) {
    const session_plan *plan = &client->session.plan;
    skua_client_info *info = &client->info;
    while (info->confirmed_tick < info->tick && info->confirmed_tick < client->visit.received_tick) {
        uint64_t tick = info->confirmed_tick + 1;
        const uint8_t *record = record_of(client, base, tick);
        if (memcmp(record, cause_at(client, tick), plan->cause_size) != 0) return;
        if (tick % plan->hash_interval == 0) {
            info->hashes_checked++;
            info->checked_tick = tick;
            info->checked_hash = skua_history_get_hash(client->session.world, step_at(&client->session, tick));
            if (info->checked_hash != read_u64(&(byte_reader){record + plan->cause_size, sizeof(uint64_t)})) {
                sk_client_note_desync(client, tick);
                return;
            }
            client->verified_tick = tick, client->visit.owes_verified = true;
        }
        info->confirmed_tick = tick;
    }
}

static skua_result run_tick(skua_client *client, uint64_t base) {
    skua_world *world = client->session.world;
    const uint64_t tick = client->info.tick + 1;
    uint8_t *cause = cause_at(client, tick);
    const bool received = tick <= client->visit.received_tick;
    if (received)
        memcpy(cause, record_of(client, base, tick), client->session.plan.cause_size);
    else
        guess_cause(client, tick, cause);
    if (!sk_set_queued_commands(world, received ? sk_log_find(&client->commands, tick) : (skua_bytes){0}))
        return SKUA_OUT_OF_MEMORY;
    skua_result result = sk_session_tick(&client->session, cause);
    // A change that the history had no memory to record has emptied it.
    if (result == SKUA_OK)
        result = skua_history_has(world, step_at(&client->session, tick - 1)) ? skua_history_save(world)
                                                                              : sk_out_of_memory(world);
    if (result != SKUA_OK) return result;
    if (!sk_notices_observe(&world->heap, &client->notices, tick, last_events(world), false) ||
        !sk_identities_observe(&client->identities, world, tick))
        return sk_out_of_memory(world);
    client->info.tick = tick;
    if (received && client->visit.footing == FOLLOWING) confirm(client, base);
    return SKUA_OK;
}

// Goes back to the confirmed tick, and returns to the present with what is now known.
static skua_result roll_back(skua_client *client, uint64_t base) {
    skua_world *world = client->session.world;
    skua_client_info *info = &client->info;
    const uint64_t present = info->tick, step = step_at(&client->session, info->confirmed_tick);
    sk_smoothing_mark(&client->identities, world);
    sk_identities_undo(&client->identities, info->confirmed_tick);
    sk_notices_undo(&client->notices, info->confirmed_tick);
    info->rollbacks++;
    info->rollback = (int)(present - info->confirmed_tick);
    info->tick = info->confirmed_tick;
    skua_result result = skua_history_restore(world, step);
    while (result == SKUA_OK && info->tick < present) result = run_tick(client, base);
    sk_identities_match(&client->identities, world);
    sk_smoothing_mend(&client->smoothing, &client->identities, world, step);
    return result;
}

skua_result sk_client_predict(skua_client *client, uint64_t due) {
    const session_plan *plan = &client->session.plan;
    skua_client_info *info = &client->info;
    const footing *footing = &client->visit.footing;
    const uint64_t base = info->confirmed_tick;
    const uint64_t most =
        info->tick + (uint64_t)plan->horizon * (info->tick == client->visit.start.tick ? MOST_HORIZONS_AFTER_LOAD : 1);

    confirm(client, base);
    bool wrong = info->confirmed_tick < info->tick &&
                 (info->confirmed_tick < client->visit.received_tick || client->always_rolls_back);
    skua_result result = wrong && *footing == FOLLOWING ? roll_back(client, base) : SKUA_OK;
    while (result == SKUA_OK && *footing == FOLLOWING && info->tick < due && info->tick < most)
        result = run_tick(client, base);
    if (is_standby(client) && info->confirmed_tick > base)
        memcpy(client->standby->confirmed, record_of(client, base, info->confirmed_tick), plan->record_size);
    sk_cut_bytes(&client->records, 0, (uint32_t)(info->confirmed_tick - base) * plan->record_size);
    sk_log_drop_through(&client->commands, info->confirmed_tick);
    return result;
}
