// The saved worlds that an authority sends: its level, and states that are packed against that.
#include "net/authority.h"

#include <skua/history.h>
#include <string.h>

#define SAVE_INTERVAL 0.1 // s between saves, however many ask

enum { ALONE, FROM_LEVEL }; // the ways to pack a state

void sk_drop_state(skua_authority *authority, shared_state **state) {
    if (*state && --(*state)->users == 0) sk_release(&authority->session.world->heap, *state);
    *state = NULL;
}

void sk_drop_states(skua_authority *authority, shared_state *states[2]) {
    for (int i = 0; i < 2; i++) sk_drop_state(authority, &states[i]);
}

static bool save(skua_world *world, skua_world *source, skua_bytes *out) {
    if (skua_world_save(source, out) == SKUA_OK)
        return sk_check(world, out->size <= SKUA_MAX_SESSION_STATE, "the world is too large to send");
    if (source != world) sk_pass_on(world, &source->error);
    return false;
}

bool sk_make_level(skua_authority *authority, skua_world *source, level *out) {
    skua_world *world = authority->session.world;
    skua_bytes saved;
    *out = (level){0};
    if (!save(world, source, &saved)) return false;
    out->hash = level_hash(skua_world_hash(source), saved);
    if (!ARRAY_RESERVE(&world->heap, out->saved, saved.size)) return !sk_out_of_memory(world);
    memcpy(out->saved.items, saved.data, saved.size);
    out->saved.count = (uint32_t)saved.size;
    return true;
}

void sk_free_level(skua_authority *authority, level *level) {
    ARRAY_FREE(&authority->session.world->heap, level->saved);
    ARRAY_FREE(&authority->session.world->heap, level->index);
    sk_drop_state(authority, &level->packed);
}

// NULL once it has recorded that there is no memory.
static shared_state *pack(skua_authority *authority, skua_bytes saved, int way) {
    skua_world *world = authority->session.world;
    level *level = &authority->level;
    const skua_bytes base = {level->saved.items, way == FROM_LEVEL ? level->saved.count : 0};
    byte_writer out = {&world->heap};
    out.failed = base.size && !level->index.count && !sk_index_bytes(&world->heap, &level->index, base);
    sk_pack(&out, saved, base, &level->index);
    shared_state *state = out.failed ? NULL : sk_allocate(&world->heap, sizeof *state + out.bytes.count);
    if (state) {
        state->users = 1, state->size = out.bytes.count;
        memcpy(state->bytes, out.bytes.items, out.bytes.count);
    }
    ARRAY_FREE(&world->heap, out.bytes);
    if (!state) sk_out_of_memory(world);
    return state;
}

// Makes sure that `states` has the world as it stands, packed in this way.
static bool pack_world(skua_authority *authority, shared_state *states[2], int way) {
    skua_world *world = authority->session.world;
    skua_bytes saved;
    if (!states[way] && save(world, world, &saved)) states[way] = pack(authority, saved, way);
    return states[way];
}

static bool pack_level(skua_authority *authority) {
    level *level = &authority->level;
    if (!level->packed) level->packed = pack(authority, (skua_bytes){level->saved.items, level->saved.count}, ALONE);
    return level->packed;
}

bool sk_pack_present(skua_authority *authority, skua_bytes *level, skua_bytes *world) {
    if (!pack_level(authority) || !pack_world(authority, authority->states, FROM_LEVEL)) return false;
    *level = (skua_bytes){authority->level.packed->bytes, authority->level.packed->size};
    *world = (skua_bytes){authority->states[FROM_LEVEL]->bytes, authority->states[FROM_LEVEL]->size};
    return true;
}

static bool has_level(const peer *peer) {
    for (uint32_t i = 0; i < peer->visit.asking.level_count; i++)
        if (peer->visit.asking.levels[i] == peer->authority->level.hash) return true;
    return false;
}

// A client that lacks the level is sent it if the state has much in common with it, so that resyncs are short.
static bool choose_states(peer *peer, shared_state *states[2], uint32_t *flags) {
    skua_authority *authority = peer->authority;
    level *level = &authority->level;
    if (!pack_world(authority, states, FROM_LEVEL)) return false;
    int way = FROM_LEVEL;
    if (!has_level(peer)) {
        if (!pack_level(authority)) return false;
        way = states[FROM_LEVEL]->size > level->packed->size / 2 ? ALONE : FROM_LEVEL;
        if (!pack_world(authority, states, way)) return false;
        if (way == FROM_LEVEL) (peer->visit.states[0] = level->packed)->users++, *flags |= START_WITH_LEVEL;
    }
    if (way == FROM_LEVEL) *flags |= START_FROM_LEVEL;
    (peer->visit.states[1] = states[way])->users++;
    return true;
}

// The first tick whose hash the client had wrong, or 0 if the history no longer has it and the one that was sent
// before.
static uint64_t first_wrong_tick(const peer *peer) {
    const asking *asking = &peer->visit.asking;
    const session *session = &peer->authority->session;
    const uint64_t verified = peer->visit.verified_tick, present = peer->authority->info.tick;
    if (!asking->follows_on || !asking->desync_tick || verified < peer->authority->change_tick ||
        present - verified >= peer->authority->log_ticks)
        return 0;
    const uint32_t stride = hash_stride(asking->desync_tick - verified);
    for (uint32_t i = asking->hash_count; i-- > 0;) {
        const uint64_t tick = asking->desync_tick - (uint64_t)i * stride;
        if (tick <= verified || tick > present || !skua_history_has(session->world, step_at(session, tick))) return 0;
        if ((uint32_t)skua_history_get_hash(session->world, step_at(session, tick)) != asking->hashes[i]) return tick;
    }
    return 0;
}

uint32_t sk_prepare_start(peer *peer) {
    skua_authority *authority = peer->authority;
    const session *session = &authority->session;
    sk_drop_states(authority, peer->visit.states);
    peer->visit.start_tick = authority->info.tick;
    if (peer->visit.input_only) return 0;
    if (!authority->states[FROM_LEVEL]) authority->next_save = session->now + SAVE_INTERVAL;
    const uint64_t wrong = first_wrong_tick(peer);
    uint32_t flags = wrong ? START_AT_DESYNC : 0;
    shared_state *past[2] = {NULL, NULL};
    if (wrong) peer->visit.start_tick = wrong, skua_history_restore(session->world, step_at(session, wrong));
    if (choose_states(peer, wrong ? past : authority->states, &flags))
        authority->info.states_sent++;
    else
        sk_channel_end(&peer->channel, SKUA_ENDED_FAILED, session->world->error.message);
    if (wrong) skua_history_restore(session->world, step_at(session, authority->info.tick));
    sk_drop_states(authority, past);
    return flags;
}
