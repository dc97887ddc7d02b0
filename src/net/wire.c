#include "net/wire.h"

#include "io/json/unicode.h"
#include "math/vec2.h"

#include <string.h>

enum {
    LONGEST_RUN = 8, // of changed bytes, so that one byte usually holds both its length and the gap before it
    LEAST_HORIZON = 32,
    MOST_HORIZON = 250
};

session_plan sk_session_plan(float hz, uint32_t seats, uint32_t input_size) {
    uint32_t frame_size = seats * (1 + input_size), cause_size = frame_size + 2 * seats + 1;
    return (session_plan){.hz = hz,
                          .seats = seats,
                          .input_size = input_size,
                          .frame_size = frame_size,
                          .cause_size = cause_size,
                          .record_size = cause_size + sizeof(uint64_t),
                          .hash_interval = (uint32_t)max_of(hz / 2, 1),
                          .horizon = (uint32_t)clamp(hz, LEAST_HORIZON, MOST_HORIZON)};
}

void sk_cut_bytes(byte_writer *writer, uint32_t start, uint32_t size) {
    if (!size) return;
    writer->bytes.count -= size;
    memmove(writer->bytes.items + start, writer->bytes.items + start + size, writer->bytes.count - start);
}

void sk_write_number(byte_writer *writer, uint64_t value) {
    for (; value > 0x7F; value >>= 7) sk_write_u8(writer, (uint8_t)(value | 0x80));
    sk_write_u8(writer, (uint8_t)value);
}

uint64_t sk_read_number(byte_reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < MOST_NUMBER_BITS; shift += 7) {
        uint8_t byte = read_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte <= 0x7F) return value;
    }
    reader->failed = true;
    return 0;
}

uint32_t sk_read_up_to(byte_reader *reader, uint32_t most) {
    uint64_t value = sk_read_number(reader);
    reader->failed |= value > most;
    return reader->failed ? 0 : (uint32_t)value;
}

void sk_write_text(byte_writer *writer, const char *text) {
    size_t size = strlen(text);
    sk_write_number(writer, size);
    sk_write_bytes(writer, text, size);
}

void sk_read_text(byte_reader *reader, char *out, uint32_t most) {
    uint32_t size = sk_read_up_to(reader, most);
    const uint8_t *text = read_bytes(reader, size);
    memset(out, 0, most + 1);
    if (text) memcpy(out, text, size);
}

size_t sk_plain_length(const char *text, size_t size) {
    for (size_t at = 0;;) {
        uint32_t character = 0;
        size_t length = sk_utf8_decode(text + at, size - at, &character);
        if (is_control(character)) return at;
        at += length;
    }
}

bool sk_is_plain(const char *text) { return !text[sk_plain_length(text, strlen(text))]; }

void sk_write_changes(byte_writer *writer, const uint8_t *before, const uint8_t *record, uint32_t size) {
    for (uint32_t at = 0, written = 0; at < size;) {
        uint32_t end = at;
        while (end < size && end - at < LONGEST_RUN && record[end] != (before ? before[end] : 0)) end++;
        if (end == at) {
            at++;
            continue;
        }
        sk_write_number(writer, (at - written) * LONGEST_RUN + end - at - 1);
        sk_write_bytes(writer, record + at, end - at);
        written = at = end;
    }
}

void sk_read_changes(byte_reader *reader, uint8_t *record, uint32_t size) {
    for (uint32_t at = 0; reader->left && !reader->failed;) {
        uint32_t run = sk_read_up_to(reader, size * LONGEST_RUN), length = run % LONGEST_RUN + 1;
        at += run / LONGEST_RUN + length;
        reader->failed |= at > size;
        const uint8_t *bytes = read_bytes(reader, length);
        if (bytes) memcpy(record + at - length, bytes, length);
    }
}
