// Skua's scene format: tile maps.
#include "io/scene/scene.h"
#include "world/extras.h"
#include "world/material.h"

enum { SYMBOLS = 128, NO_VALUE = -1 };

// What a map is read into. The arrays have room for all that its text could hold.
typedef struct map_reader {
    loader *loader;
    const skua_shape_def *def;
    ARRAY(skua_tile) tiles;
    ARRAY(skua_material) materials;
    ARRAY(skua_tile_outline) outlines;
    ARRAY(uint16_t) cells;
    int32_t legend[SYMBOLS];
} map_reader;

static void read_outline(map_reader *reader, const json_value *object) {
    loader *loader = reader->loader;
    fields fields = sk_fields_open(loader, object);
    skua_tile_outline outline = {loader->points.items + loader->points.count, 0, sk_field_flag(&fields, "open", false)};
    for (items list = sk_items(loader, sk_field_needed(&fields, "points")); sk_items_next(&list); outline.count++) {
        vec2 point = sk_value_vector(loader, list.item, RANGE(0, 1));
        loader->points.items[loader->points.count++] = point;
    }
    sk_fields_close(&fields);
    reader->outlines.items[reader->outlines.count++] = outline;
}

static void read_tile(map_reader *reader, const json_value *object) {
    static const char *const types[] = {"full", "slope", "outlines"};
    fields fields = sk_fields_open(reader->loader, object);
    skua_tile *tile = &reader->tiles.items[reader->tiles.count];
    skua_material *material = &reader->materials.items[reader->tiles.count++];
    *tile = (skua_tile){.type = sk_field_choice(&fields, "type", SKUA_TILE_FULL, types, COUNT_OF(types)),
                        .outlines = reader->outlines.items + reader->outlines.count};
    tile->left = sk_field_number(&fields, "left", 0, RANGE(0, 1));
    tile->right = sk_field_number(&fields, "right", 0, RANGE(0, 1));
    for (items list = sk_items(reader->loader, sk_field(&fields, "outlines")); sk_items_next(&list);
         tile->outline_count++)
        read_outline(reader, list.item);
    *material = sk_scene_material(&fields, *reader->def->material);
    const surface_material both[] = {stored_material(material), stored_material(reader->def->material)};
    if (memcmp((const char *)&both[0], (const char *)&both[1], sizeof *both) != 0) tile->material = material;
    tile->sensor = sk_field_flag(&fields, "sensor", false);
    tile->one_way = sk_scene_direction(&fields, "one_way");
    uint32_t color = sk_scene_color(&fields, SKUA_NO_COLOR);
    tile->color = color ? color : 1; // 0 would be the map's, and this is as black to the eye
    sk_fields_close(&fields);
}

static void read_tiles(map_reader *reader, const json_value *list) {
    loader *loader = reader->loader;
    heap *heap = &loader->heap;
    loader->points.count = 0;
    if (!sk_value_is(loader, list, JSON_KIND_LIST) ||
        !sk_load_allocated(loader, ARRAY_RESERVE(heap, reader->tiles, list->size) &&
                                       ARRAY_RESERVE(heap, reader->materials, list->size) &&
                                       ARRAY_RESERVE(heap, reader->outlines, list->span - list->size) &&
                                       ARRAY_RESERVE(heap, loader->points, list->span - list->size)))
        return;
    for (items tiles = sk_items(loader, list); sk_items_next(&tiles);) read_tile(reader, tiles.item);
}

// A number, or an object that spells out the flips.
static int32_t read_value(loader *loader, const json_value *value) {
    if (value->kind != JSON_KIND_OBJECT) return (int32_t)sk_value_integer(loader, value, 0, UINT16_MAX);
    fields fields = sk_fields_open(loader, value);
    int32_t number = (int32_t)sk_value_integer(loader, sk_field_needed(&fields, "tile"), 1, SKUA_MAX_TILES);
    if (sk_field_flag(&fields, "flip_x", false)) number |= SKUA_FLIP_X;
    if (sk_field_flag(&fields, "flip_y", false)) number |= SKUA_FLIP_Y;
    if (sk_field_flag(&fields, "flip_diagonal", false)) number |= SKUA_FLIP_DIAGONAL;
    sk_fields_close(&fields);
    return number;
}

