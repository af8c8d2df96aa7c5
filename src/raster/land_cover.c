#include "raster/land_cover.h"

#define FINEST_CELL 0.25 /* m */

enum { NEAREST_CELLS = 4, PROBES = 32, EXACT_EVERY = 16, MOST_WINDOW_CELLS = 4 * MOST_LAND_CELLS };

typedef struct {
    Raster *raster;
    const LandCoverDef *def;
    /* The part of the raster that is needed, as classes, keeping every so many cells each way. */
    int left, top, columns, rows, stride;
    uint8_t *window;
} Warp;

static Vec2 carry(const Globe *from, const Globe *to, Vec2 point) {
    return from ? to->from_degrees(to->context, from->to_degrees(from->context, point)) : point;
}

static Vec2 to_world(const Warp *warp, Vec2 place) {
    return carry(warp->def->raster_globe, warp->def->world_globe, affine_apply(&warp->raster->affine, place));
}

static Vec2 to_raster(const Warp *warp, Vec2 point) {
    return affine_undo(&warp->raster->affine, carry(warp->def->world_globe, warp->def->raster_globe, point));
}

static Box overlap_of(Box one, Box other) {
    if (!box_overlaps(one, other))
        return box_empty();
    return (Box){{greater(one.low.x, other.low.x), greater(one.low.y, other.low.y)},
                 {lesser(one.high.x, other.high.x), lesser(one.high.y, other.high.y)}};
}

static Box carry_box(const Warp *warp, Box box, Vec2 (*convert)(const Warp *warp, Vec2 point)) {
    Box carried = box_empty();
    for (int down = 0; down <= PROBES && !box_is_empty(box); down++)
        for (int across = 0; across <= PROBES; across++) {
            Vec2 point = convert(warp, (Vec2){vec2_lerp(box.low, box.high, (double)across / PROBES).x,
                                              vec2_lerp(box.low, box.high, (double)down / PROBES).y});
            carried = vec2_is_finite(point) ? box_include(carried, point) : carried;
        }
    return carried;
}

static uint8_t class_of(const Warp *warp, double value) {
    const LandCoverDef *def = warp->def;
    bool single = warp->raster->is_single_precision;
    for (int i = 0; i < def->class_count && raster_has_data(warp->raster, value); i++) {
        const LandClass *class = &def->classes[i];
        if (single ? value >= (float)class->from && value <= (float)class->to
                   : value >= class->from && value <= class->to)
            return (uint8_t)(i + 1);
    }
    return 0;
}

static bool read_window(Warp *warp, Box needed, Error *error) {
    Vec2 size = {ceil(needed.high.x) - floor(needed.low.x), ceil(needed.high.y) - floor(needed.low.y)};
    warp->left = (int)needed.low.x;
    warp->top = (int)needed.low.y;
    warp->stride = (int)ceil(sqrt(size.x * size.y / MOST_WINDOW_CELLS));
    warp->columns = (int)ceil(size.x / warp->stride);
    warp->rows = (int)ceil(size.y / warp->stride);
    warp->window = NEW_MANY(uint8_t, warp->columns * warp->rows);
    double *cells = NEW_MANY(double, warp->raster->width);
    bool sound = true;
    for (int row = 0; row < warp->rows && sound; row++) {
        while (sound && warp->raster->rows_read <= warp->top + row * warp->stride)
            sound = raster_read_row(warp->raster, cells, error);
        uint8_t *classes = warp->window + row * warp->columns;
        const double *cell = cells + warp->left;
        for (int column = 0; column < warp->columns; column++) {
            int at = column * warp->stride;
            classes[column] =
                column > 0 && cell[at] == cell[at - warp->stride] ? classes[column - 1] : class_of(warp, cell[at]);
        }
    }
    free(cells);
    return sound;
}

static uint8_t class_at(const Warp *warp, Vec2 place) {
    double column = floor((place.x - warp->left) / warp->stride);
    double row = floor((place.y - warp->top) / warp->stride);
    bool is_within = column >= 0 && row >= 0 && column < warp->columns && row < warp->rows;
    return is_within ? warp->window[(int)row * warp->columns + (int)column] : 0;
}

static Vec2 place_of_cell(const Warp *warp, const LandCover *land, int column, int row) {
    return to_raster(warp, vec2_advance(land->low, (Vec2){column + 0.5, row + 0.5}, land->cell_size));
}

