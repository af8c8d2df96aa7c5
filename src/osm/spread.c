/* Widths are mostly guessed, so the halves of a dual carriageway, or a street and its slip road, often overlap.
 * Each pushes the other's points aside, a little at a time, except near a junction at which the two meet. */
#include "base/grid.h"
#include "base/polygon.h"
#include "osm/pieces.h"

#define CELL_SIZE 30.0      /* m */
#define LONGEST_STRIDE 20.0 /* m between the points of a piece that is moved */
#define CLEARANCE 0.5       /* m between two carriageways */
#define PARALLEL 0.85       /* cosine of the widest angle between roads that run side by side */
#define FORK_REACH 7.0      /* m from a shared node within which two roads are let overlap */
#define FORK_OPENING 0.3    /* m apart that they must be for each metre beyond that */
#define PUSH_SHARE 0.35     /* of the overlap, in each pass */
#define FURTHEST_PUSH 4.0   /* m */

enum { PASSES = 8 };

typedef struct {
    int piece, bead; /* the stretch that ends at this bead */
} Stretch;

typedef struct {
    Pieces *pieces;
    Grid grid;
    ARRAY(Stretch) stretches;
    IntArray near;
} Spreading;

static double half_width(const Piece *piece) {
    return piece->meaning.road.profile->half_width;
}

static void index_stretches(Spreading *spreading) {
    grid_free(&spreading->grid);
    array_clear(&spreading->stretches);
    for (int index = 0; index < spreading->pieces->pieces.count; index++) {
        const Piece *piece = &spreading->pieces->pieces.items[index];
        for (int i = 1; piece_is_driven(piece) && i < piece->beads.count; i++) {
            Box box = box_include(box_around(piece->beads.items[i - 1].position, 0), piece->beads.items[i].position);
            if (vec2_distance(box.low, box.high) > 100 * CELL_SIZE)
                continue;
            grid_insert(&spreading->grid, spreading->stretches.count, box_grow(box, half_width(piece) + FURTHEST_PUSH));
            array_push(&spreading->stretches, (Stretch){index, i});
        }
    }
}

/* How far a point is from the nearest node that the two pieces share. */
static double distance_from_fork(const Pieces *pieces, const Piece *piece, const Piece *other, Vec2 point) {
    double least = INFINITY;
    for (int end = START; end <= END; end++)
        for (int other_end = START; other_end <= END; other_end++) {
            const Bead *own = piece_end(piece, end);
            const Bead *theirs = piece_end(other, other_end);
            if (own->node == theirs->node && pieces_joint(pieces, own->node))
                least = lesser(least, vec2_distance(point, own->position));
        }
    return least;
}

static Vec2 push_from(const Spreading *spreading, const Piece *piece, Vec2 point, Vec2 direction, Stretch stretch) {
    const Piece *other = &spreading->pieces->pieces.items[stretch.piece];
    if (other == piece || other->meaning.road.level != piece->meaning.road.level)
        return (Vec2){0, 0};
    Vec2 start = other->beads.items[stretch.bead - 1].position;
    Vec2 end = other->beads.items[stretch.bead].position;
    Vec2 nearest = vec2_lerp(start, end, segment_nearest_share(start, end, point));
    Vec2 apart = vec2_subtract(point, nearest);
    double across = vec2_cross(direction, apart);
    bool side_by_side = fabs(vec2_dot(direction, vec2_unit(vec2_subtract(end, start)))) > PARALLEL &&
                        fabs(vec2_dot(direction, apart)) < fabs(across);
    if (!side_by_side)
        return (Vec2){0, 0};
    double opened = FORK_OPENING * (distance_from_fork(spreading->pieces, piece, other, point) - FORK_REACH);
    double overlap = lesser(half_width(piece) + half_width(other) + CLEARANCE, opened) - fabs(across);
    return vec2_scale(vec2_left(direction), copysign(greater(overlap, 0), across));
}

/* The strongest push from each side, together. */
static Vec2 push_at(Spreading *spreading, const Piece *piece, Vec2 point, Vec2 direction) {
    array_clear(&spreading->near);
    grid_collect(&spreading->grid, box_around(point, half_width(piece) + CLEARANCE), &spreading->near);
    double leftward = 0;
    double rightward = 0;
    array_each(index, &spreading->near) {
        double push =
            vec2_cross(direction, push_from(spreading, piece, point, direction, spreading->stretches.items[*index]));
        leftward = greater(leftward, push);
        rightward = lesser(rightward, push);
    }
    return vec2_scale(vec2_left(direction), PUSH_SHARE * lesser(fabs(leftward + rightward), FURTHEST_PUSH / 2) *
                                                (leftward + rightward < 0 ? -1 : 1));
}

