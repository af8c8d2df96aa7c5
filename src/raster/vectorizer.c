/* The scan walks along the line between two rows, stopping wherever a run ends in either. Up to four runs meet there,
 * and which of them are equal says what corners there are. Every edge has its own cells on its left. */
#include "raster/vectorizer.h"

#include "raster/corners.h"

#include <limits.h>

/* Cells joined by their sides are a part, and parts joined by their corners a cluster. */
enum { PART, CLUSTER, SET_KINDS };
/* The set of all that is skipped. */
enum { NO_SET = 0 };

typedef struct {
    double value;
    int end; /* the column after its last */
    int sets[SET_KINDS];
    int left, right; /* the corners at the tops of the edges down its sides */
} Run;

typedef struct {
    int parent;
    int heir;    /* its number in the next row, once it is known to reach this one */
    int cluster; /* of a part */
    double value;
    CornerList corners; /* for a cluster, those of its finished parts */
} Set;

typedef ARRAY(Run) RunArray;
typedef ARRAY(Set) SetArray;

struct Vectorizer {
    VectorizerDef def;
    int row;
    RunArray above, below;
    SetArray sets[SET_KINDS], heirs;
    Corners corners;
    /* The western corners of the edges that lie along the line so far: under the upper row, and over the lower. */
    int under, over;
};

typedef struct {
    Run *north_west, *north_east, *south_west, *south_east;
    GridPoint point;
} Meeting;

static int root_of(const SetArray *sets, int set) {
    Set *all = sets->items;
    while (all[set].parent != set) {
        all[set].parent = all[all[set].parent].parent;
        set = all[set].parent;
    }
    return set;
}

static void unite(Vectorizer *vectorizer, int kind, const Run *upper, const Run *lower) {
    SetArray *sets = &vectorizer->sets[kind];
    int kept = root_of(sets, upper->sets[kind]);
    int lost = root_of(sets, lower->sets[kind]);
    if (kept == lost)
        return;
    sets->items[lost].parent = kept;
    sets->items[kept].corners =
        corners_join(&vectorizer->corners, sets->items[kept].corners, sets->items[lost].corners);
}

static void begin_sets(Vectorizer *vectorizer, Run *run) {
    if (run->value == CELL_SKIPPED)
        return;
    for (int kind = 0; kind < SET_KINDS; kind++)
        run->sets[kind] = vectorizer->sets[kind].count;
    for (int kind = 0; kind < SET_KINDS; kind++)
        array_push(&vectorizer->sets[kind],
                   (Set){.parent = run->sets[kind], .cluster = run->sets[CLUSTER], .value = run->value});
}

static int add_corner(Vectorizer *vectorizer, const Run *run, GridPoint point, int next) {
    if (run->sets[PART] == NO_SET)
        return NO_CORNER;
    SetArray *parts = &vectorizer->sets[PART];
    int corner = corners_add(&vectorizer->corners, &parts->items[root_of(parts, run->sets[PART])].corners, point);
    vectorizer->corners.all.items[corner].next = next;
    return corner;
}

static void lead(Vectorizer *vectorizer, int from, int to) {
    vectorizer->corners.all.items[from].next = to;
}

/* The upper run goes on, so only the lower row has a break. */
static void meet_below(Vectorizer *vectorizer, const Meeting *at) {
    double upper = at->north_west->value;
    if (upper == at->south_west->value)
        vectorizer->under = at->south_west->right = add_corner(vectorizer, at->south_west, at->point, NO_CORNER);
    else
        at->south_west->right = add_corner(vectorizer, at->south_west, at->point, vectorizer->over);
    at->south_east->left = add_corner(vectorizer, at->south_east, at->point, NO_CORNER);
    if (upper == at->south_east->value)
        lead(vectorizer, vectorizer->under, at->south_east->left);
    else
        vectorizer->over = at->south_east->left;
}

static void meet_above(Vectorizer *vectorizer, const Meeting *at) {
    double lower = at->south_west->value;
    int western = add_corner(vectorizer, at->north_west, at->point, at->north_west->right);
    if (lower == at->north_west->value)
        vectorizer->over = western;
    else
        lead(vectorizer, vectorizer->under, western);
    int eastern = add_corner(vectorizer, at->north_east, at->point, NO_CORNER);
    lead(vectorizer, at->north_east->left, eastern);
    if (lower != at->north_east->value) {
        vectorizer->under = eastern;
        return;
    }
    lead(vectorizer, eastern, vectorizer->over);
    for (int kind = 0; kind < SET_KINDS; kind++)
        unite(vectorizer, kind, at->north_east, at->south_east);
}

static void meet_diagonally(Vectorizer *vectorizer, const Run *upper, int upper_corner, const Run *lower,
                            int lower_corner) {
    if (upper->value != lower->value)
        return;
    vectorizer->corners.all.items[upper_corner].twin = lower_corner;
    vectorizer->corners.all.items[lower_corner].twin = upper_corner;
    if (vectorizer->def.diagonal)
        unite(vectorizer, CLUSTER, upper, lower);
}

