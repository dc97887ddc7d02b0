// Compares this step's overlaps with the world's touches to give begin, end and hit events, and moves the touches of
// sleeping shapes out of the list, so that they cost a step nothing.
#include "base/sort.h"
#include "step/step.h"
#include "world/contacts.h"

// The world's touches and then the step's overlaps are numbered as one sequence.
static overlap entry_at(const stepper *step, uint32_t number) {
    const skua_world *world = step->world;
    if (number >= world->touches.count) return step->events.overlaps.items[number - world->touches.count];
    const touch *touch = &world->touches.items[number];
    return (overlap){{id_in(touch->pair.a.id), id_in(touch->pair.b.id)}, touch->is_sensor};
}

_Static_assert(SKUA_MAX_OBJECTS < 1U << 31, "a shape's id and one more bit must fit the high half of a key");
static uint64_t first_key(overlap entry) { return entry.shapes[0] << 1 | entry.is_sensor; }

// By the second shape and then, since the sort is stable, by the first. The low half of each item is its number.
static const uint64_t *sort_entries(stepper *step, uint32_t count) {
    uint64_t *items = step->events.order.items, *spare = step->sort_spare.items;
    uint32_t bits = 33 + bits_for(table_end(step->world, TABLE_SHAPES));
    for (uint32_t i = 0; i < count; i++) items[i] = (uint64_t)entry_at(step, i).shapes[1] << 32 | i;
    uint64_t *sorted = sk_sort(items, spare, count, 32, bits);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = first_key(entry_at(step, (uint32_t)sorted[i])) << 32 | (uint32_t)sorted[i];
    return sk_sort(sorted, sorted == items ? spare : items, count, 32, bits);
}

static touch touch_of(const skua_world *world, overlap seen) {
    const shape *a = &world->shapes[seen.shapes[0]], *b = &world->shapes[seen.shapes[1]];
    return (touch){{shape_handle(world, seen.shapes[0]), shape_handle(world, seen.shapes[1]),
                    body_handle(world, a->body), body_handle(world, b->body), a->user_data, b->user_data},
                   {a->first_part, b->first_part},
                   seen.is_sensor,
                   0};
}

// The normal leads away from `body_id`.
static skua_hit_event hit_of(const stepper *step, uint32_t source, uint32_t body_id) {
    const skua_world *world = step->world;
    if (source >= world->pairs.count) {
        const bounce *made = &step->impacts.bounces.items[source - world->pairs.count];
        return (skua_hit_event){.point = made->point,
                                world->parts[made->other].body == body_id ? made->normal : negate(made->normal),
                                made->speed,
                                made->impulse};
    }
    const contact_pair *pair = &world->pairs.items[source];
    contact_outcome outcome = step->events.outcomes.items[source];
    if (outcome.speed <= world->globals.hit_threshold) return (skua_hit_event){.impulse = outcome.impulse};
    contact_place place = sk_contact_place(world, pair, &world->contacts.items[source]);
    return (skua_hit_event){.point = add(place.point, scale(left_of(place.normal), outcome.along)),
                            pair->body_a == body_id ? place.normal : negate(place.normal),
                            outcome.speed,
                            outcome.impulse};
}

// One hit event for a pair of shapes: the point and speed of their fastest contact, and the summed impulse of all.
static bool report_hit(stepper *step, const uint64_t *numbers, uint32_t count, const skua_touch_event *shapes) {
    skua_world *world = step->world;
    skua_hit_event hardest = {0};
    float impulse = 0;
    for (uint32_t i = 0; i < count; i++) {
        skua_hit_event hit = hit_of(step, entry_at(step, (uint32_t)numbers[i]).source, id_in(shapes->body_a.id));
        impulse += hit.impulse;
        if (hit.speed > hardest.speed) hardest = hit;
    }
    return hardest.speed <= world->globals.hit_threshold ||
           ARRAY_PUSH(&world->heap, world->hits,
                      (skua_hit_event){*shapes, hardest.point, hardest.normal, hardest.speed, impulse});
}

