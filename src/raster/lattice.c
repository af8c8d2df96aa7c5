#include "raster/lattice.h"

#include "base/hash.h"

#define TOLERANCE 1e-3 /* cells */

enum { KNOWN_NODES = 1 << 16, PROBES = 8, BORDER_PROBES = 64, WIDEST_STEP = 1 << 20 };

typedef struct LatticeNode {
    uint64_t key; /* 0 while it is empty */
    Vec2 degrees;
} Node;

static Vec2 size_of(const Lattice *lattice) {
    return (Vec2){lattice->raster->width, lattice->raster->height};
}

static Vec2 project(const Lattice *lattice, Vec2 place) {
    Vec2 point = affine_apply(&lattice->raster->affine, place);
    return lattice->globe ? lattice->globe->to_degrees(lattice->globe->context, point) : point;
}

static double longitude_near(double longitude, double reference) {
    return longitude + 360 * round((reference - longitude) / 360);
}

/* At the edge of a map of the world, the point half way there tells east from west. */
static Vec2 project_smoothly(const Lattice *lattice, Vec2 place) {
    Vec2 degrees = project(lattice, place);
    double reference = lattice->middle.x;
    if (fabs(remainder(degrees.x - reference, 360)) > 90) {
        double half_way = project(lattice, vec2_lerp(place, vec2_scale(size_of(lattice), 0.5), 0.5)).x;
        reference = isfinite(half_way) ? longitude_near(half_way, reference) : reference;
    }
    return (Vec2){longitude_near(degrees.x, reference), degrees.y};
}

static Vec2 node_at(Lattice *lattice, int column, int row) {
    uint64_t key = ((uint64_t)row << 32 | (uint64_t)column) + 1;
    Node *node = &lattice->known[hash_scramble(key) % KNOWN_NODES];
    if (node->key != key)
        *node = (Node){key, project_smoothly(lattice, (Vec2){column, row})};
    return node->degrees;
}

static Vec2 along_row(Lattice *lattice, int column, int row) {
    int left = column & -lattice->step;
    int right = (int)lesser(left + lattice->step, lattice->raster->width);
    if (column == left)
        return node_at(lattice, left, row);
    return vec2_lerp(node_at(lattice, left, row), node_at(lattice, right, row),
                     (double)(column - left) / (right - left));
}

static Vec2 interpolate(Lattice *lattice, GridPoint point) {
    int top = point.row & -lattice->step;
    int bottom = (int)lesser(top + lattice->step, lattice->raster->height);
    Vec2 upper = along_row(lattice, point.column, top);
    if (point.row == top)
        return upper;
    return vec2_lerp(upper, along_row(lattice, point.column, bottom), (double)(point.row - top) / (bottom - top));
}

Vec2 lattice_place(Lattice *lattice, GridPoint point) {
    if (!lattice->globe)
        return project(lattice, (Vec2){point.column, point.row});
    Vec2 degrees = interpolate(lattice, point);
    return (Vec2){degrees.x, clamp(degrees.y, -90, 90)};
}

/* Probes a quarter and half of the way along the sides of a lattice cell. In its middle, errors may cancel. */
static bool is_close_near(Lattice *lattice, GridPoint probe) {
    GridPoint node = {probe.column & -lattice->step, probe.row & -lattice->step};
    int width = (int)lesser(lattice->step, lattice->raster->width - node.column);
    int height = (int)lesser(lattice->step, lattice->raster->height - node.row);
    const GridPoint offsets[] = {{width / 2, 0}, {0, height / 2}, {width / 4, height}, {width, height / 4}};
    for (int i = 0; i < COUNT_OF(offsets); i++) {
        GridPoint point = {node.column + offsets[i].column, node.row + offsets[i].row};
        Vec2 exact = project_smoothly(lattice, (Vec2){point.column, point.row});
        if (!(vec2_distance(exact, interpolate(lattice, point)) <= TOLERANCE * lattice->cell_size))
            return false;
    }
    return true;
}

static bool is_close(Lattice *lattice) {
    const Raster *raster = lattice->raster;
    for (int down = 0; down <= PROBES; down++)
        for (int across = 0; across <= PROBES; across++)
            if (!is_close_near(
                    lattice, (GridPoint){(raster->width - 1) * across / PROBES, (raster->height - 1) * down / PROBES}))
                return false;
    return true;
}

static bool border_overflows(const Lattice *lattice) {
    Vec2 size = size_of(lattice);
    const Vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}};
    for (int probe = 0; probe < 4 * BORDER_PROBES; probe++) {
        const Vec2 *side = &corners[probe / BORDER_PROBES];
        Vec2 place = vec2_lerp(side[0], side[1], (double)(probe % BORDER_PROBES) / BORDER_PROBES);
        if (!(fabs(project_smoothly(lattice, place).x) <= 180 + lattice->cell_size / 4))
            return true;
    }
    return false;
}

/* On a map of the world the pole is at an edge, even if blank cells lie beyond it. So this goes round it to see. */
static bool surrounds_pole(const Lattice *lattice, double latitude) {
    const Globe *globe = lattice->globe;
    Vec2 pole = affine_undo(&lattice->raster->affine, globe->from_degrees(globe->context, (Vec2){0, latitude}));
    if (!box_contains(box_grow((Box){{0, 0}, size_of(lattice)}, -TOLERANCE), pole))
        return false;
    double turned = 0;
    double last = 0;
    for (int probe = 0; probe <= BORDER_PROBES; probe++) {
        Vec2 degrees = project(lattice, vec2_add(pole, vec2_from_angle(2 * M_PI * probe / BORDER_PROBES)));
        if (!(fabs(degrees.y) < 90))
            return false;
        turned += probe > 0 ? remainder(degrees.x - last, 360) : 0;
        last = degrees.x;
    }
    return fabs(turned) > 180;
}

static void measure_middle(Lattice *lattice) {
    Vec2 middle = vec2_scale(size_of(lattice), 0.5);
    lattice->middle = project(lattice, middle);
    if (lattice->globe)
        lattice->middle.x = remainder(lattice->middle.x, 360);
    Vec2 across = lattice->raster->affine.across;
    Vec2 down = lattice->raster->affine.down;
    if (lattice->globe) {
        across = vec2_subtract(project_smoothly(lattice, vec2_add(middle, (Vec2){0.25, 0})), lattice->middle);
        down = vec2_subtract(project_smoothly(lattice, vec2_add(middle, (Vec2){0, 0.25})), lattice->middle);
    }
    lattice->cell_size = lesser(vec2_length(across), vec2_length(down)) * (lattice->globe ? 4 : 1);
    lattice->is_mirrored = vec2_cross(across, down) > 0;
}

bool lattice_make(Lattice *lattice, const Raster *raster, const Globe *globe, Error *error) {
    *lattice = (Lattice){.raster = raster, .globe = globe, .step = WIDEST_STEP};
    measure_middle(lattice);
    if (!globe)
        return true;
    if (surrounds_pole(lattice, 90) || surrounds_pole(lattice, -90))
        return error_set(error, "it surrounds a pole, which longitude and latitude cannot show; use --keep-crs");
    if (!(fabs(lattice->middle.y) <= 90 && lattice->cell_size > 0))
        return error_set(error, "its coordinates are not on the globe in its coordinate system");
    lattice->overflows = border_overflows(lattice);
    lattice->known = NEW_MANY(Node, KNOWN_NODES);
    while (lattice->step > 1 && !is_close(lattice))
        lattice->step /= 2;
    return true;
}

void lattice_free(Lattice *lattice) {
    free(lattice->known);
}
