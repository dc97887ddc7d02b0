// R.U.B.E. exports: fixtures.
//
// Box2D smooths the join of two lines by giving each a ghost of the other's next vertex. Skua smooths the joins inside
// a chain, so neighbours in a body's list that meet at ghosted ends are gathered into one chain.
#include "io/rube/rube.h"

// m. Box2D 2 wraps polygons in this skin. Only slivers get it here: authors place the shapes of a stack to touch, so
// skins start overlapped, and pushing every layer apart at once throws a tall stack into the air.
#define POLYGON_SKIN 0.01F

enum { MOST_POLYGON_POINTS = 8, FILTER_BITS = 0xFFFF };

typedef struct surface {
    skua_material material;
    skua_filter filter;
    float density;
    bool sensor;
    name_text name; // a chain that is gathered from several fixtures has the first's
} surface;

// One or more line fixtures, end to end.
typedef struct line {
    const json_value *source; // the first of them
    surface surface;
    ARRAY(vec2) points;
    bool ghost_before, ghost_after;
    bool gathered; // it has taken in a second fixture, and so has a direction
} line;

typedef struct fixture_reader {
    loader *loader;
    skua_body body;
    line waiting, fresh; // the line that the next fixture may continue, and that fixture's own
} fixture_reader;

static surface read_surface(fields *fixture) {
    surface surface = {skua_material_defaults(), skua_shape_defaults().filter};
    surface.density = sk_field_number(fixture, "density", 0, RANGE_AMOUNT);
    surface.name = sk_load_name(fixture);
    surface.material.friction = sk_field_number(fixture, "friction", 0, RANGE_AMOUNT);
    surface.material.restitution = sk_field_number(fixture, "restitution", 0, RANGE_AMOUNT);
    surface.sensor = sk_field_flag(fixture, "sensor", false);
    uint32_t category = (uint32_t)sk_field_integer(fixture, "filter-categoryBits", 1, INT32_MIN, UINT32_MAX);
    uint32_t mask = (uint32_t)sk_field_integer(fixture, "filter-maskBits", FILTER_BITS, INT32_MIN, UINT32_MAX);
    surface.filter.group = (int32_t)sk_field_integer(fixture, "filter-groupIndex", 0, INT32_MIN, INT32_MAX);
    // Box2D 2 keeps 16 bits. The categories above those are left for the game to use.
    surface.filter.category = category & FILTER_BITS;
    surface.filter.ignore = ~mask & FILTER_BITS;
    return surface;
}

static skua_shape_def def_of(const surface *surface) {
    skua_shape_def def = skua_shape_defaults();
    def.density = surface->density;
    def.material = &surface->material;
    def.filter = surface->filter;
    def.sensor = surface->sensor;
    def.name = surface->name.text;
    return def;
}

static bool act_alike(const surface *a, const surface *b) {
    return a->material.friction == b->material.friction && a->material.restitution == b->material.restitution &&
           a->sensor == b->sensor && a->filter.category == b->filter.category && a->filter.ignore == b->filter.ignore &&
           a->filter.group == b->filter.group;
}

// Box2D takes shapes that are too small to matter, so one that the world refuses for its geometry is no fault.
static bool is_degenerate(const loader *loader, skua_shape shape) {
    return !shape.id && skua_world_get_error(loader->world)->code == SKUA_BAD_GEOMETRY;
}

static void check_added(loader *loader, const json_value *source, skua_shape shape) {
    if (is_degenerate(loader, shape))
        sk_load_warn(loader, source, "is left out: %s", skua_world_get_error(loader->world)->message);
    else
        sk_load_created(loader, loader->world, source, shape.id);
}

static void add_point(loader *loader, line *line, vec2 point) {
    sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, line->points, point));
}

