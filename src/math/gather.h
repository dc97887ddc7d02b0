// Moves fields between records in memory and vectors in registers: a lane for each record, a vector for each field.
//
// A row of four adjacent 32-bit fields is read from each record and transposed. Kernels do that only through named
// loaders and storers, each of which is one GATHER or SCATTER:
//
//     typedef struct wide_mass { wide2 center; wide inverse_mass, inverse_inertia; } wide_mass;
//     KERNEL wide_mass load_mass(const body *bodies, const uint32_t *ids) {
//         return GATHER(wide_mass, bodies, ids, center.x, center.y, inverse_mass, inverse_inertia);
//     }
//
// Each field has the same name in the record and in the wide struct, and its position is taken from the record. So a
// change to a record either keeps working, or fails one of the static assertions below.
#ifndef SKUA_MATH_GATHER_H
#define SKUA_MATH_GATHER_H

#include "math/wide.h"

// Returns a `type` with the one to four named fields of records[ids[lane]] in each lane. Name the lowest field first.
#define GATHER(type, records, ids, ...) GATHER_ROW(type, records, sizeof *(records), ids, FOUR_TIMES(__VA_ARGS__))

// Writes exactly four fields of `value`. Where several lanes name one record, the lowest lane wins.
#define SCATTER(value, records, ids, a, b, c, d) SCATTER_ROW(value, records, sizeof *(records), ids, a, b, c, d)

// The same for the fields of a struct that is a member of each record.
#define GATHER_MEMBER(type, records, member, ids, ...)                                                                 \
    GATHER_ROW(type, &(records)->member, sizeof *(records), ids, FOUR_TIMES(__VA_ARGS__))
#define SCATTER_MEMBER(value, records, member, ids, a, b, c, d)                                                        \
    SCATTER_ROW(value, &(records)->member, sizeof *(records), ids, a, b, c, d)

// How many vectors ahead a pass asks for its records, when they lie too far apart for the processor to foresee.
enum { VECTORS_AHEAD = 2 };

// Starts to fetch the first `bytes` of each of records[ids[first]] to records[ids[end - 1]], up to a vector of them.
#define PREFETCH(records, bytes, ids, first, end)                                                                      \
    prefetch_records((const char *)(records), sizeof *(records), bytes, ids, first, end)

KERNEL void prefetch_records(const char *base, size_t stride, size_t bytes, const uint32_t *ids, uint32_t first,
                             uint32_t end) {
    const size_t cache_line = 64;
    for (uint32_t i = first; i < end && i < first + LANES; i++) {
        for (size_t at = 0; at < bytes - 1; at += cache_line) __builtin_prefetch(base + stride * ids[i] + at);
        __builtin_prefetch(base + stride * ids[i] + bytes - 1);
    }
}

// The rest of this file implements the gathers and scatters.

enum { ROW_FIELDS = 4, ROW_BYTES = ROW_FIELDS * sizeof(float) };

typedef struct wide_row {
    wide at[ROW_FIELDS];
} wide_row;

// Transposes each group of four lanes. It is its own inverse.
KERNEL wide_row wide_transpose(wide a, wide b, wide c, wide d) {
    wide low_ab = WIDE_SHUFFLE(a, b, 0, 1, 0, 1), high_ab = WIDE_SHUFFLE(a, b, 2, 3, 2, 3);
    wide low_cd = WIDE_SHUFFLE(c, d, 0, 1, 0, 1), high_cd = WIDE_SHUFFLE(c, d, 2, 3, 2, 3);
    return (wide_row){{WIDE_SHUFFLE(low_ab, low_cd, 0, 2, 0, 2), WIDE_SHUFFLE(low_ab, low_cd, 1, 3, 1, 3),
                       WIDE_SHUFFLE(high_ab, high_cd, 0, 2, 0, 2), WIDE_SHUFFLE(high_ab, high_cd, 1, 3, 1, 3)}};
}

KERNEL wide_row wide_gather(const char *base, size_t stride, const uint32_t *ids) {
    return wide_transpose(wide_load_row(base, stride, ids, 0), wide_load_row(base, stride, ids, 1),
                          wide_load_row(base, stride, ids, 2), wide_load_row(base, stride, ids, 3));
}

