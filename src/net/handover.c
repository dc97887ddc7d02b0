// An authority's part in moving a session: making a checkpoint, and going on from one.
#include "game/commands.h"
#include "io/saved/format.h"
#include "net/authority.h"

#include <skua/history.h>
#include <string.h>

#define DAMAGED "the checkpoint is damaged or cut short"

skua_result skua_authority_get_checkpoint(skua_authority *authority, skua_checkpoint *out) {
    STANDARD_FLOATS;
    if (!authority) return SKUA_BAD_ARGUMENT;
    skua_world *world = authority->session.world;
    if (!check_has_extras(world, "handover") || !sk_check_given(world, "out", out) ||
        !sk_session_check_idle(&authority->session) || !sk_check_unfailed(authority))
        return refusal(world);
    checkpoint_parts parts = {.line = {{authority->name, authority->info.tick}},
                              .world_changes = authority->info.world_changes,
                              .level_hash = authority->level.hash,
                              .seats = authority->seats,
                              .events = &authority->events,
                              .events_after = authority->events_after,
                              .commands = queued_commands(world)};
    memcpy(parts.line + 1, authority->predecessors, sizeof parts.line - sizeof *parts.line);
    if (!sk_pack_present(authority, &parts.packed_level, &parts.packed_world)) return refusal(world);
    return sk_write_checkpoint(&authority->session, &parts, &authority->checkpoint, out);
}

static bool refuse_damage(skua_world *world) { return !sk_refuse(world, SKUA_BAD_FILE, DAMAGED); }

static skua_bytes read_block(byte_reader *reader) {
    const size_t size = sk_read_up_to(reader, 2 * SKUA_MAX_SESSION_STATE);
    const uint8_t *bytes = read_bytes(reader, size);
    return (skua_bytes){bytes, bytes ? size : 0};
}

// Reads up to the world, and refuses a checkpoint that is not whole, or not of this game.
static bool read_heading(skua_authority *authority, const skua_checkpoint *checkpoint, byte_reader *reader) {
    const session *session = &authority->session;
    skua_world *world = session->world;
    const skua_bytes state = checkpoint->state, level = checkpoint->level;
    if (!state.data || state.size < sizeof(uint32_t) || !level.data) return refuse_damage(world);
    *reader = (byte_reader){state.data, state.size - sizeof(uint32_t)};
    if (sk_crc32(0, reader->at, reader->left) != load_u32(reader->at + reader->left)) return refuse_damage(world);
    char difference[SKUA_MAX_REASON];
    if (!sk_read_rules(reader, session, "checkpoint", difference))
        return !sk_refuse(world, SKUA_UNSUPPORTED, "%s", difference);
    const uint32_t seats = read_u32(reader);
    if (reader->failed) return refuse_damage(world);
    if (seats != session->plan.seats)
        return !sk_refuse(world, SKUA_UNSUPPORTED, "the checkpoint has %u seats, and the authority %u", seats,
                          session->plan.seats);
    if (read_u32(reader) != sk_crc32(0, level.data, level.size))
        return !sk_refuse(world, SKUA_BAD_FILE, "the checkpoint's level is damaged, or is not that of its state");
    authority->level.hash = read_u64(reader);
    authority->info.world_changes = sk_read_up_to(reader, UINT32_MAX);
    for (predecessor *each = authority->predecessors; each < authority->predecessors + MOST_PREDECESSORS; each++)
        each->name = read_u32(reader), each->last_tick = sk_read_number(reader);
    authority->change_tick = authority->info.tick = authority->predecessors[0].last_tick;
    return true;
}

