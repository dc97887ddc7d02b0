#include "net/identity.h"

#include "io/bytes.h"
#include "world/history.h"

// How unlike two births are, in metres: their distance, and so much for each of these.
#define UNLIKE_PER_SPEED 0.1F // s
#define UNLIKE_PER_TICK 0.1F
#define UNLIKE_USER_DATA 1.0F // which may be a count that another birth has moved on

// A runner who is guessed wrongly at a long round trip is this far out.
#define MOST_UNLIKE 2.5F

// Each round pairs those that are each other's likest. Debris from one spot needs a few.
enum { MATCHING_ROUNDS = 4 };

enum { USUAL_RECENT = 64 }; // room from the start spares most games any later growth

#define FOR_RECENT(each, identities)                                                                                   \
    for (uint32_t each##_at = 0; each##_at < (identities)->recent.count; each##_at++)                                  \
        for (life *each = &(identities)->lives.items[(identities)->recent.items[each##_at]]; each; each = NULL)

void sk_identities_free(heap *heap, identities *identities) {
    sk_release(heap, identities->lives.items);
    sk_release(heap, identities->by_body.items);
    sk_release(heap, identities->recent.items);
    sk_release(heap, identities->changes.items);
}

static uint32_t kind_of(const skua_world *world, uint32_t id) {
    const body *body = &world->bodies[id];
    const shape *shape = &world->shapes[body->first_shape];
    const struct {
        uint32_t type, owner, categories;
        float area;
    } traits = {body->type, body->owner, body->categories, shape->unit_mass.mass};
    return sk_crc32(0, &traits, sizeof traits);
}

// Makes room for one birth and one death.
static bool make_room(identities *identities, skua_world *world) {
    heap *heap = &world->heap;
    const uint32_t recent = identities->recent.count + 2 > USUAL_RECENT ? identities->recent.count + 2 : USUAL_RECENT;
    if (!ARRAY_RESERVE(heap, identities->lives,
                       identities->lives.count + USUAL_RECENT * !identities->lives.count + 2) ||
        !ARRAY_RESERVE(heap, identities->changes, recent) || !ARRAY_RESERVE(heap, identities->recent, recent) ||
        !ARRAY_RESERVE(heap, identities->by_body, world->tables[TABLE_BODIES].capacity))
        return false;
    while (identities->by_body.count < world->tables[TABLE_BODIES].capacity)
        identities->by_body.items[identities->by_body.count++] = 0;
    identities->lives.count += !identities->lives.count;
    return true;
}

static void make_recent(identities *identities, life *life) {
    if (!life->is_recent)
        identities->recent.items[identities->recent.count++] = (uint32_t)(life - identities->lives.items);
    life->is_recent = true;
}

static void add_life(identities *identities, const skua_world *world, uint32_t id, uint64_t tick) {
    const uint32_t index = identities->first_free ? identities->first_free : identities->lives.count++;
    life *made = &identities->lives.items[index];
    // NOLINTBEGIN(clang-analyzer-core.NullDereference): make_room has allocated the array
    identities->first_free = identities->first_free ? made->next_free : 0;
    *made = (life){.shown.id = ++identities->last_id,
                   .handle = handle_of(world, TABLE_BODIES, id),
                   .user_data = world->bodies[id].user_data,
                   .born = tick,
                   .kind = kind_of(world, id),
                   .position = world->motions[id].pose.position,
                   .velocity = world->motions[id].velocity,
                   .is_unmatched = true};
    // NOLINTEND(clang-analyzer-core.NullDereference)
    identities->by_body.items[id] = index;
    make_recent(identities, made);
}

static bool follow_body(identities *identities, skua_world *world, uint32_t id, uint64_t tick, bool is_new) {
    const bool lives = id && id < table_end(world, TABLE_BODIES) && world->bodies[id].slot.flags & ALIVE;
    if (!lives && !life_of_body(identities, id)) return true;
    if (!make_room(identities, world)) return false;
    life *known = life_of_body(identities, id);
    if (known && lives && !is_new && known->handle == handle_of(world, TABLE_BODIES, id)) {
        if (known->user_data != world->bodies[id].user_data) known->relabelled = tick, make_recent(identities, known);
        known->user_data = world->bodies[id].user_data;
        return true;
    }
    if (known) {
        known->is_dead = true, known->died = tick;
        identities->by_body.items[id] = 0;
        make_recent(identities, known);
    }
    if (lives) add_life(identities, world, id, tick);
    return true;
}

bool sk_identities_observe(identities *identities, skua_world *world, uint64_t tick) {
    const journal *edits = sk_history_last_edits(world);
    for (uint32_t i = 0; i < edits->entries.count; i++)
        if (edits->entries.items[i].table == TABLE_BODIES &&
            !follow_body(identities, world, edits->entries.items[i].id, tick, false))
            return false;
    return true;
}

bool sk_identities_reload(identities *identities, skua_world *world, uint64_t tick, bool all_new) {
    // What is past cannot be undone now, whichever way the saved world's tick lies.
    FOR_RECENT (each, identities) {
        if (all_new && each->is_undone) each->is_undone = false, each->is_dead = true;
        if (!each->is_undone) each->born = each->died = each->relabelled = 0;
    }
    for (uint32_t id = 1; id < table_end(world, TABLE_BODIES) || id < identities->by_body.count; id++)
        if (!follow_body(identities, world, id, tick, all_new)) return false;
    FOR_RECENT (each, identities) each->is_unmatched = false;
    return true;
}

void sk_identities_undo(identities *identities, uint64_t tick) {
    FOR_RECENT (each, identities) {
        if (each->born <= tick || each->is_undone) continue;
        each->is_undone = true, each->is_unmatched = false;
        if (life_of_body(identities, id_in(each->handle)) == each) identities->by_body.items[id_in(each->handle)] = 0;
    }
    FOR_RECENT (each, identities) {
        if (each->is_undone || each->died <= tick) continue;
        each->is_dead = false, each->died = 0;
        identities->by_body.items[id_in(each->handle)] = (uint32_t)(each - identities->lives.items);
    }
}

static float unlikeness(const skua_world *world, const life *a, const life *b) {
    const uint64_t ticks = a->born > b->born ? a->born - b->born : b->born - a->born;
    if (a->kind != b->kind || ticks > SKUA_EVENT_SLACK) return SKUA_MAX_MAGNITUDE;
    float apart = length(sub(a->position, b->position)) + UNLIKE_PER_SPEED * length(sub(a->velocity, b->velocity));
    return apart / world->globals.unit + UNLIKE_PER_TICK * (float)ticks +
           (a->user_data != b->user_data ? UNLIKE_USER_DATA : 0);
}

// Among those on the other side of the rollback, from a place in the recent ones. Returns its place, or their count.
static uint32_t find_likest(const identities *identities, const skua_world *world, const life *own, uint32_t from) {
    uint32_t found = identities->recent.count;
    float least = MOST_UNLIKE;
    for (uint32_t at = from; at < identities->recent.count && least > 0; at++) {
        const life *other = &identities->lives.items[identities->recent.items[at]];
        if (own->is_undone ? !other->is_unmatched : !other->is_undone || !other->shown.id) continue;
        float unlike = unlikeness(world, own, other);
        if (unlike < least) least = unlike, found = at;
    }
    return found;
}

static life *recent_at(const identities *identities, uint32_t at) {
    return at < identities->recent.count ? &identities->lives.items[identities->recent.items[at]] : NULL;
}

// Most births are repeated exactly and in order, and each then finds its own first.
void sk_identities_match(identities *identities, const skua_world *world) {
    for (int round = 0, waiting = 1; waiting && round < MATCHING_ROUNDS; round++) {
        uint32_t first_undone = 0;
        waiting = 0;
        FOR_RECENT (each, identities) {
            if (!each->is_unmatched) continue;
            for (const life *old; (old = recent_at(identities, first_undone)) && !(old->is_undone && old->shown.id);)
                first_undone++;
            life *old = recent_at(identities, find_likest(identities, world, each, first_undone));
            if (!old) continue;
            if (unlikeness(world, old, each) > 0 &&
                recent_at(identities, find_likest(identities, world, old, 0)) != each) {
                waiting++;
                continue;
            }
            each->shown = old->shown, old->shown = (appearance){0};
            each->is_unmatched = false;
        }
    }
    FOR_RECENT (each, identities) {
        each->is_unmatched = false;
        if (life_of_body(identities, id_in(each->handle)) == each)
            each->user_data = world->bodies[id_in(each->handle)].user_data;
    }
}

static void report(identities *identities, life *life, skua_change_kind kind, uint64_t handle) {
    if (handle) life->shown.user_data = life->user_data;
    life->shown.handle = handle;
    identities->changes.items[identities->changes.count++] =
        (skua_change){kind, life->shown.id, {handle}, life->shown.user_data};
}

void sk_identities_report(identities *identities, uint64_t verified) {
    FOR_RECENT (each, identities)
        if (each->shown.handle && (each->is_undone || each->is_dead))
            report(identities, each, each->is_undone ? SKUA_CHANGE_CANCELLED : SKUA_CHANGE_VANISHED, 0);
    uint32_t kept = 0;
    FOR_RECENT (each, identities) {
        const uint32_t index = (uint32_t)(each - identities->lives.items);
        const bool is_gone = each->is_undone || each->is_dead;
        if (!is_gone && (each->shown.handle != each->handle || each->shown.user_data != each->user_data))
            report(identities, each, each->shown.handle ? SKUA_CHANGE_RENUMBERED : SKUA_CHANGE_APPEARED, each->handle);
        each->is_unmatched = false;
        each->is_recent =
            !each->is_undone && (each->born > verified || each->died > verified || each->relabelled > verified);
        if (each->is_recent)
            identities->recent.items[kept++] = index;
        else if (is_gone)
            each->next_free = identities->first_free, identities->first_free = index;
    }
    identities->recent.count = kept;
}
