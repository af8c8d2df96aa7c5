#include "raster/lines.h"

#define FURTHEST 1e9 /* cells */

/* A line that runs along x, to the right and at 45 degrees or less, on a canvas that is turned to suit. */
typedef struct {
    const Canvas *canvas;
    bool is_steep;
    Vec2 from, to;
    int64_t first, last; /* the steps along it that lie on the canvas */
} Walk;

static bool is_drawable(Vec2 from, Vec2 to) {
    return fabs(from.x) < FURTHEST && fabs(from.y) < FURTHEST && fabs(to.x) < FURTHEST && fabs(to.y) < FURTHEST;
}

static Walk walk_between(const Canvas *canvas, Vec2 from, Vec2 to) {
    Walk walk = {canvas, fabs(to.y - from.y) > fabs(to.x - from.x), .from = from, .to = to};
    if (walk.is_steep) {
        from = (Vec2){from.y, from.x};
        to = (Vec2){to.y, to.x};
    }
    walk.from = from.x <= to.x ? from : to;
    walk.to = from.x <= to.x ? to : from;
    double start = walk.is_steep ? canvas->row : canvas->column;
    double length = walk.is_steep ? canvas->height : canvas->width;
    walk.first = (int64_t)greater(floor(walk.from.x), start);
    walk.last = (int64_t)lesser(floor(walk.to.x), start + length - 1);
    return walk;
}

static void add_coverage(const Walk *walk, int64_t along, int64_t across, double share) {
    const Canvas *canvas = walk->canvas;
    int64_t column = (walk->is_steep ? across : along) - canvas->column;
    int64_t row = (walk->is_steep ? along : across) - canvas->row;
    if (column < 0 || row < 0 || column >= canvas->width || row >= canvas->height)
        return;
    uint32_t *cell = &canvas->coverage[row * canvas->width + column];
    *cell = (uint32_t)lesser(*cell + share * FULLY_COVERED + 0.5, FULLY_COVERED);
}

void line_bresenham(const Canvas *canvas, Vec2 from, Vec2 to) {
    if (!is_drawable(from, to))
        return;
    Walk walk = walk_between(canvas, (Vec2){floor(from.x), floor(from.y)}, (Vec2){floor(to.x), floor(to.y)});
    if (walk.first > walk.last)
        return;
    int64_t run = (int64_t)greater(walk.to.x - walk.from.x, 1);
    int64_t rise = (int64_t)fabs(walk.to.y - walk.from.y);
    int64_t direction = walk.to.y < walk.from.y ? -1 : 1;
    /* The error, in halves of 1 / run, as the steps before the canvas would have left it. */
    int64_t error = run + 2 * rise * (walk.first - (int64_t)walk.from.x);
    int64_t across = (int64_t)walk.from.y + direction * (error / (2 * run));
    error %= 2 * run;
    for (int64_t along = walk.first; along <= walk.last; along++) {
        add_coverage(&walk, along, across, 1);
        error += 2 * rise;
        if (error >= 2 * run) {
            error -= 2 * run;
            across += direction;
        }
    }
}

void line_wu(const Canvas *canvas, Vec2 from, Vec2 to) {
    if (!is_drawable(from, to) || vec2_equal(from, to))
        return;
    Walk walk = walk_between(canvas, from, to);
    double slope = (walk.to.y - walk.from.y) / (walk.to.x - walk.from.x);
    for (int64_t along = walk.first; along <= walk.last; along++) {
        double start = greater((double)along, walk.from.x);
        double end = lesser((double)along + 1, walk.to.x);
        double height = walk.from.y + slope * ((start + end) / 2 - walk.from.x) - 0.5;
        double lower = floor(height);
        add_coverage(&walk, along, (int64_t)lower, (end - start) * (1 - (height - lower)));
        add_coverage(&walk, along, (int64_t)lower + 1, (end - start) * (height - lower));
    }
}

Box line_reach_between(Vec2 from, Vec2 to, double reach, double low, double high) {
    if (greater(from.y, to.y) < low - reach || lesser(from.y, to.y) > high + reach)
        return box_empty();
    double rise = to.y - from.y;
    double one = vec2_lerp(from, to, rise == 0 ? 0 : clamp((low - reach - from.y) / rise, 0, 1)).x;
    double other = vec2_lerp(from, to, rise == 0 ? 1 : clamp((high + reach - from.y) / rise, 0, 1)).x;
    return (Box){{lesser(one, other) - reach, low}, {greater(one, other) + reach, high}};
}

void line_wide(const Canvas *canvas, Vec2 from, Vec2 to, double width, double feather) {
    if (!is_drawable(from, to) || !(width > 0))
        return;
    double reach = (width + feather) / 2;
    double most = lesser(width / feather, 1);
    Vec2 direction = vec2_unit(vec2_subtract(to, from));
    double length = vec2_distance(from, to);
    int first_row = (int)clamp(lesser(from.y, to.y) - reach - canvas->row, 0, canvas->height);
    int end_row = (int)clamp(greater(from.y, to.y) + reach + 1 - canvas->row, 0, canvas->height);
    for (int row = first_row; row < end_row; row++) {
        double y = canvas->row + row + 0.5;
        Box span = line_reach_between(from, to, reach, y, y);
        int end = (int)clamp(span.high.x + 1 - canvas->column, 0, canvas->width);
        for (int column = (int)clamp(span.low.x - canvas->column, 0, canvas->width); column < end; column++) {
            Vec2 offset = vec2_subtract((Vec2){canvas->column + column + 0.5, y}, from);
            double distance =
                vec2_length(vec2_advance(offset, direction, -clamp(vec2_dot(offset, direction), 0, length)));
            uint32_t given = (uint32_t)(clamp((reach - distance) / feather, 0, most) * FULLY_COVERED + 0.5);
            uint32_t *cell = &canvas->coverage[row * canvas->width + column];
            *cell = given > *cell ? given : *cell;
        }
    }
}