// Two parallel lists, {"x": [...], "y": [...]}.
static void read_vertices(fields *shape, line *line) {
    loader *loader = shape->loader;
    fields vertices = sk_fields_open(loader, sk_field(shape, "vertices"));
    items xs = sk_items(loader, sk_field(&vertices, "x")), ys = sk_items(loader, sk_field(&vertices, "y"));
    if (xs.left != ys.left)
        sk_load_fail(loader, vertices.object, "\"x\" has %u numbers and \"y\" has %u", (unsigned)xs.left,
                     (unsigned)ys.left);
    while (sk_items_next(&xs) && sk_items_next(&ys)) {
        float x = sk_value_number(loader, xs.item, RANGE_COORDINATE);
        add_point(loader, line, (vec2){x, sk_value_number(loader, ys.item, RANGE_COORDINATE)});
    }
}

static vec2 last_point(const line *line) { return line->points.items[line->points.count - 1]; }

static void turn_round(line *line) {
    vec2 *points = line->points.items;
    for (uint32_t i = 0, j = line->points.count - 1; i < j; i++, j--) {
        vec2 kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
    bool before = line->ghost_before;
    line->ghost_before = line->ghost_after;
    line->ghost_after = before;
}

static void add_waiting_line(fixture_reader *reader) {
    loader *loader = reader->loader;
    line *line = &reader->waiting;
    int count = (int)line->points.count;
    if (count == 0 || loader->failed) return;
    skua_shape_def def = def_of(&line->surface);
    bool closed = count > 3 && same_point(line->points.items[0], last_point(line));
    if (!closed && (line->ghost_before || line->ghost_after))
        sk_load_warn(loader, line->source,
                     "a ghost vertex is not honoured, as no like fixture next to this one goes on from it; bodies may "
                     "catch on that end");
    skua_chain chain = {.points = line->points.items, .count = count - closed, .loop = closed};
    check_added(loader, line->source, skua_shape_add_chain(loader->world, reader->body, &chain, &def));
    line->points.count = 0;
}

// Turns `next` round if need be, and says whether it goes on from the end of `line`.
static bool continues(const line *first, line *next) {
    if (!first->ghost_after || !act_alike(&first->surface, &next->surface)) return false;
    if (!same_point(last_point(first), next->points.items[0])) turn_round(next);
    return next->ghost_before && same_point(last_point(first), next->points.items[0]);
}

static bool join_fresh_line(fixture_reader *reader) {
    line *waiting = &reader->waiting, *fresh = &reader->fresh;
    if (waiting->points.count == 0) return false;
    if (!continues(waiting, fresh)) {
        if (waiting->gathered || !waiting->ghost_before) return false;
        turn_round(waiting);
        if (!continues(waiting, fresh)) return false;
    }
    for (uint32_t i = 1; i < fresh->points.count; i++) add_point(reader->loader, waiting, fresh->points.items[i]);
    waiting->ghost_after = fresh->ghost_after;
    waiting->gathered = true;
    return true;
}

static void add_fresh_line(fixture_reader *reader) {
    if (reader->fresh.points.count < 2) {
        sk_load_warn(reader->loader, reader->fresh.source, "is left out: it has fewer than two vertices");
        return;
    }
    if (join_fresh_line(reader)) return;
    add_waiting_line(reader);
    line emptied = reader->waiting;
    reader->waiting = reader->fresh;
    reader->fresh = emptied;
    if (!reader->waiting.ghost_before && !reader->waiting.ghost_after) add_waiting_line(reader);
}

static void add_edge(fixture_reader *reader, fields *edge) {
    add_point(reader->loader, &reader->fresh, sk_field_vector(edge, "vertex1", RANGE_COORDINATE));
    add_point(reader->loader, &reader->fresh, sk_field_vector(edge, "vertex2", RANGE_COORDINATE));
    reader->fresh.ghost_before = sk_field_flag(edge, "hasVertex0", false);
    reader->fresh.ghost_after = sk_field_flag(edge, "hasVertex3", false);
    if (sk_field_flag(edge, "onesided", false))
        sk_load_warn(reader->loader, sk_field(edge, "onesided"), "is not honoured; the edge collides on both sides");
    add_fresh_line(reader);
}

static void add_chain(fixture_reader *reader, fields *chain) {
    read_vertices(chain, &reader->fresh);
    reader->fresh.ghost_before = sk_field_flag(chain, "hasPrevVertex", false);
    reader->fresh.ghost_after = sk_field_flag(chain, "hasNextVertex", false);
    add_fresh_line(reader);
}

static void add_loop(fixture_reader *reader, fields *loop) {
    line *line = &reader->fresh;
    read_vertices(loop, line);
    if (line->points.count > 2 && !same_point(line->points.items[0], last_point(line)))
        add_point(reader->loader, line, line->points.items[0]);
    add_fresh_line(reader);
}

static void add_circle(fixture_reader *reader, fields *shape) {
    loader *loader = reader->loader;
    skua_circle circle = {.radius = sk_field_number(shape, "radius", 0, RANGE_LENGTH)};
    circle.center = sk_field_vector(shape, "center", RANGE_COORDINATE);
    if (loader->failed) return;
    if (circle.radius < SKUA_MIN_SIZE) {
        sk_load_warn(loader, shape->object, "is too small, and is given the least radius that a circle can have");
        circle.radius = SKUA_MIN_SIZE;
    }
    skua_shape_def def = def_of(&reader->fresh.surface);
    check_added(loader, shape->object, skua_shape_add_circle(loader->world, reader->body, &circle, &def));
}

static vec2 farthest_from(vec2 start, const skua_polygon *polygon) {
    vec2 farthest = start;
    for (int i = 0; i < polygon->count; i++)
        if (length(sub(polygon->points[i], start)) > length(sub(farthest, start))) farthest = polygon->points[i];
    return farthest;
}

// A sliver with no area is still solid in Box2D, by its skin alone.
static skua_shape add_sliver(fixture_reader *reader, const skua_polygon *polygon, const skua_shape_def *def) {
    skua_capsule skin = {.a = farthest_from(polygon->points[0], polygon), .radius = POLYGON_SKIN};
    skin.b = farthest_from(skin.a, polygon);
    sk_load_warn(reader->loader, reader->fresh.source, "has no area or crosses itself, and becomes a thin capsule");
    return skua_shape_add_capsule(reader->loader->world, reader->body, &skin, def);
}

static void add_polygon(fixture_reader *reader, fields *shape) {
    loader *loader = reader->loader;
    line *outline = &reader->fresh;
    read_vertices(shape, outline);
    if (loader->failed) return;
    if (outline->points.count < 3) {
        add_fresh_line(reader);
    } else if (outline->points.count > MOST_POLYGON_POINTS) {
        sk_load_warn(loader, shape->object, "is left out, as in Box2D: it has more than %d vertices",
                     MOST_POLYGON_POINTS);
    } else {
        skua_shape_def def = def_of(&outline->surface);
        skua_polygon polygon = {.points = outline->points.items, .count = (int)outline->points.count};
        skua_shape added = skua_shape_add_polygon(loader->world, reader->body, &polygon, &def);
        check_added(loader, shape->object, is_degenerate(loader, added) ? add_sliver(reader, &polygon, &def) : added);
    }
}

static void add_fixture(fixture_reader *reader, const json_value *object) {
    static const struct {
        const char *key;
        void (*add)(fixture_reader *reader, fields *shape);
    } kinds[] = {
        {"circle", add_circle}, {"polygon", add_polygon}, {"edge", add_edge}, {"chain", add_chain}, {"loop", add_loop}};
    fields fixture = sk_fields_open(reader->loader, object);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        fields shape = sk_fields_open(reader->loader, sk_field(&fixture, kinds[i].key));
        if (!shape.object) continue;
        line *fresh = &reader->fresh;
        *fresh = (line){.source = shape.object, .surface = read_surface(&fixture), .points = fresh->points};
        fresh->points.count = 0;
        kinds[i].add(reader, &shape);
        return;
    }
    sk_load_warn(reader->loader, object, "is left out: it has no circle, polygon, edge, chain or loop");
}

void sk_rube_add_fixtures(loader *loader, const json_value *list, skua_body body) {
    fixture_reader reader = {.loader = loader, .body = body};
    for (items fixtures = sk_items(loader, list); sk_items_next(&fixtures);) add_fixture(&reader, fixtures.item);
    add_waiting_line(&reader);
    ARRAY_FREE(&loader->heap, reader.waiting.points);
    ARRAY_FREE(&loader->heap, reader.fresh.points);
}
