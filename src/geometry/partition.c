// Three passes over one half-edge mesh: ear clipping gives triangles (Meisters), flipping diagonals makes them Delaunay
// (Lawson), and then every diagonal that convexity does not need is removed (Hertel and Mehlhorn). Each is quadratic at
// worst, which SKUA_MAX_OUTLINE_POINTS keeps short.
#include "geometry/partition.h"

#include "geometry/orientation.h"

// Far above the rounding error of the circle test, so every flip is a true gain and flipping comes to an end.
#define FLIP_MARGIN 1e-12

// A half-edge, running anticlockwise round the face on its left.
typedef struct side {
    int start; // a point
    int next, previous;
    int face;     // set once the triangles are final
    bool not_ear; // while clipping: the corner at `start` is known not to be an ear
    bool done;    // removed, or already written to a piece
} side;

// Diagonal d has the sides 2d and 2d + 1; the outline's own sides follow those of the diagonals.
typedef struct diagonal {
    int index;       // entry of a list of diagonals: first those to check, then all of them in order of removal
    double fullness; // the sort key of that entry
    bool listed;     // whether diagonal d itself is in the list to check
} diagonal;

typedef struct face {
    int merged_into; // itself, until it is merged
    int corners;     // straight ones are not counted
} face;

typedef struct mesh {
    const vec2 *points;
    int point_count, diagonal_count, side_count;
    side *sides;
    diagonal *diagonals;
    face *faces;
} mesh;

static vec2 start_of(const mesh *mesh, int side) { return mesh->points[mesh->sides[side].start]; }
static vec2 end_of(const mesh *mesh, int side) { return start_of(mesh, mesh->sides[side].next); }
static vec2 before(const mesh *mesh, int side) { return start_of(mesh, mesh->sides[side].previous); }

static int turn_at(const mesh *mesh, int side) {
    return sk_orientation(before(mesh, side), start_of(mesh, side), end_of(mesh, side));
}

static void connect_sides(mesh *mesh, int first, int second) {
    mesh->sides[first].next = second;
    mesh->sides[second].previous = first;
}

// Divides a face by a diagonal between the starts of two of its sides. The even side leaves the start of `from`.
static void insert_diagonal(mesh *mesh, int diagonal, int from, int to) {
    int forth = 2 * diagonal, back = forth + 1;
    mesh->sides[forth] = (side){.start = mesh->sides[from].start};
    mesh->sides[back] = (side){.start = mesh->sides[to].start};
    connect_sides(mesh, mesh->sides[from].previous, forth);
    connect_sides(mesh, mesh->sides[to].previous, back);
    connect_sides(mesh, forth, to);
    connect_sides(mesh, back, from);
}

static void remove_diagonal(mesh *mesh, int diagonal) {
    int index = 2 * diagonal;
    side *forth = &mesh->sides[index], *back = forth + 1;
    connect_sides(mesh, forth->previous, back->next);
    connect_sides(mesh, back->previous, forth->next);
    forth->done = back->done = true;
}

// An ear is a convex corner whose triangle holds no other corner of the face, not even on its border.
static bool is_ear(const mesh *mesh, int tip) {
    if (turn_at(mesh, tip) <= 0) return false;
    vec2 a = before(mesh, tip), b = start_of(mesh, tip), c = end_of(mesh, tip);
    bounds box = bounds_join(bounds_join((bounds){a, a}, (bounds){b, b}), (bounds){c, c});
    const side *sides = mesh->sides;
    for (int other = sides[sides[tip].next].next; other != sides[tip].previous; other = sides[other].next) {
        vec2 point = start_of(mesh, other);
        if (bounds_overlap(box, (bounds){point, point}) && sk_orientation(c, a, point) >= 0 &&
            sk_orientation(a, b, point) >= 0 && sk_orientation(b, c, point) >= 0)
            return false;
    }
    return true;
}

// Every simple polygon has an ear, and clipping one can make new ears only of its two neighbours.
static void clip_ears(mesh *mesh) {
    side *sides = mesh->sides;
    int first = 2 * mesh->diagonal_count;
    for (int i = 0; i < mesh->point_count; i++) sides[first + i] = (side){.start = i};
    for (int i = 0; i < mesh->point_count; i++) connect_sides(mesh, first + i, first + (i + 1) % mesh->point_count);

    int tip = first;
    for (int diagonal = 0; diagonal < mesh->diagonal_count; diagonal++) {
        while (sides[tip].not_ear || !is_ear(mesh, tip)) {
            sides[tip].not_ear = true;
            tip = sides[tip].next;
        }
        int after = sides[tip].next;
        insert_diagonal(mesh, diagonal, sides[tip].previous, after);
        sides[after].not_ear = false;
        tip = sides[after].next; // skipping a corner avoids a fan, which would take many flips to undo
    }
}

// Whether the far corner of one of the diagonal's triangles is clearly inside the circle round the other.
static bool should_flip(const mesh *mesh, int diagonal) {
    int forth = 2 * diagonal, back = forth + 1;
    vec2 far = before(mesh, back);
    precise corners[3] = {precise_from(far, start_of(mesh, forth)), precise_from(far, start_of(mesh, back)),
                          precise_from(far, before(mesh, forth))};
    double determinant = 0, size = 0;
    for (int i = 0; i < 3; i++) {
        precise b = corners[(i + 1) % 3], c = corners[(i + 2) % 3];
        double height = precise_dot(corners[i], corners[i]);
        determinant += height * precise_cross(b, c);
        size += height * (__builtin_fabs(b.x * c.y) + __builtin_fabs(b.y * c.x));
    }
    return determinant > FLIP_MARGIN * size;
}