// Lanes are written from the highest down.
KERNEL void wide_scatter(char *base, size_t stride, const uint32_t *ids, wide_row fields) {
    wide_row rows = wide_transpose(fields.at[0], fields.at[1], fields.at[2], fields.at[3]);
    _Pragma("GCC unroll 2") for (int first = LANES - 4; first >= 0; first -= 4) {
        quad_store(base + stride * ids[first + 3], wide_quad(rows.at[3], first));
        quad_store(base + stride * ids[first + 2], wide_quad(rows.at[2], first));
        quad_store(base + stride * ids[first + 1], wide_quad(rows.at[1], first));
        quad_store(base + stride * ids[first], wide_quad(rows.at[0], first));
    }
}

// A list of fewer than four fields is padded by repeating it. A field that is loaded twice costs nothing.
#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, unused

#define FIELD_OFFSET(record, field) offsetof(__typeof__(*(record)), field)

// The field's position in the row that starts at `first`. For a field before the row, it wraps to a huge number.
#define ROW_INDEX(record, first, field) ((FIELD_OFFSET(record, field) - FIELD_OFFSET(record, first)) / sizeof(float))
#define ROW_BIT(record, first, field) (1U << ROW_INDEX(record, first, field) % ROW_FIELDS)

#define ASSERT_ROW_FIELD(value, record, first, field)                                                                  \
    _Static_assert(ROW_INDEX(record, first, field) < ROW_FIELDS, #field " must be within 3 fields after " #first);     \
    _Static_assert(__builtin_types_compatible_p(__typeof__((record)->field), __typeof__((value).field[0])),            \
                   #field " must have the same type in the record and in the wide struct")

#define ASSERT_ROW(value, record, a, b, c, d)                                                                          \
    ASSERT_ROW_FIELD(value, record, a, a);                                                                             \
    ASSERT_ROW_FIELD(value, record, a, b);                                                                             \
    ASSERT_ROW_FIELD(value, record, a, c);                                                                             \
    ASSERT_ROW_FIELD(value, record, a, d);                                                                             \
    _Static_assert(FIELD_OFFSET(record, a) + ROW_BYTES <= sizeof *(record), #a " needs 3 more fields after it");       \
    _Static_assert(sizeof(value) == sizeof(wide) * __builtin_popcount(ROW_BIT(record, a, a) | ROW_BIT(record, a, b) |  \
                                                                      ROW_BIT(record, a, c) | ROW_BIT(record, a, d)),  \
                   "every field of the wide struct must be named")

#define GATHER_ROW(...) GATHER_FOUR(__VA_ARGS__) // expands FOUR_TIMES into separate arguments
#define GATHER_FOUR(type, record, stride, ids, a, b, c, d, ...)                                                        \
    ({                                                                                                                 \
        type gathered;                                                                                                 \
        ASSERT_ROW(gathered, record, a, b, c, d);                                                                      \
        wide_row row = wide_gather((const char *)(record) + FIELD_OFFSET(record, a), stride, ids);                     \
        gathered.a = (__typeof__(gathered.a))row.at[0];                                                                \
        gathered.b = (__typeof__(gathered.b))row.at[ROW_INDEX(record, a, b)];                                          \
        gathered.c = (__typeof__(gathered.c))row.at[ROW_INDEX(record, a, c)];                                          \
        gathered.d = (__typeof__(gathered.d))row.at[ROW_INDEX(record, a, d)];                                          \
        gathered;                                                                                                      \
    })

#define SCATTER_ROW(value, record, stride, ids, a, b, c, d)                                                            \
    do {                                                                                                               \
        ASSERT_ROW(value, record, a, b, c, d);                                                                         \
        _Static_assert(sizeof(value) == sizeof(wide_row), "a store overwrites four fields, so it must name four");     \
        wide_row row;                                                                                                  \
        row.at[0] = (wide)(value).a;                                                                                   \
        row.at[ROW_INDEX(record, a, b)] = (wide)(value).b;                                                             \
        row.at[ROW_INDEX(record, a, c)] = (wide)(value).c;                                                             \
        row.at[ROW_INDEX(record, a, d)] = (wide)(value).d;                                                             \
        wide_scatter((char *)(record) + FIELD_OFFSET(record, a), stride, ids, row);                                    \
    } while (0)

#endif
