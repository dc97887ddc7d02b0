// A client's world: loading it, running it ahead of the authority's, and rolling it back where a guess was wrong. Its
// history holds every tick from the confirmed one to the present.
#include "net/client.h"

#include <skua/history.h>
#include <string.h>

void sk_client_resync(skua_client *client, bool desynced) {
    client->visit.footing = AWAITING_START;
    client->visit.owes_resync = true;
    client->visit.desynced = desynced;
    client->info.desyncs += desynced;
    client->info.resyncs++;
    if (client->info.phase == SKUA_CLIENT_IN_SESSION) client->info.phase = SKUA_CLIENT_RESYNCING;
}

// Gives the world the saved state and a history. One that is no saved world of the stated tick ends the channel.
static skua_result load_world(skua_client *client) {
    skua_world *world = client->session.world;
    const session_plan *plan = &client->session.plan;
    if (!ARRAY_RESERVE(&world->heap, client->frames.bytes, plan->horizon * plan->frame_size) ||
        !ARRAY_RESERVE(&world->heap, client->records.bytes, plan->horizon * plan->record_size))
        return sk_out_of_memory(world);
    skua_result result = skua_world_reload(world, client->state.bytes.items, client->state.bytes.count);
    ARRAY_FREE(&world->heap, client->state.bytes);
    if (result == SKUA_OUT_OF_MEMORY) return result;
    if (result != SKUA_OK || world->globals.step_count != client->visit.start_tick) {
        sk_channel_end(&client->channel, SKUA_ENDED_MALFORMED, NULL);
        return SKUA_OK;
    }
    result = skua_history_reset(world, (int)plan->horizon + 1);
    return result == SKUA_OK ? skua_history_save(world) : result;
}

skua_result sk_client_load(skua_client *client) {
    sk_notices_undo(&client->notices, 0);
    client->smoothing.corrections.count = 0;
    client->visit.footing = FOLLOWING;
    client->info.phase = SKUA_CLIENT_IN_SESSION;
    client->info.tick = client->info.confirmed_tick = client->visit.start_tick;
    return client->role & ROLE_INPUT_ONLY ? SKUA_OK : load_world(client);
}

static uint8_t *frame_at(const skua_client *client, uint64_t tick) {
    const session_plan *plan = &client->session.plan;
    return client->frames.bytes.items + tick % plan->horizon * plan->frame_size;
}

// `tick` is after `base`, which was the confirmed one when the records were last cut, and has been received.
static const uint8_t *record_of(const skua_client *client, uint64_t base, uint64_t tick) {
    return client->records.bytes.items + (tick - base - 1) * client->session.plan.record_size;
}

// The others go on as they last did.
static void guess_frame(const skua_client *client, uint64_t tick, uint8_t *frame) {
    const session_plan *plan = &client->session.plan;
    memcpy(frame, client->visit.latest, plan->frame_size);
    for (uint32_t i = 0; i < plan->seats; i++) {
        uint8_t *seat = frame + seat_offset(plan, i);
        if ((int)i == client->info.seat) {
            bool is_new = *seat == SKUA_SEAT_EMPTY || *seat == SKUA_SEAT_LEFT;
            *seat = is_new && tick == client->visit.received_tick + 1 ? SKUA_SEAT_JOINED : SKUA_SEAT_PLAYING;
            memcpy(seat + 1, client->visit.inputs[tick % INPUT_RING], plan->input_size);
        } else if (*seat == SKUA_SEAT_JOINED) {
            *seat = SKUA_SEAT_PLAYING;
        } else if (*seat == SKUA_SEAT_LEFT) {
            *seat = SKUA_SEAT_EMPTY;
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
        if (memcmp(record, frame_at(client, tick), plan->frame_size) != 0) return;
        if (tick % plan->hash_interval == 0) {
            info->hashes_checked++;
            info->checked_tick = tick;
            info->checked_hash = skua_history_get_hash(client->session.world, tick);
            if (info->checked_hash != read_u64(&(byte_reader){record + plan->frame_size, sizeof(uint64_t)})) {
                sk_client_resync(client, true);
                return;
            }
        }
        info->confirmed_tick = tick;
    }
}

static skua_result run_tick(skua_client *client, uint64_t base) {
    skua_world *world = client->session.world;
    uint64_t tick = client->info.tick + 1;
    uint8_t *frame = frame_at(client, tick);
    bool received = tick <= client->visit.received_tick;
    if (received)
        memcpy(frame, record_of(client, base, tick), client->session.plan.frame_size);
    else
        guess_frame(client, tick, frame);
    skua_result result = sk_session_tick(&client->session, frame);
    // A change that the history had no memory to record has emptied it.
    if (result == SKUA_OK)
        result = skua_history_has(world, tick - 1) ? skua_history_save(world) : sk_out_of_memory(world);
    if (result != SKUA_OK) return result;
    if (!sk_notices_observe(&client->notices, world)) return sk_out_of_memory(world);
    client->info.tick = tick;
    if (received && client->visit.footing == FOLLOWING) confirm(client, base);
    return SKUA_OK;
}

// Goes back to the confirmed tick, and returns to the present with what is now known.
static skua_result roll_back(skua_client *client, uint64_t base) {
    skua_world *world = client->session.world;
    skua_client_info *info = &client->info;
    uint64_t present = info->tick;
    if (!sk_smoothing_mark(&client->smoothing, world)) return sk_out_of_memory(world);
    sk_notices_undo(&client->notices, info->confirmed_tick);
    info->rollbacks++;
    info->rollback = (int)(present - info->confirmed_tick);
    info->tick = info->confirmed_tick;
    skua_result result = skua_history_restore(world, info->tick);
    while (result == SKUA_OK && info->tick < present) result = run_tick(client, base);
    sk_smoothing_mend(&client->smoothing, world);
    return result;
}

skua_result sk_client_predict(skua_client *client, uint64_t due) {
    const session_plan *plan = &client->session.plan;
    skua_client_info *info = &client->info;
    const footing *footing = &client->visit.footing;
    uint64_t base = info->confirmed_tick;
    if (due > info->tick + plan->horizon) due = info->tick + plan->horizon; // which bounds the work of catching up

    confirm(client, base);
    bool wrong = info->confirmed_tick < info->tick && info->confirmed_tick < client->visit.received_tick;
    skua_result result = wrong && *footing == FOLLOWING ? roll_back(client, base) : SKUA_OK;
    while (result == SKUA_OK && *footing == FOLLOWING && info->tick < due) result = run_tick(client, base);
    sk_cut_bytes(&client->records, 0, (uint32_t)(info->confirmed_tick - base) * plan->record_size);
    return result;
}