static Vec2 direction_at(const Piece *piece, int index) {
    const Bead *before = &piece->beads.items[index > 0 ? index - 1 : 0];
    const Bead *after = &piece->beads.items[index + 1 < piece->beads.count ? index + 1 : index];
    return vec2_unit(vec2_subtract(after->position, before->position));
}

typedef struct {
    int piece, bead;
    Vec2 position;
} Insertion;

/* A long straight stretch gets more points where something overlaps it, for only points can be pushed. */
static void subdivide(Spreading *spreading) {
    ARRAY(Insertion) insertions = {0};
    array_each(stretch, &spreading->stretches) {
        const Piece *piece = &spreading->pieces->pieces.items[stretch->piece];
        Vec2 start = piece->beads.items[stretch->bead - 1].position;
        Vec2 end = piece->beads.items[stretch->bead].position;
        int parts = 1 + (int)(vec2_distance(start, end) / LONGEST_STRIDE);
        for (int part = 1; part < parts; part++) {
            Vec2 point = vec2_lerp(start, end, (double)part / parts);
            if (vec2_length(push_at(spreading, piece, point, vec2_unit(vec2_subtract(end, start)))) > 0)
                array_push(&insertions, (Insertion){stretch->piece, stretch->bead, point});
        }
    }
    for (int i = insertions.count - 1; i >= 0; i--) {
        Insertion insertion = insertions.items[i];
        Piece *piece = &spreading->pieces->pieces.items[insertion.piece];
        Bead bead = piece->beads.items[insertion.bead];
        array_insert(&piece->beads, insertion.bead, (Bead){insertion.position, OSM_MISSING, bead.way, bead.reversed});
    }
    array_free(&insertions);
}

static void move_joint(const Pieces *pieces, const Joint *joint, Vec2 position) {
    array_each(end, &joint->ends)
        piece_end(&pieces->pieces.items[*end / 2], *end % 2)->position = position;
}

/* Returns whether anything moved. */
static bool push_piece(Spreading *spreading, Piece *piece) {
    bool moved = false;
    for (int i = 0; i < piece->beads.count; i++) {
        Bead *bead = &piece->beads.items[i];
        Vec2 push = push_at(spreading, piece, bead->position, direction_at(piece, i));
        if (vec2_length(push) == 0)
            continue;
        const Joint *joint = pieces_joint(spreading->pieces, bead->node);
        bool shared = joint && joint->ends.count > 1;
        bead->position = vec2_advance(bead->position, push, shared ? 0.5 : 1);
        if (shared)
            move_joint(spreading->pieces, joint, bead->position);
        moved = true;
    }
    return moved;
}

static int count_streets(const Spreading *spreading, const GridCell *cell) {
    int streets = 0;
    int last = -1;
    array_each(entry, cell) {
        streets += spreading->stretches.items[entry->item].piece != last;
        last = spreading->stretches.items[entry->item].piece;
    }
    return streets;
}

static bool refuse_crowd(const Spreading *spreading, const GridCell *cell, int limit, const char *things,
                         Error *error) {
    const Piece *piece = &spreading->pieces->pieces.items[spreading->stretches.items[array_last(cell).item].piece];
    return error_set(error, "more than the limit of %d %s lie in one place, on or beside way %lld", limit, things,
                     (long long)piece->meaning.road.source_id);
}

/* Each street is checked against each other that is near it, both here and when the map is derived. */
static bool check_crowding(const Spreading *spreading, Error *error) {
    for (const Grid *grid = &spreading->grid; grid; grid = grid->coarser)
        array_each(cell, &grid->cells) {
            if (count_streets(spreading, cell) > OSM_MOST_STREETS_IN_CELL)
                return refuse_crowd(spreading, cell, OSM_MOST_STREETS_IN_CELL, "streets", error);
            if (cell->count > OSM_MOST_STRETCHES_IN_CELL)
                return refuse_crowd(spreading, cell, OSM_MOST_STRETCHES_IN_CELL, "points of streets", error);
        }
    return true;
}

static void push_all(Spreading *spreading) {
    Pieces *pieces = spreading->pieces;
    subdivide(spreading);
    index_stretches(spreading);
    IntArray crowded = {0};
    for (int i = 0; i < pieces->pieces.count; i++)
        if (piece_is_driven(&pieces->pieces.items[i]) && push_piece(spreading, &pieces->pieces.items[i]))
            array_push(&crowded, i);
    for (int pass = 1; pass < PASSES; pass++)
        array_each(index, &crowded)
            push_piece(spreading, &pieces->pieces.items[*index]);
    array_free(&crowded);
}

bool pieces_spread(Pieces *pieces, Error *error) {
    Spreading spreading = {.pieces = pieces, .grid = {.cell_size = CELL_SIZE}};
    index_stretches(&spreading);
    bool fits = check_crowding(&spreading, error);
    if (fits)
        push_all(&spreading);
    array_free(&spreading.stretches);
    array_free(&spreading.near);
    grid_free(&spreading.grid);
    return fits;
}
