// The checks that follow from the schema alone: ranges, ids, unused records and free lists.
#include "io/saved/validate.h"

#include "base/error.h"

bool sk_reject(validator *validator, const char *format, ...) {
    char fault[256];
    va_list arguments;
    va_start(arguments, format);
    sk_format_list(fault, sizeof fault, format, arguments);
    va_end(arguments);
    sk_error_set(validator->error, SKUA_BAD_FILE, "the saved world is corrupt: %s[%u]: %s", validator->section->name,
                 validator->id, fault);
    return false;
}

bool sk_claim(validator *validator, table_id table, uint32_t id) {
    const char *noun = sk_table_kinds[table].noun;
    if (!is_alive(validator->world, table, id)) return sk_reject(validator, "it names a %s that does not exist", noun);
    if (id_set_has(&validator->claimed[table], id)) return sk_reject(validator, "it names a %s that is taken", noun);
    id_set_put(&validator->claimed[table], id, true);
    return true;
}

static bool word_is_legal(const skua_world *world, const field *field, uint32_t word) {
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_FLAGS: return word >= field->least && word <= field->most;
    case FIELD_ID:
    case FIELD_BLOB: return word < table_end(world, field->table);
    case FIELD_END: return word != 1 && word / 2 < table_end(world, field->table);
    case FIELD_SPARE: return word == 0;
    default: return true;
    }
}

static bool handle_is_legal(const skua_world *world, const field *field, uint64_t handle) {
    return !handle || (id_in(handle) && id_in(handle) < table_end(world, field->table) &&
                       !(handle >> (ID_BITS + GENERATION_BITS)));
}

static bool check_field(validator *validator, const field *field, const uint8_t *record) {
    if (field->kind == FIELD_HANDLE && !handle_is_legal(validator->world, field, wide_number_at(record, field->offset)))
        return sk_reject(validator, "%s is not a handle of this world", field->name);
    for (uint32_t offset = field->offset; offset < (uint32_t)field->offset + field->words * WORD; offset += WORD) {
        float value = float_at(record, offset);
        if (field->kind == FIELD_FLOATS && !(value >= field->low && value <= field->high))
            return sk_reject(validator, "%s is %g; it must be from %g to %g", field->name, value, field->low,
                             field->high);
        if (!word_is_legal(validator->world, field, word_at(record, offset)))
            return sk_reject(validator, "%s cannot be %u", field->name, word_at(record, offset));
    }
    return true;
}

// A record that is not in use keeps only its place in the free list and its generation.
static bool check_unused(validator *validator, const uint8_t *record) {
    const section *section = validator->section;
    bool listed = validator->id && sk_section_leader(section) == section;
    for (const field *field = section->fields.items; field < section->fields.items + section->fields.count; field++) {
        if (listed && (field->offset == offsetof(slot, next) || strcmp(field->name, "generation") == 0)) {
            if (!check_field(validator, field, record)) return false;
            continue;
        }
        for (uint32_t i = 0; i < field->words; i++)
            if (word_at(record, field->offset + i * WORD))
                return sk_reject(validator, "it is not in use, but its %s is not zero", field->name);
    }
    return true;
}

static bool check_records(validator *validator) {
    const skua_world *world = validator->world;
    const section *section = validator->section;
    const uint8_t *records = sk_section_records(world, section);
    uint32_t count = section->fields.count ? sk_section_count(world, section) : 0;
    bool is_table = section->kind == SECTION_TABLE;
    // Body 0 is the world itself: not alive, yet in use.
    bool uses_record_0 = is_table && sk_table_kinds[section->id].pool == TABLE_BODIES;
    for (uint32_t id = 0; id < count; id++) {
        const uint8_t *record = records + (size_t)id * sk_section_record_size(section);
        validator->id = id;
        if (is_table && !(id ? is_alive(world, section->id, id) : uses_record_0)) {
            if (!check_unused(validator, record)) return false;
            continue;
        }
        field_list fields = fields_of(world, section, id);
        for (uint32_t i = 0; i < fields.count; i++)
            if (!check_field(validator, &fields.items[i], record)) return false;
    }
    return true;
}

// A list that ends after as many unused records as there are has met each of them once.
static bool check_free_list(validator *validator) {
    const skua_world *world = validator->world;
    table_id table = validator->section->id;
    pool pool = world->globals.pools[table];
    uint32_t id = pool.first_free;
    for (uint32_t left = pool.end - 1 - pool.living; left; left--) {
        validator->id = id;
        if (!id || id >= pool.end || is_alive(world, table, id))
            return sk_reject(validator, "the free list leads here, to no unused record");
        id = word_at(record_at(world, table, id), offsetof(slot, next));
    }
    validator->id = id;
    return require(validator, !id, "the free list goes on past its last record");
}

static bool check_sections(validator *validator) {
    for (const section *section = sk_sections; section < sk_sections + SECTION_COUNT; section++) {
        validator->section = section;
        bool has_pool = section->kind == SECTION_TABLE && sk_section_leader(section) == section;
        if (!check_records(validator) || (has_pool && !check_free_list(validator))) return false;
    }
    return true;
}

bool sk_validate_world(skua_world *world, bool same_simulation, skua_error *error) {
    validator validator = {.world = world, .error = error, .same_simulation = same_simulation};
    bool has_room = true;
    for (table_id table = 0; table < TABLE_COUNT; table++)
        has_room = has_room && sk_id_set_reserve(&world->heap, &validator.claimed[table], table_end(world, table));
    if (!has_room) sk_error_set(error, SKUA_OUT_OF_MEMORY, "no memory to check the saved world");
    bool valid = has_room && check_sections(&validator) && sk_check_rules(&validator);
    for (table_id table = 0; table < TABLE_COUNT; table++) sk_id_set_free(&world->heap, &validator.claimed[table]);
    return valid;
}
