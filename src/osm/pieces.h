/* The ways of an import, cut at junctions, gaps and the crop, then joined again wherever nothing changes.
 * Each piece becomes one road. Only the importer uses this. */
#pragma once

#include "base/table.h"
#include "osm/import.h"

/* A point of a piece. */
typedef struct {
    Vec2 position;
    int node;      /* index in the data, or OSM_MISSING where the crop cut the way */
    int way;       /* of the stretch that ends here; for the first point, of the one that starts */
    bool reversed; /* that stretch runs against its way */
} Bead;

typedef struct {
    ARRAY(Bead) beads;
    WayMeaning meaning;
    bool cut[2]; /* the way goes on, but the data or the crop does not */
    Entity road;
} Piece;

/* A node at which driven pieces end. */
typedef struct {
    IntArray ends; /* twice the piece's index, plus START or END */
    const char *rule;
    double spread; /* of the rule, where a node gave it */
    Entity node;
} Joint;

typedef struct {
    const OsmData *data;
    const ImportDef *def;
    Map *map;
    ARRAY(Piece) pieces; /* those joined into another have no beads */
    ARRAY(Joint) joints;
    Table joint_index; /* by node */
    double metres, drivable_metres;
} Pieces;

/* This and pieces_spread() fail past a limit. */
bool pieces_make(Pieces *pieces, Error *error);
void pieces_free(Pieces *pieces);
/* Moves streets that run side by side until their carriageways no longer overlap. */
bool pieces_spread(Pieces *pieces, Error *error);
/* Gives each signal and sign to its junction. */
void pieces_place_controls(Pieces *pieces);
/* Once the pieces have roads. */
void pieces_add_bans(const Pieces *pieces);

double piece_length(const Piece *piece);

static inline bool piece_is_driven(const Piece *piece) {
    return piece->beads.count > 0 && piece->meaning.road.profile->users;
}

static inline Bead *piece_end(const Piece *piece, int end) {
    return &piece->beads.items[end == START ? 0 : piece->beads.count - 1];
}

/* NULL where no driven piece ends. */
static inline Joint *pieces_joint(const Pieces *pieces, int node) {
    int index = node == OSM_MISSING ? TABLE_MISSING : table_get(&pieces->joint_index, (uint64_t)node);
    return index == TABLE_MISSING ? NULL : &pieces->joints.items[index];
}

static inline void pieces_skip(const Pieces *pieces, const char *what, const char *why) {
    pieces->def->rules.skipped(pieces->def->rules.context, what, why);
}
