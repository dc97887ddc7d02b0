// Finds the first field in which two states differ, and says whose it is in the API's terms.
#include "base/error.h"
#include "io/json/unicode.h"
#include "io/saved/schema.h"
#include "world/blob.h"
#include "world/fluid.h"

#include <inttypes.h>
#include <skua/save.h>

typedef struct text {
    char *at;
    size_t size;
} text;

#define TEXT(array) ((text){array, sizeof(array)})

__attribute__((format(printf, 2, 3))) static void append(text out, const char *format, ...) {
    size_t used = strlen(out.at);
    va_list arguments;
    va_start(arguments, format);
    sk_format_list(out.at + used, out.size - used, format, arguments);
    va_end(arguments);
}

// A name may be any bytes, so what is not printable UTF-8 is blanked, and it is cut between characters.
static void append_name(text out, const skua_world *world, uint32_t blob, size_t from) {
    char name[SKUA_MAX_NAME];
    size_t size = sk_blob_read(world, blob, name, sizeof name);
    append(out, "\"");
    for (size_t at = from, length; at < size; at += length ? length : 1) {
        uint32_t character = 0;
        length = sk_utf8_decode(name + at, size - at, &character);
        if (strlen(out.at) + length + sizeof "?\"" > out.size) break;
        bool printable = length && !is_control(character);
        append(out, "%.*s", printable ? (int)length : 1, printable ? name + at : "?");
    }
    append(out, "\"");
}

// Objects are numbered from 0, as skua_body_get_index does.
static void append_body(text out, const skua_world *world, uint32_t id) {
    if (id)
        append(out, "body %u", id - 1);
    else
        append(out, "the world");
    if (!is_alive(world, TABLE_BODIES, id) || !world->bodies[id].name) return;
    append(out, " ");
    append_name(out, world, world->bodies[id].name, 0);
}

// What a table has never used is zero, and so is what lies past the end of a list.
static const uint8_t *record_of(const skua_world *world, const section *section, uint32_t id) {
    static const uint8_t zeros[LARGEST_RECORD];
    if (id >= sk_section_count(world, section)) return zeros;
    return sk_section_records(world, section) + (size_t)id * sk_section_record_size(section);
}

static bool exists(const skua_world *world, const section *section, uint32_t id) {
    return section->kind == SECTION_TABLE ? is_alive(world, section->id, id) : id < sk_section_count(world, section);
}

// Follows the noun and the number of a living fluid, tap or particle.
static void append_fluid_names(text out, const skua_world *world, table_id table, uint32_t id) {
    if (table == TABLE_TAPS && world->taps[id].name) append(out, " "), append_name(out, world, world->taps[id].name, 0);
    if (table == TABLE_PARTICLES) append(out, " of fluid %u", world->particles[id].fluid - 1);
    const fluid *fluid = &world->fluids[table == TABLE_PARTICLES ? world->particles[id].fluid
                                        : table == TABLE_FLUIDS  ? id
                                                                 : 0];
    if (fluid->name) append(out, " "), append_name(out, world, fluid->name, 0);
}

static void append_object(text out, const skua_world *world, const section *section, uint32_t id) {
    section = sk_section_leader(section);
    bool is_table = section->kind == SECTION_TABLE;
    if (is_table && section->id == TABLE_BODIES) {
        append_body(out, world, id);
        return;
    }
    append(out, "%s", section->noun);
    if (section->kind != SECTION_GLOBALS) append(out, " %u", id - is_table);
    if (sk_has_extras && is_table && exists(world, section, id)) append_fluid_names(out, world, section->id, id);
    const char *joiner = " of ";
    for (uint32_t i = 0; i < section->fields.count && exists(world, section, id); i++) {
        const field *field = &section->fields.items[i];
        bool is_body = (field->kind == FIELD_ID || field->kind == FIELD_HANDLE) && field->table == TABLE_BODIES;
        // Room is kept for the words round a second name.
        if (!is_body || strlen(out.at) + 24 > out.size) continue;
        append(out, "%s", joiner);
        append_body(out, world, id_in(word_at(record_of(world, section, id), field->offset)));
        joiner = " and ";
    }
}

// One side's record, and where its values are to be written.
typedef struct side {
    const skua_world *world;
    const uint8_t *record;
    text value;
} side;