static bool report_touch(skua_world *world, const touch *touch, bool begins) {
    heap *heap = &world->heap;
    if (touch->is_sensor)
        return begins ? ARRAY_PUSH(heap, world->sensor_begins, touch->pair)
                      : ARRAY_PUSH(heap, world->sensor_ends, touch->pair);
    return begins ? ARRAY_PUSH(heap, world->contact_begins, touch->pair)
                  : ARRAY_PUSH(heap, world->contact_ends, touch->pair);
}

// The separate times that two shapes touch in a step.
typedef struct visits {
    uint32_t count;
    bool from_start, to_end;
} visits;

// Joins the overlaps whose times meet. There are as many rounds as the path has turns and the sensor has gaps.
static visits count_visits(const stepper *step, const uint64_t *numbers, uint32_t count) {
    visits found = {0};
    for (float until = -1;;) {
        overlap next = {.from = 2};
        for (uint32_t i = 0; i < count; i++) {
            overlap seen = entry_at(step, (uint32_t)numbers[i]);
            if (seen.to > until && seen.from < next.from) next = seen;
        }
        if (next.from > 1) return found;
        found.count += next.from > until;
        found.from_start |= next.from == 0, found.to_end |= next.to == 1;
        until = next.to;
    }
}

static bool shapes_exist(const skua_world *world, const touch *touch) {
    return sk_table_find(world, TABLE_SHAPES, touch->pair.a.id) && sk_table_find(world, TABLE_SHAPES, touch->pair.b.id);
}

// `numbers` are all the entries for one pair of shape ids: old touches first. An id may have been used again since.
static bool compare_pair(stepper *step, const uint64_t *numbers, uint32_t count) {
    skua_world *world = step->world;
    uint32_t old_count = 0;
    while (old_count < count && (uint32_t)numbers[old_count] < world->touches.count) old_count++;
    touch now = {0};
    visits visits = {0};
    if (old_count < count) {
        overlap seen = entry_at(step, (uint32_t)numbers[old_count]);
        uint32_t wants = world->shapes[seen.shapes[0]].slot.flags | world->shapes[seen.shapes[1]].slot.flags;
        now = touch_of(world, seen);
        if (now.is_sensor || wants & SHAPE_REPORTS_CONTACTS)
            visits = count_visits(step, numbers + old_count, count - old_count);
        if (!now.is_sensor && wants & SHAPE_REPORTS_HITS &&
            !report_hit(step, numbers + old_count, count - old_count, &now.pair))
            return false;
    }
    bool goes_on = false;
    uint32_t begins = visits.count;
    for (uint32_t i = 0; i < old_count; i++) {
        const touch *old = &world->touches.items[(uint32_t)numbers[i]];
        if (!visits.count && old->visits_due && shapes_exist(world, old)) now = *old;
        bool same = old->pair.a.id == now.pair.a.id && old->pair.b.id == now.pair.b.id;
        if (same) begins += old->visits_due - visits.from_start;
        if (same && !begins && visits.to_end)
            goes_on = true;
        else if (!report_touch(world, old, false))
            return false;
    }
    // A step gives a pair at most one end and then one begin, so further visits wait their turn.
    now.visits_due = begins > MOST_VISITS_DUE ? MOST_VISITS_DUE : begins - (begins > 0);
    return (!begins || report_touch(world, &now, true)) &&
           (!(begins || goes_on) || ARRAY_PUSH(&world->heap, step->events.touches, now));
}

