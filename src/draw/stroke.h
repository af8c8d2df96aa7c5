/* Wide lines and outlines. A vertex's u is its distance along the line and v its distance to the left of it.
 * Points that repeat or are not finite are skipped. A stroke overlaps itself only where it crosses itself or turns
 * more tightly than its width allows, so translucent ink stays even. */
#pragma once

#include "base/curve.h"
#include "draw/mesh.h"

typedef enum { JOIN_MITRE, JOIN_ROUND, JOIN_BEVEL } StrokeJoin;
typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } StrokeCap;

typedef struct {
    Ink ink;
    double width;
    StrokeJoin join;
    StrokeCap cap;
    double mitre_limit; /* A mitre longer than this many widths is bevelled; 0 means 4. */
    bool closed;
    double dash, gap;  /* Solid unless both are positive. */
    double dash_phase; /* How far into the pattern the line starts. */
} Stroke;

void stroke_polyline(Mesh *mesh, const Vec2 *points, int count, Stroke stroke);
void stroke_line(Mesh *mesh, Vec2 start, Vec2 end, Stroke stroke);
void stroke_quadratic(Mesh *mesh, Quadratic curve, Stroke stroke);
void stroke_cubic(Mesh *mesh, Cubic curve, Stroke stroke);