static bool is_wide_number(const field *field) { return field->kind == FIELD_64 || field->kind == FIELD_HANDLE; }

static void append_value(side side, const field *field, uint32_t offset) {
    uint32_t word = word_at(side.record, offset);
    if (field->kind == FIELD_FLOATS)
        append(side.value, "%.9g", float_at(side.record, offset)); // enough digits to tell any two floats apart
    else if (is_wide_number(field))
        append(side.value, "%" PRIu64, wide_number_at(side.record, field->offset));
    else if (field->kind == FIELD_SIGNED)
        append(side.value, "%d", (int32_t)word);
    else if (field->kind == FIELD_FLAGS || field->kind == FIELD_BYTES)
        append(side.value, "0x%X", word);
    else if (field->kind == FIELD_NUMBER || field->kind == FIELD_SPARE)
        append(side.value, "%u", word);
    else if (!word)
        append(side.value, "none");
    else if (field->kind == FIELD_END)
        append(side.value, "end %c of %s %u", "ab"[word % 2], sk_section_of(SECTION_TABLE, field->table) -> noun,
               word / 2 - 1);
    else
        append(side.value, "%s %u", sk_section_of(SECTION_TABLE, field->table)->noun, word - 1);
}

// Reports the lowest flag that differs, if it has a name.
static bool report_flag(const field *field, const side sides[2], skua_difference *out) {
    uint32_t a = word_at(sides[0].record, field->offset), b = word_at(sides[1].record, field->offset);
    int bit = __builtin_ctz(a ^ b);
    const char *name = field->flag_names;
    for (int i = 0; i < bit && *name; name++) i += *name == ' ';
    if (!*name || *name == '-') return false;
    append(TEXT(out->field), "%.*s", (int)strcspn(name, " "), name);
    append(sides[0].value, a >> bit & 1 ? "true" : "false");
    append(sides[1].value, b >> bit & 1 ? "true" : "false");
    return true;
}

// Returns the offset of the first word that differs, or UINT32_MAX, and leaves each blob at the chunk that holds it.
static uint32_t compare_blobs(const side sides[2], uint32_t blobs[2]) {
    for (uint32_t done = 0; blobs[0] || blobs[1]; done += CHUNK_BYTES) {
        const chunk *a = &sides[0].world->chunks[blobs[0]], *b = &sides[1].world->chunks[blobs[1]];
        for (uint32_t offset = 0; offset < CHUNK_BYTES; offset += WORD)
            if (word_at(a->bytes, offset) != word_at(b->bytes, offset)) return done + offset;
        blobs[0] = a->next;
        blobs[1] = b->next;
    }
    return UINT32_MAX;
}

// Says whether the blobs' contents differ, rather than only where they are kept.
static bool report_blob(const field *field, const side sides[2], skua_difference *out) {
    uint32_t blobs[] = {word_at(sides[0].record, field->offset), word_at(sides[1].record, field->offset)};
    uint32_t offset = compare_blobs(sides, blobs);
    if (offset == UINT32_MAX) return false;
    bool is_name = strcmp(field->name, "name") == 0, is_outline = strcmp(field->name, "outline") == 0;
    // Long names are shown from where they part, or the two might look alike.
    bool whole = is_name && offset <= sizeof out->a / 2;
    append(TEXT(out->field), "%s", field->name);
    if (is_outline)
        append(TEXT(out->field), "[%u].%c", offset / (uint32_t)sizeof(vec2), "xy"[offset / WORD % 2]);
    else if (!whole)
        append(TEXT(out->field), " from byte %u", offset);
    for (int i = 0; i < 2; i++) {
        const uint8_t *at = sides[i].world->chunks[blobs[i]].bytes + offset % CHUNK_BYTES;
        if (is_name)
            append_name(sides[i].value, sides[i].world, word_at(sides[i].record, field->offset), whole ? 0 : offset);
        else if (is_outline)
            append(sides[i].value, "%.9g", float_at(at, 0));
        else
            append(sides[i].value, "%02X %02X %02X %02X", at[0], at[1], at[2], at[3]);
    }
    return true;
}