static void resample(const Warp *warp, LandCover *land) {
    array_resize(&land->classes, land->columns * land->rows);
    for (int row = 0; row < land->rows; row++) {
        Vec2 behind = {0};
        Vec2 ahead = place_of_cell(warp, land, 0, row);
        for (int column = 0; column < land->columns; column++) {
            if (column % EXACT_EVERY == 0) {
                behind = ahead;
                ahead = place_of_cell(warp, land, column + EXACT_EVERY, row);
            }
            land->classes.items[row * land->columns + column] =
                class_at(warp, vec2_lerp(behind, ahead, (double)(column % EXACT_EVERY) / EXACT_EVERY));
        }
    }
}

static void lay_out(const Warp *warp, LandCover *land, Box bounds, Vec2 place) {
    const double rounding = 1e-6; /* cells */
    Vec2 point = to_world(warp, place);
    double cell = lesser(vec2_distance(point, to_world(warp, vec2_add(place, (Vec2){0.5, 0}))),
                         vec2_distance(point, to_world(warp, vec2_add(place, (Vec2){0, 0.5}))));
    Vec2 size = vec2_subtract(bounds.high, bounds.low);
    land->low = bounds.low;
    land->cell_size = greater(lesser(2 * cell, lesser(size.x, size.y)), FINEST_CELL);
    while (ceil(size.x / land->cell_size) * ceil(size.y / land->cell_size) > MOST_LAND_CELLS)
        land->cell_size *= 1.1;
    land->columns = (int)greater(ceil(size.x / land->cell_size - rounding), 1);
    land->rows = (int)greater(ceil(size.y / land->cell_size - rounding), 1);
}

bool land_cover_read(LandCover *land, Raster *raster, const LandCoverDef *def, Error *error) {
    Warp warp = {.raster = raster, .def = def};
    Box needed = overlap_of(carry_box(&warp, def->area, to_raster), (Box){{0, 0}, {raster->width, raster->height}});
    Box bounds = overlap_of(carry_box(&warp, needed, to_world), def->area);
    if (!(needed.high.x > needed.low.x && needed.high.y > needed.low.y) || box_is_empty(bounds))
        return error_set(error, "it lies wholly outside the map");
    *land = (LandCover){0};
    bool sound = read_window(&warp, needed, error);
    if (sound) {
        lay_out(&warp, land, bounds, box_centre(needed));
        resample(&warp, land);
        for (int i = 0; i < def->class_count; i++)
            land->legend[i + 1] = def->classes[i].splat;
    }
    free(warp.window);
    return sound;
}

void land_cover_free(LandCover *land) {
    array_free(&land->classes);
    *land = (LandCover){0};
}

Box land_cover_bounds(const LandCover *land) {
    if (land->classes.count == 0)
        return box_empty();
    return (Box){land->low, vec2_advance(land->low, (Vec2){land->columns, land->rows}, land->cell_size)};
}

/* The class with the greatest share prevails, and one that is behind it by 1 / `sharpness` no longer shows. So borders
 * are crisp curves, and not the blur or the steps of a magnified picture. */
static Splat blend(const LandCover *land, const uint8_t *classes, double *shares, double sharpness) {
    double greatest = 0;
    for (int i = NEAREST_CELLS - 1; i >= 0; i--) {
        int first = 0;
        while (classes[first] != classes[i])
            first++;
        double own = shares[i];
        shares[i] = 0;
        shares[first] += own;
        greatest = greater(greatest, shares[first]);
    }
    double total = 0;
    for (int i = 0; i < NEAREST_CELLS; i++) {
        shares[i] = greater(shares[i] - greater(greatest - 1 / sharpness, 0), 0);
        total += shares[i];
    }
    float weights[SPLAT_LAYERS] = {0};
    for (int i = 0; i < NEAREST_CELLS; i++)
        for (int layer = 0; layer < SPLAT_LAYERS; layer++)
            weights[layer] += (float)(shares[i] / total * splat_weight(land->legend[classes[i]], layer));
    return splat_from_weights(weights);
}

Splat land_cover_at(const LandCover *land, Vec2 point, double blur) {
    if (!box_contains(land_cover_bounds(land), point))
        return 0;
    double x = clamp((point.x - land->low.x) / land->cell_size - 0.5, 0, land->columns - 1);
    double y = clamp((point.y - land->low.y) / land->cell_size - 0.5, 0, land->rows - 1);
    const uint8_t *class = &land->classes.items[(int)y * land->columns + (int)x];
    int east = x < land->columns - 1;
    int north = y < land->rows - 1 ? land->columns : 0;
    const uint8_t nearest[] = {class[0], class[east], class[north], class[north + east]};
    if (nearest[0] == nearest[1] && nearest[0] == nearest[2] && nearest[0] == nearest[3])
        return land->legend[*class];
    x -= (int)x;
    y -= (int)y;
    double shares[] = {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
    return blend(land, nearest, shares, land->cell_size / blur);
}
