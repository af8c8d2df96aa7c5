/* What is painted on a carriageway: lane lines, the lines at which traffic waits, and turn arrows. */
#pragma once

#include "paint/painter.h"
#include "paint/ribbon.h"

/* False for a road so short that its lanes would look like stray paint among its junctions. */
bool road_shows_lanes(const Map *map, const Road *road);

void paint_line(const Painter *painter, int level, const Spine *spine, Edge edge, LineStyle line);
void paint_road_through(const Painter *painter, const Junction *junction, int level);
void paint_entry_marks(const Painter *painter, const Junction *junction);
void paint_turn_arrows(const Painter *painter, const Junction *junction);

/* How far along a lane the middle of its entry mark lies. A lane on which nobody can wait keeps level with its
 * neighbours, or marks its very end if it leads into a rule's own shape; otherwise this is negative. */
double entry_mark_distance(Map *map, Track *lane);

/* A lane within the carriageway shows above it, whatever its surface's layer. */
static inline Mesh *lane_mesh(const Painter *painter, int level, const Profile *profile, const Lane *lane) {
    if (lane->surface.layer > profile->surface.layer)
        return surface_mesh(painter, level, lane->surface);
    return painter_mesh(painter, level, layer_under(profile->surface) + 2);
}

/* Whether a rule has given the junction a shape of its own, and not merely chosen its turns. */
static inline bool junction_has_own_shape(const Junction *junction) {
    return junction->own_layout && junction->discs.count > 0;
}

/* Whether markings are large enough to be worth painting. */
static inline bool painter_shows_markings(const Painter *painter) {
    const double coarsest_marked_pixel = 1; /* m */
    return painter_pixel(painter) < coarsest_marked_pixel;
}