// Cells are named by their column and row in the first world.
static void report_cell(const side sides[2], skua_difference *out) {
    const skua_world *world = sides[0].world;
    const cell_block *blocks[] = {(const cell_block *)sides[0].record, (const cell_block *)sides[1].record};
    const tile_map *map = &world->tile_maps[world->shapes[blocks[0]->shape].tile_map];
    uint32_t index = 0;
    while (blocks[0]->cells[index] == blocks[1]->cells[index]) index++;
    uint32_t place = ((uint32_t)(blocks[0] - world->cell_blocks) - map->first_block) * BLOCK_CELLS + index;
    out->object[0] = 0;
    append_object(TEXT(out->object), world, sk_section_of(SECTION_TABLE, TABLE_SHAPES), blocks[0]->shape);
    append(TEXT(out->field), "cell (%u, %u)", place % map->columns, place / map->columns);
    for (int i = 0; i < 2; i++) append(sides[i].value, "%u", blocks[i]->cells[index]);
}

// The field is known to differ.
static void report_field(const field *field, const side sides[2], skua_difference *out) {
    if (sk_has_extras && field->kind == FIELD_CELLS && word_at(sides[0].record, 0) & ALIVE) {
        report_cell(sides, out);
        return;
    }
    if (field->kind == FIELD_BLOB && report_blob(field, sides, out)) return;
    if (field->kind == FIELD_FLAGS && report_flag(field, sides, out)) return;
    uint32_t offset = field->offset;
    while (word_at(sides[0].record, offset) == word_at(sides[1].record, offset)) offset += WORD;
    append(TEXT(out->field), "%s", field->name);
    if (field->kind == FIELD_FLOATS && field->words == 2)
        append(TEXT(out->field), offset == field->offset ? ".x" : ".y");
    else if (!is_wide_number(field) && field->words > 1)
        append(TEXT(out->field), "[%u]", (offset - field->offset) / WORD);
    for (int i = 0; i < 2; i++) append_value(sides[i], field, offset);
}

// The lowest rank is reported. An object that one world lacks explains more than any field, and a body its shapes too.
enum {
    RANK_OF_GLOBALS,
    RANK_OF_MISSING_BODY,
    RANK_OF_MISSING_OBJECT,
    RANK_OF_FIELDS, // and up, in the schema's order of sections and then of fields
    RANK_OF_POOLS = RANK_OF_FIELDS + SECTION_COUNT * MOST_WORDS,
    NO_RANK
};

typedef struct comparison {
    const skua_world *worlds[2];
    skua_difference best;
    int rank, objects;
} comparison;

// Says whether a finding of this rank is the best so far, and if so clears the place for it.
static bool improves(comparison *comparison, int rank) {
    if (rank >= comparison->rank) return false;
    comparison->rank = rank;
    comparison->best = (skua_difference){0};
    return true;
}

static bool field_differs(const field *field, const side sides[2]) {
    uint32_t blob = word_at(sides[0].record, field->offset);
    return memcmp(sides[0].record + field->offset, sides[1].record + field->offset, field->words * WORD) != 0 ||
           (field->kind == FIELD_BLOB && compare_blobs(sides, (uint32_t[]){blob, blob}) != UINT32_MAX);
}

// Returns the place in `fields` of the first that differs, or their count.
static uint32_t first_differing(field_list fields, const side sides[2]) {
    uint32_t place = 0;
    while (place < fields.count && !field_differs(&fields.items[place], sides)) place++;
    return place;
}

static bool records_differ(const comparison *comparison, const section *section, uint32_t id) {
    const skua_world *a = comparison->worlds[0], *b = comparison->worlds[1];
    const side sides[] = {{a, record_of(a, section, id)}, {b, record_of(b, section, id)}};
    return exists(a, section, id) != exists(b, section, id) ||
           first_differing(section->fields, sides) < section->fields.count;
}

static bool has_handles(const section *section) {
    for (uint32_t i = 0; i < section->fields.count; i++)
        if (strcmp(section->fields.items[i].name, "generation") == 0) return true;
    return false;
}

static int rank_of(const section *section, uint32_t place_of_field) {
    if (section->kind == SECTION_GLOBALS) return RANK_OF_GLOBALS;
    return RANK_OF_FIELDS + (int)(section - sk_sections) * MOST_WORDS + (int)place_of_field;
}

