#include "io/saved/cells.h"

#include "world/tile_map.h"

// Block 0 is in no map.
static uint32_t cells_in(const skua_world *world) {
    return sk_has_extras ? (table_end(world, TABLE_CELL_BLOCKS) - 1) * BLOCK_CELLS : 0;
}

static uint32_t value_at(const skua_world *world, uint32_t at) {
    return world->cell_blocks[1 + at / BLOCK_CELLS].cells[at % BLOCK_CELLS];
}

// Seven bits a byte, lowest first, with the top bit set in all but the last (LEB128).
static void write_number(byte_writer *writer, uint32_t number) {
    for (; number >= 0x80; number >>= 7) sk_write_u8(writer, (uint8_t)(number | 0x80));
    sk_write_u8(writer, (uint8_t)number);
}

static uint64_t read_number(byte_reader *in) {
    uint64_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte = read_u8(in);
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    return UINT64_MAX;
}

void sk_write_cells(byte_writer *writer, const skua_world *world) {
    uint32_t start = writer->bytes.count, count = cells_in(world);
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && value_at(world, end) == value_at(world, first);) end++;
        write_number(writer, end - first);
        write_number(writer, value_at(world, first));
    }
    while (!writer->failed && writer->bytes.count - start < count / BLOCK_CELLS * LEAST_BLOCK_BYTES)
        sk_write_u8(writer, 0);
}

bool sk_read_cells(byte_reader in, skua_world *world) {
    for (uint32_t at = 0, count = cells_in(world); at < count;) {
        uint64_t run = read_number(&in), value = read_number(&in);
        if (in.failed || !run || run > count - at || value > UINT16_MAX) return false;
        for (; run; run--, at++)
            if (value) edit_block(world, 1 + at / BLOCK_CELLS)->cells[at % BLOCK_CELLS] = (uint16_t)value;
    }
    while (in.left)
        if (read_u8(&in)) return false;
    return true;
}