// Gives the authority its level, and returns a new world; or NULL once it has recorded why not.
static skua_world *open_world(skua_authority *authority, skua_bytes packed_level, skua_bytes packed) {
    skua_world *world = authority->session.world, *opened = NULL;
    byte_writer level = {&world->heap}, saved = {&world->heap};
    skua_error error;
    if (sk_unpack(&level, packed_level, (skua_bytes){0}) && sk_unpack(&saved, packed, bytes_of(&level))) {
        opened = sk_saved_world_load(saved.bytes.items, saved.bytes.count,
                                     &(skua_load_options){.host.allocator = world->host.allocator}, &error);
        if (!opened) sk_pass_on(world, &error);
    } else if (level.failed || saved.failed) {
        sk_out_of_memory(world);
    } else {
        refuse_damage(world);
    }
    memcpy(&authority->level.saved, &level.bytes, sizeof level.bytes);
    ARRAY_FREE(&world->heap, saved.bytes);
    return opened;
}

// A seat without a key is given up at the first tick, unless the host has named its key by then.
static bool read_seats(skua_authority *authority, byte_reader *reader) {
    const session_plan *plan = &authority->session.plan;
    for (uint32_t i = 0; i < plan->seats; i++) {
        seat *seat = &authority->seats[i];
        seat->player.state = sk_read_up_to(reader, SKUA_SEAT_LEFT);
        const uint8_t flags = read_u8(reader);
        seat->taken = flags & SEAT_TAKEN, seat->vacated = flags & SEAT_VACATED, seat->rejoins = flags & SEAT_REJOINS;
        seat->verified_tick = sk_read_number(reader);
        sk_read_text(reader, seat->player.name, SKUA_MAX_PLAYER_NAME);
        sk_read_text(reader, seat->key, SKUA_MAX_PLAYER_KEY);
        seat->kept_until = seat->key[0] ? authority->keep_seat : -1;
        logged_record(authority, authority->info.tick)[seat_offset(plan, i)] = (uint8_t)seat->player.state;
        reader->failed |= !sk_is_plain(seat->player.name);
    }
    return !reader->failed || refuse_damage(authority->session.world);
}

static bool read_events(skua_authority *authority, byte_reader *reader) {
    skua_world *world = authority->session.world;
    tick_log *log = &authority->events;
    authority->events_after = sk_read_number(reader);
    for (uint64_t last = 0; reader->left && !reader->failed;) {
        const uint64_t tick = sk_read_number(reader);
        const skua_bytes events = read_block(reader);
        if (tick <= last || tick > authority->info.tick || !sk_events_are_sound(events) ||
            log->bytes.count + events.size > 2 * MOST_EVENT_BYTES)
            return refuse_damage(world);
        if (!sk_log_add(&world->heap, log, last = tick, events)) return !sk_out_of_memory(world);
    }
    return !reader->failed || refuse_damage(world);
}

// The session's world changes last, when nothing can fail any more.
static bool take_checkpoint(skua_authority *authority, const skua_checkpoint *checkpoint) {
    skua_world *world = authority->session.world;
    byte_reader reader;
    if (!read_heading(authority, checkpoint, &reader)) return false;
    const skua_bytes packed = read_block(&reader), commands = read_block(&reader);
    if (reader.failed || !sk_commands_are_sound(commands)) return refuse_damage(world);
    skua_world *opened = open_world(authority, checkpoint->level, packed);
    const bool taken =
        opened && sk_plan_authority(authority, opened->globals.hz) && read_seats(authority, &reader) &&
        read_events(authority, &reader) &&
        (ARRAY_RESERVE(&world->heap, world->queued_commands, commands.size) || !sk_out_of_memory(world)) &&
        skua_world_copy(world, opened) == SKUA_OK;
    skua_world_destroy(opened);
    return taken && sk_set_queued_commands(world, commands);
}

skua_authority *skua_authority_resume(skua_world *world, const skua_authority_def *def,
                                      const skua_checkpoint *checkpoint, double now) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "checkpoint", checkpoint) || !check_has_extras(world, "handover")) return NULL;
    skua_authority *authority = sk_new_authority(world, def, now);
    if (!authority || !sk_session_check_idle(&authority->session) || !take_checkpoint(authority, checkpoint))
        return sk_abandon_authority(authority);
    // Two that go on from one checkpoint run different ticks, so a client must not take one for the other.
    authority->name = sk_crc32(authority->predecessors[0].name, &now, sizeof now) | 1;
    sk_note_new_world(authority);
    return authority;
}