static void report_existence(comparison *comparison, const section *section, uint32_t id, bool in_a) {
    skua_difference *out = &comparison->best;
    int rank = rank_of(section, 0);
    if (has_handles(section)) rank = section->id == TABLE_BODIES ? RANK_OF_MISSING_BODY : RANK_OF_MISSING_OBJECT;
    if (sk_section_leader(section) != section || !improves(comparison, rank)) return;
    append_object(TEXT(out->object), comparison->worlds[!in_a], section, id);
    append(TEXT(out->field), "exists");
    append(TEXT(out->a), in_a ? "true" : "false");
    append(TEXT(out->b), in_a ? "false" : "true");
}

static void report_record(comparison *comparison, const section *section, uint32_t id) {
    const skua_world *a = comparison->worlds[0], *b = comparison->worlds[1];
    skua_difference *out = &comparison->best;
    bool in_a = exists(a, section, id);
    if (in_a != exists(b, section, id)) {
        report_existence(comparison, section, id, in_a);
        return;
    }
    const side sides[] = {{a, record_of(a, section, id), TEXT(out->a)}, {b, record_of(b, section, id), TEXT(out->b)}};
    field_list fields = in_a ? fields_of(a, section, id) : section->fields;
    uint32_t place = first_differing(fields, sides);
    if (!improves(comparison, rank_of(section, place))) return;
    append_object(TEXT(out->object), a, section, id);
    report_field(&fields.items[place], sides, out);
}

static void compare_records(comparison *comparison, const section *section) {
    const struct section *leader = sk_section_leader(section);
    // Chunks are counted as the objects whose data they hold.
    bool counted = section != sk_section_of(SECTION_TABLE, TABLE_CHUNKS);
    uint32_t in_a = sk_section_count(comparison->worlds[0], section);
    uint32_t in_b = sk_section_count(comparison->worlds[1], section);
    for (uint32_t id = 0; id < in_a || id < in_b; id++) {
        if (!records_differ(comparison, section, id)) continue;
        comparison->objects += counted && (leader == section || !records_differ(comparison, leader, id));
        report_record(comparison, section, id);
    }
}

static void compare_bytes(comparison *comparison, const section *section) {
    list a = comparison->worlds[0]->lists[section->id], b = comparison->worlds[1]->lists[section->id];
    const uint8_t *of_a = a.items, *of_b = b.items;
    uint32_t at = 0;
    while (a.count == b.count && at < a.count && of_a[at] == of_b[at]) at++;
    if (a.count == b.count && at == a.count) return;
    comparison->objects++;
    if (!improves(comparison, rank_of(section, 0))) return;
    skua_difference *out = &comparison->best;
    append(TEXT(out->object), "%s", section->noun);
    if (a.count == b.count)
        append(TEXT(out->field), "byte %u", at);
    else
        append(TEXT(out->field), "size");
    append(TEXT(out->a), "%u", a.count == b.count ? of_a[at] : a.count);
    append(TEXT(out->b), "%u", a.count == b.count ? of_b[at] : b.count);
}

// Worlds with the same records can still differ in which ids they will hand out next.
static void compare_pool(comparison *comparison, const section *section) {
    pool a = comparison->worlds[0]->globals.pools[section->id], b = comparison->worlds[1]->globals.pools[section->id];
    if ((a.end == b.end && a.first_free == b.first_free) || !improves(comparison, RANK_OF_POOLS)) return;
    skua_difference *out = &comparison->best;
    append(TEXT(out->object), "the world");
    append(TEXT(out->field), "%s.%s", section->name, a.end != b.end ? "end" : "first_free");
    append(TEXT(out->a), "%u", a.end != b.end ? a.end : a.first_free);
    append(TEXT(out->b), "%u", a.end != b.end ? b.end : b.first_free);
}

bool skua_world_diff(skua_world *a, skua_world *b, skua_difference *out) {
    STANDARD_FLOATS;
    if (out) *out = (skua_difference){0};
    if (!a || !b) {
        sk_check_given(a ? a : b, a ? "b" : "a", NULL);
        return true;
    }
    comparison comparison = {{a, b}, .rank = NO_RANK};
    for (const section *section = sk_sections; section < sk_sections + SECTION_COUNT; section++) {
        if (section->fields.count)
            compare_records(&comparison, section);
        else
            compare_bytes(&comparison, section);
        if (section->kind == SECTION_TABLE) compare_pool(&comparison, section);
    }
    if (comparison.rank == NO_RANK) return false;
    comparison.best.objects = comparison.objects ? comparison.objects : 1;
    if (out) *out = comparison.best;
    return true;
}