bool sk_compare_touches(stepper *step) {
    skua_world *world = step->world;
    event_memory *memory = &step->events;
    uint32_t count = world->touches.count + memory->overlaps.count;
    if (!count) return true;
    if (!ARRAY_RESERVE(&world->heap, memory->order, count) || !ARRAY_RESERVE(&world->heap, step->sort_spare, count))
        return false;
    const uint64_t *sorted = sort_entries(step, count);
    memory->touches.count = 0;
    for (uint32_t first = 0, end; first < count; first = end) {
        uint32_t second_shape = entry_at(step, (uint32_t)sorted[first]).shapes[1];
        for (end = first + 1; end < count && sorted[end] >> 32 == sorted[first] >> 32 &&
                              entry_at(step, (uint32_t)sorted[end]).shapes[1] == second_shape;)
            end++;
        if (!compare_pair(step, sorted + first, end - first)) return false;
    }
    uint32_t parked = world->globals.pools[TABLE_SLEEPING_TOUCHES].living + memory->touches.count;
    bool has_room = parked < world->tables[TABLE_SLEEPING_TOUCHES].capacity ||
                    sk_table_grow(world, TABLE_SLEEPING_TOUCHES, parked + parked / 2 + 1);
    if (!has_room || !ARRAY_RESERVE(&world->heap, world->touches, memory->touches.count)) return false;
    world->touches.count = memory->touches.count;
    if (memory->touches.count)
        memcpy(world->touches.items, memory->touches.items, memory->touches.count * sizeof(touch));
    return true;
}

void sk_park_touches(skua_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->touches.count; i++) {
        touch touch = world->touches.items[i];
        if (touch.visits_due || (world->parts[touch.parts[0]].flags | world->parts[touch.parts[1]].flags) & AWAKE) {
            world->touches.items[count++] = touch;
            continue;
        }
        uint32_t id = sk_table_take(world, TABLE_SLEEPING_TOUCHES);
        ((sleeping_touch *)sk_edit(world, TABLE_SLEEPING_TOUCHES, id))->touch = touch;
        for (uint32_t side = 0; side < 2; side++) {
            part *part = edit_part(world, touch.parts[side]);
            part->first_touch_end = sk_ends_append(world, TABLE_SLEEPING_TOUCHES, part->first_touch_end, 2 * id + side);
        }
    }
    world->touches.count = count;
}

static void recall_touch(skua_world *world, uint32_t id) {
    const touch *touch = &world->sleeping_touches[id].touch;
    world->touches.items[world->touches.count++] = *touch;
    for (uint32_t side = 0; side < 2; side++) {
        part *part = edit_part(world, touch->parts[side]);
        part->first_touch_end = sk_ends_remove(world, TABLE_SLEEPING_TOUCHES, part->first_touch_end, 2 * id + side);
    }
    sk_table_give_back(world, TABLE_SLEEPING_TOUCHES, id);
}

bool sk_recall_touches(stepper *step) {
    skua_world *world = step->world;
    sk_world_index(world);
    id_list changed = sk_id_set_list(&world->changed_parts);
    size_t recalled = 0;
    for (uint32_t i = 0; i < changed.count; i++) {
        uint32_t first = world->parts[changed.ids[i]].first_touch_end;
        for (uint32_t end = first; end; recalled++) {
            end = world->sleeping_touches[end / 2].next_end[end % 2];
            if (end == first) end = 0;
        }
    }
    if (!ARRAY_RESERVE(&world->heap, world->touches, world->touches.count + recalled)) return false;
    for (uint32_t i = 0; i < changed.count; i++) {
        const part *part = &world->parts[changed.ids[i]];
        while (part->first_touch_end) recall_touch(world, part->first_touch_end / 2);
    }
    return true;
}

skua_result sk_note_changed_parts(stepper *step) {
    skua_world *world = step->world;
    size_t noted = world->watched_shapes.count ? world->changed_parts.count : 0;
    if (!ARRAY_RESERVE(&world->heap, world->unsensed_parts, world->unsensed_parts.count + noted) ||
        !sk_recall_touches(step))
        return sk_out_of_memory(world);
    id_list changed = sk_id_set_list(&world->changed_parts);
    for (uint32_t i = 0; i < noted; i++)
        if ((world->parts[changed.ids[i]].flags & (PART_PLACED | AWAKE)) == PART_PLACED)
            world->unsensed_parts.items[world->unsensed_parts.count++] = changed.ids[i];
    return SKUA_OK;
}
