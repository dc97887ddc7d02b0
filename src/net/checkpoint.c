#include "net/checkpoint.h"

#include "net/authority.h"

static void write_seat(byte_writer *out, const seat *seat) {
    sk_write_u8(out, (uint8_t)seat->player.state);
    sk_write_u8(out, (seat->taken ? SEAT_TAKEN : 0) | (seat->vacated ? SEAT_VACATED : 0) |
                         (seat->rejoins ? SEAT_REJOINS : 0));
    sk_write_number(out, seat->peer ? seat->peer->visit.verified_tick : seat->verified_tick);
    sk_write_text(out, seat->player.name);
    sk_write_text(out, seat->taken ? seat->key : "");
}

static void write_block(byte_writer *out, skua_bytes bytes) {
    sk_write_number(out, bytes.size);
    sk_write_bytes(out, bytes.data, bytes.size);
}

skua_result sk_write_checkpoint(const session *session, const checkpoint_parts *parts, byte_writer *writer,
                                skua_checkpoint *out) {
    *writer = (byte_writer){&session->world->heap, writer->bytes};
    writer->bytes.count = 0;
    sk_write_rules(writer, session);
    sk_write_u32(writer, session->plan.seats);
    sk_write_u32(writer, sk_crc32(0, parts->packed_level.data, parts->packed_level.size));
    sk_write_u64(writer, parts->level_hash);
    sk_write_number(writer, parts->world_changes);
    for (int i = 0; i < MOST_PREDECESSORS; i++)
        sk_write_u32(writer, parts->line[i].name), sk_write_number(writer, parts->line[i].last_tick);
    write_block(writer, parts->packed_world);
    write_block(writer, parts->commands);
    for (uint32_t i = 0; i < session->plan.seats; i++) write_seat(writer, &parts->seats[i]);
    sk_write_number(writer, parts->events_after);
    for (uint32_t i = 0; i < parts->events->ticks.count; i++)
        sk_write_number(writer, parts->events->ticks.items[i].tick), write_block(writer, sk_log_at(parts->events, i));
    sk_write_u32(writer, sk_crc32(0, writer->bytes.items, writer->bytes.count));
    if (writer->failed) return sk_out_of_memory(session->world);
    *out = (skua_checkpoint){parts->line[0].last_tick, parts->world_changes, parts->packed_level, bytes_of(writer)};
    return SKUA_OK;
}