static void meet_in_both(Vectorizer *vectorizer, const Meeting *at) {
    int north_west = NO_CORNER;
    if (at->north_west->value == at->south_west->value) {
        at->south_west->right = at->north_west->right;
    } else {
        north_west = add_corner(vectorizer, at->north_west, at->point, at->north_west->right);
        lead(vectorizer, vectorizer->under, north_west);
        at->south_west->right = add_corner(vectorizer, at->south_west, at->point, vectorizer->over);
    }
    if (at->north_east->value == at->south_east->value) {
        at->south_east->left = at->north_east->left;
        return;
    }
    vectorizer->under = add_corner(vectorizer, at->north_east, at->point, NO_CORNER);
    lead(vectorizer, at->north_east->left, vectorizer->under);
    vectorizer->over = at->south_east->left = add_corner(vectorizer, at->south_east, at->point, NO_CORNER);
    meet_diagonally(vectorizer, at->north_west, north_west, at->south_east, at->south_east->left);
    meet_diagonally(vectorizer, at->north_east, vectorizer->under, at->south_west, at->south_west->right);
}

static void walk_line(Vectorizer *vectorizer) {
    Run *upper = vectorizer->above.items;
    Run *lower = vectorizer->below.items;
    while (upper->end != INT_MAX || lower->end != INT_MAX) {
        int column = upper->end < lower->end ? upper->end : lower->end;
        Meeting at = {upper, upper + (upper->end == column), lower, lower + (lower->end == column),
                      .point = {column, vectorizer->row}};
        if (at.south_east != lower && at.south_east->value == at.north_east->value)
            memcpy(at.south_east->sets, at.north_east->sets, sizeof lower->sets);
        else if (at.south_east != lower)
            begin_sets(vectorizer, at.south_east);
        if (at.north_east == upper)
            meet_below(vectorizer, &at);
        else if (at.south_east == lower)
            meet_above(vectorizer, &at);
        else
            meet_in_both(vectorizer, &at);
        upper = at.north_east;
        lower = at.south_east;
    }
}

static void finish_set(Vectorizer *vectorizer, int kind, const Set *set) {
    if (kind == CLUSTER) {
        vectorizer->def.take(vectorizer->def.context, corners_trace(&vectorizer->corners, set->corners, set->value));
        return;
    }
    SetArray *clusters = &vectorizer->sets[CLUSTER];
    Set *cluster = &clusters->items[root_of(clusters, set->cluster)];
    vectorizer->corners.all.items[set->corners.first].begins_part = true;
    cluster->corners = corners_join(&vectorizer->corners, cluster->corners, set->corners);
}

/* Numbers afresh the sets that reach the lower row, and finishes the rest. */
static void hand_down(Vectorizer *vectorizer, int kind) {
    SetArray sets = vectorizer->sets[kind];
    SetArray *heirs = &vectorizer->heirs;
    array_clear(heirs);
    array_push(heirs, (Set){.parent = NO_SET});
    array_each(run, &vectorizer->below) {
        if (run->sets[kind] == NO_SET)
            continue;
        Set *set = &sets.items[root_of(&sets, run->sets[kind])];
        if (set->heir == NO_SET) {
            set->heir = heirs->count;
            array_push(heirs, (Set){.parent = set->heir, .value = set->value, .corners = set->corners});
        }
        run->sets[kind] = set->heir;
    }
    for (int set = NO_SET + 1; set < sets.count; set++)
        if (sets.items[set].parent == set && sets.items[set].heir == NO_SET)
            finish_set(vectorizer, kind, &sets.items[set]);
    vectorizer->sets[kind] = *heirs;
    *heirs = sets;
}

/* A row begins and ends with a skipped run, which stands for all that lies beyond it. */
static void find_runs(RunArray *runs, const double *cells, int width) {
    array_clear(runs);
    double value = CELL_SKIPPED;
    for (int column = 0; column < width; column++) {
        if (cells[column] == value)
            continue;
        array_push(runs, (Run){.value = value, .end = column});
        value = cells[column];
    }
    if (value != CELL_SKIPPED)
        array_push(runs, (Run){.value = value, .end = width});
    array_push(runs, (Run){.value = CELL_SKIPPED, .end = INT_MAX});
}

static void scan(Vectorizer *vectorizer, const double *cells, int width) {
    find_runs(&vectorizer->below, cells, width);
    walk_line(vectorizer);
    hand_down(vectorizer, PART);
    hand_down(vectorizer, CLUSTER);
    array_each(run, &vectorizer->below)
        vectorizer->sets[PART].items[run->sets[PART]].cluster = run->sets[CLUSTER];
    RunArray spent = vectorizer->above;
    vectorizer->above = vectorizer->below;
    vectorizer->below = spent;
    vectorizer->row++;
}

Vectorizer *vectorizer_create(const VectorizerDef *def) {
    Vectorizer *vectorizer = NEW(Vectorizer);
    vectorizer->def = *def;
    find_runs(&vectorizer->above, NULL, 0);
    for (int kind = 0; kind < SET_KINDS; kind++)
        array_push(&vectorizer->sets[kind], (Set){.parent = NO_SET});
    array_push(&vectorizer->corners.all, (Corner){.next = NO_CORNER});
    return vectorizer;
}

void vectorizer_free(Vectorizer *vectorizer) {
    array_free(&vectorizer->above);
    array_free(&vectorizer->below);
    for (int kind = 0; kind < SET_KINDS; kind++)
        array_free(&vectorizer->sets[kind]);
    array_free(&vectorizer->heirs);
    corners_free(&vectorizer->corners);
    free(vectorizer);
}

void vectorizer_add_row(Vectorizer *vectorizer, const double *cells) {
    scan(vectorizer, cells, vectorizer->def.width);
}

void vectorizer_finish(Vectorizer *vectorizer) {
    scan(vectorizer, NULL, 0);
}

int vectorizer_corners_held(const Vectorizer *vectorizer) {
    return vectorizer->corners.all.count;
}
