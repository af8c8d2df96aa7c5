/* Painting the ground and importing it, with undo. */
#pragma once

#include "sim/cover.h"

typedef enum { BRUSH_WIDE, BRUSH_WU, BRUSH_BRESENHAM } BrushLine;

typedef struct {
    int layer;
    bool erases; /* takes paint off, in place of putting a layer on */
    BrushLine line;
    double width;    /* m, of a wide line */
    double softness; /* the share of that over which its edge fades */
    double strength; /* from 0 to 1 */
} Brush;

typedef struct {
    Brush brush;
    const Vec2 *points; /* one or more, within MAP_EXTENT */
    int count;
    bool continues; /* it is more of the last stroke: undone with that, and no stronger where the two overlap */
    int map_edits;
} BrushStroke;

/* Returns the tiles that it worked on, as a measure of its cost. Negative, with nothing changed, if it is too large. */
int cover_paint(Cover *cover, const BrushStroke *stroke, Error *error);
/* Takes what the land cover owns. */
void cover_replace_land(Cover *cover, const LandCover *land, int map_edits);

/* Each gives the edit, or NULL when there is none to take. */
const CoverEdit *cover_undo(Cover *cover);
const CoverEdit *cover_redo(Cover *cover);
void cover_forget_edits(Cover *cover);