static void flip_to_delaunay(mesh *mesh) {
    diagonal *list = mesh->diagonals;
    int waiting = mesh->diagonal_count;
    for (int i = 0; i < waiting; i++) list[i] = (diagonal){.index = i, .listed = true};
    while (waiting > 0) {
        int flipped = list[--waiting].index;
        list[flipped].listed = false;
        if (!should_flip(mesh, flipped)) continue;
        int index = 2 * flipped;
        side forth = mesh->sides[index], back = mesh->sides[index + 1];
        remove_diagonal(mesh, flipped);
        insert_diagonal(mesh, flipped, forth.previous, back.previous);
        int around[4] = {forth.next / 2, forth.previous / 2, back.next / 2, back.previous / 2};
        for (int i = 0; i < 4; i++) {
            if (around[i] >= mesh->diagonal_count || list[around[i]].listed) continue;
            list[around[i]].listed = true;
            list[waiting++].index = around[i];
        }
    }
}

static void number_triangles(mesh *mesh) {
    side *sides = mesh->sides;
    int count = 0;
    for (int i = 0; i < mesh->side_count; i++) {
        if (sides[i].next < i || sides[i].previous < i) continue;
        sides[i].face = sides[sides[i].next].face = sides[sides[i].previous].face = count;
        mesh->faces[count] = (face){.merged_into = count, .corners = 3};
        count++;
    }
}

// The height of the flatter of the diagonal's two triangles, over the diagonal's length.
static double fullness_of(const mesh *mesh, int diagonal) {
    int forth = 2 * diagonal, back = forth + 1;
    vec2 start = start_of(mesh, forth);
    precise along = precise_from(start, start_of(mesh, back));
    double left = precise_cross(along, precise_from(start, before(mesh, forth)));
    double right = precise_cross(precise_from(start, before(mesh, back)), along);
    return (left < right ? left : right) / precise_dot(along, along);
}

// Slivers come first, so that they are absorbed while their neighbours still have corners to spare.
static void sort_diagonals(mesh *mesh) {
    diagonal *list = mesh->diagonals;
    for (int i = 0; i < mesh->diagonal_count; i++) {
        diagonal entry = {.index = i, .fullness = fullness_of(mesh, i)};
        int place = i;
        for (; place > 0 && list[place - 1].fullness > entry.fullness; place--) list[place] = list[place - 1];
        list[place] = entry;
    }
}

static int face_of(const mesh *mesh, int side) {
    face *faces = mesh->faces;
    int at = mesh->sides[side].face;
    while (faces[at].merged_into != at) {
        faces[at].merged_into = faces[faces[at].merged_into].merged_into;
        at = faces[at].merged_into;
    }
    return at;
}

// Joins the faces on either side of a diagonal, if together they would still make a piece.
static bool try_merge(mesh *mesh, int diagonal) {
    int forth = 2 * diagonal, back = forth + 1;
    int near_turn = sk_orientation(before(mesh, forth), start_of(mesh, forth), end_of(mesh, mesh->sides[back].next));
    int far_turn = sk_orientation(before(mesh, back), start_of(mesh, back), end_of(mesh, mesh->sides[forth].next));
    if (near_turn < 0 || far_turn < 0) return false;
    int kept = face_of(mesh, forth), absorbed = face_of(mesh, back);
    int corners = mesh->faces[kept].corners + mesh->faces[absorbed].corners - 4 + near_turn + far_turn;
    if (corners > MAX_CORNERS) return false;
    mesh->faces[kept].corners = corners;
    mesh->faces[absorbed].merged_into = kept;
    remove_diagonal(mesh, diagonal);
    return true;
}

// Returns the number of faces left.
static int merge_triangles(mesh *mesh) {
    number_triangles(mesh);
    sort_diagonals(mesh);
    int faces = mesh->diagonal_count + 1;
    for (int i = 0; i < mesh->diagonal_count; i++) faces -= try_merge(mesh, mesh->diagonals[i].index);
    return faces;
}

static void write_pieces(mesh *mesh, outline *outline) {
    for (int first = 0; first < mesh->side_count; first++) {
        if (mesh->sides[first].done) continue;
        outline_piece piece = {0};
        for (int at = first; !mesh->sides[at].done; at = mesh->sides[at].next) {
            mesh->sides[at].done = true;
            if (turn_at(mesh, at) > 0) piece.corners[piece.count++] = (uint16_t)mesh->sides[at].start;
        }
        outline->pieces.items[outline->pieces.count++] = piece;
    }
}

bool sk_outline_partition(heap *heap, outline *outline) {
    int count = (int)outline->points.count;
    mesh mesh = {outline->points.items, .point_count = count, .diagonal_count = count - 3, .side_count = 3 * count - 6};
    if (!ARRAY_RESERVE(heap, outline->sides, mesh.side_count) ||
        !ARRAY_RESERVE(heap, outline->diagonals, mesh.diagonal_count) ||
        !ARRAY_RESERVE(heap, outline->faces, mesh.diagonal_count + 1))
        return false;
    mesh.sides = outline->sides.items;
    mesh.diagonals = outline->diagonals.items;
    mesh.faces = outline->faces.items;
    clip_ears(&mesh);
    flip_to_delaunay(&mesh);
    int pieces = merge_triangles(&mesh);
    if (!ARRAY_RESERVE(heap, outline->pieces, pieces)) return false;
    write_pieces(&mesh, outline);
    return true;
}