static void read_legend(map_reader *reader, const json_value *object) {
    loader *loader = reader->loader;
    for (int i = 0; i < SYMBOLS; i++) reader->legend[i] = i >= '0' && i <= '9' ? i - '0' : NO_VALUE;
    reader->legend[' '] = reader->legend['.'] = 0, reader->legend['#'] = 1;
    if (!sk_value_is(loader, object, JSON_KIND_OBJECT)) return;
    const json_value *key = object + 1;
    for (uint32_t i = 0; i < object->size; i++, key = json_next(key + 1)) {
        if (key->size != 1) sk_load_fail(loader, key, "a legend's key must be one ASCII character");
        reader->legend[(uint8_t)*json_text(&loader->document, key) % SYMBOLS] = read_value(loader, key + 1);
    }
}

static void read_row(map_reader *reader, const json_value *row) {
    loader *loader = reader->loader;
    if (row->kind != JSON_KIND_STRING) {
        for (items list = sk_items(loader, row); sk_items_next(&list);)
            reader->cells.items[reader->cells.count++] = (uint16_t)read_value(loader, list.item);
        return;
    }
    const uint8_t *text = (const uint8_t *)json_text(&loader->document, row);
    for (uint32_t i = 0; i < row->size; i++) {
        int32_t value = text[i] < SYMBOLS ? reader->legend[text[i]] : NO_VALUE;
        if (value == NO_VALUE) sk_load_fail(loader, row, "the character in column %u is not in the \"legend\"", i);
        reader->cells.items[reader->cells.count++] = (uint16_t)value;
    }
}

// Short rows are not filled out, since one long row would then make a small file a huge map.
static void read_rows(map_reader *reader, const json_value *list, skua_tile_map *map) {
    loader *loader = reader->loader;
    for (items rows = sk_items(loader, list); sk_items_next(&rows); map->rows++) {
        const json_value *row = rows.item;
        if (!sk_load_allocated(loader, ARRAY_RESERVE(&loader->heap, reader->cells, reader->cells.count + row->size)))
            return;
        read_row(reader, row);
        if (!map->rows) map->columns = (int)row->size;
        if (row->size != (uint32_t)map->columns)
            sk_load_fail(loader, row, "has %u cells, but the first row has %d", row->size, map->columns);
    }
}

skua_shape sk_scene_add_tile_map(fields *fields, skua_world *world, skua_body body, const skua_shape_def *def) {
    if (!check_has_extras(world, "tileMaps")) return (skua_shape){0};
    loader *loader = fields->loader;
    map_reader reader = {.loader = loader, .def = def};
    skua_tile_map map = {.cell_size = sk_field_vector(fields, "cell_size", RANGE_SIZE)};
    map.origin = sk_field_vector(fields, "origin", RANGE_COORDINATE);
    read_tiles(&reader, sk_field(fields, "tiles"));
    read_legend(&reader, sk_field(fields, "legend"));
    read_rows(&reader, sk_field_needed(fields, "rows"), &map);
    map.tiles = reader.tiles.items, map.tile_count = (int)reader.tiles.count;
    map.cells = reader.cells.items, map.cell_count = (int)reader.cells.count;
    skua_shape added = sk_fields_close(fields) ? skua_shape_add_tile_map(world, body, &map, def) : (skua_shape){0};
    ARRAY_FREE(&loader->heap, reader.tiles);
    ARRAY_FREE(&loader->heap, reader.materials);
    ARRAY_FREE(&loader->heap, reader.outlines);
    ARRAY_FREE(&loader->heap, reader.cells);
    return added;
}
