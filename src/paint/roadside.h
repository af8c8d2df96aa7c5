/* What lies beyond the edge of a carriageway: the kerb, the raised lanes, and on a bridge a parapet and its shadow.
 * Roads and junctions paint it alike, so it runs on unbroken from one to the next. */
#pragma once

#include "paint/painter.h"
#include "paint/ribbon.h"

#define PARAPET_WIDTH 0.35 /* m */

typedef struct {
    const Profile *profile;
    int side; /* LEFT or RIGHT, looking along its road */
} Roadside;

/* The carriageway ends at `kerb`, and the roadside lies to its left when `outwards` is 1 and its right when -1.
 * It changes from one end's width to the other's. */
typedef struct {
    const Spine *spine;
    Edge kerb;
    double outwards;
    Roadside ends[2];
    int level;
} RoadsideRun;

/* Below ground it is only the dashed wall of the tunnel. */
void paint_roadside(const Painter *painter, const RoadsideRun *run);
/* A carriageway between two edges, with one profile's surface and both its sides. */
void paint_carriageway(const Painter *painter, const Spine *spine, Edge left, Edge right, const Profile *profile,
                       int level);
/* Where a carriageway goes, and in what: below ground it is the tunnel's. */
Mesh *carriageway_mesh(const Painter *painter, const Profile *profile, int level);
Ink carriageway_ink(const Painter *painter, const Profile *profile, int level);
