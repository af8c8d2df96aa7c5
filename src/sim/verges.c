#include "sim/verges.h"

#define SCRUB_SHARE 0.6
#define FULL_ROAD_WIDTH 8.0   /* m; a narrower road has narrower verges */
#define FADING_SHARE 0.6      /* of a verge, over which it thins out */
#define OVERLAP 0.5           /* m by which it reaches under its road, so that no gap shows */
#define TOLERANCE 0.25        /* cells */
#define WIDEST_JUNCTION 100.0 /* m from its centre */

enum { COARSEST_LEVEL = 2 };

/* What lies within the verges' outer edges, and what of that is road. Both are made when first needed. */
typedef struct {
    Canvas outer, paved;
    double cells_per_metre;
    Vec2Array points;
} Sheet;

static double verge_of(const Road *road, double width) {
    return width * lesser((road->profile->left_edge + road->profile->right_edge) / FULL_ROAD_WIDTH, 1);
}

static Box road_reach(const Road *road, double width) {
    return box_grow(road->bounds, greater(road->profile->left_edge, road->profile->right_edge) + 2 * width);
}

/* A stretch of a path, moved so far to its left. */
typedef struct {
    const Path *path;
    double from, to, offset;
} Stretch;

static void draw_stretch(Sheet *sheet, Canvas *canvas, Stretch stretch, double width, double feather) {
    if (!sheet->outer.coverage) {
        sheet->outer.coverage = NEW_MANY(uint32_t, canvas->width * canvas->height);
        sheet->paved.coverage = NEW_MANY(uint32_t, canvas->width * canvas->height);
    }
    if (stretch.from >= stretch.to)
        return;
    double scale = sheet->cells_per_metre;
    array_clear(&sheet->points);
    path_flatten(stretch.path, stretch.from, stretch.to, stretch.offset, TOLERANCE / scale, &sheet->points);
    for (int i = 1; i < sheet->points.count; i++)
        line_wide(canvas, vec2_scale(sheet->points.items[i - 1], scale), vec2_scale(sheet->points.items[i], scale),
                  width * scale, greater(feather * scale, 1));
}

static void draw_paved(Sheet *sheet, Stretch stretch, double road_width) {
    draw_stretch(sheet, &sheet->paved, stretch, road_width - 2 * OVERLAP - 1 / sheet->cells_per_metre, 0);
}

static void draw_outer(Sheet *sheet, Stretch stretch, double road_width, double verge) {
    draw_stretch(sheet, &sheet->outer, stretch, road_width + 2 * verge, FADING_SHARE * verge);
}

/* Where the map ends, the verges taper off and do not go round. */
static void draw_road(Sheet *sheet, const Map *map, const Road *road, double width) {
    const Profile *profile = road->profile;
    double road_width = profile->left_edge + profile->right_edge;
    double verge = verge_of(road, width);
    Stretch stretch = {&road->centre, 0, road->centre.length, (profile->left_edge - profile->right_edge) / 2};
    draw_paved(sheet, stretch, road_width);
    stretch.from += map_node(map, road->nodes[START])->edge ? road_width / 2 + verge : 0;
    stretch.to -= map_node(map, road->nodes[END])->edge ? road_width / 2 + verge : 0;
    draw_outer(sheet, stretch, road_width, verge);
}

/* A roundabout or a turning loop reaches beyond its roads. Gives the one whose sides go round it, or NULL. */
static const Road *road_round(const Map *map, const Junction *junction) {
    bool bulges = junction->arms.count == 1 || (junction->own_layout && junction->arms.count > 0);
    const Road *road = bulges ? map_road(map, junction->arms.items[0].road) : NULL;
    return road && road->level == 0 ? road : NULL;
}

static double width_with_sides(const Road *road, const Track *turn) {
    return turn->width + 2 * (greater(road->profile->left_edge, road->profile->right_edge) - road->profile->half_width);
}

static Box turn_reach(const Road *road, const Track *turn, double width) {
    return box_grow(turn->bounds, width_with_sides(road, turn) / 2 + 2 * width);
}

static void draw_junction(Sheet *sheet, const Map *map, const Junction *junction, double width, Box bounds) {
    const Road *road = road_round(map, junction);
    if (!road)
        return;
    array_each(turn, &junction->turns) {
        if (!box_overlaps(turn_reach(road, *turn, width), bounds))
            continue;
        Stretch stretch = {&(*turn)->path, 0, (*turn)->path.length, 0};
        draw_paved(sheet, stretch, width_with_sides(road, *turn));
        draw_outer(sheet, stretch, width_with_sides(road, *turn), verge_of(road, width));
    }
}

void verges_lay(const Map *map, double width, CoverRegion region, Splat *cells) {
    if (width <= 0 || region.level > COARSEST_LEVEL)
        return;
    Canvas blank = {region.column, region.row, region.width, region.height, NULL};
    Sheet sheet = {blank, blank, .cells_per_metre = 1 / cover_cell_size(region.level)};
    Box bounds = box_grow(cover_region_bounds(region), cover_cell_size(region.level));
    ecs_each(Road, road, map->roads)
        if (road->level == 0 && road->centre.length > 0 && box_overlaps(road_reach(road, width), bounds))
            draw_road(&sheet, map, road, width);
    ecs_each(Junction, junction, map->junctions)
        if (box_overlaps(box_around(junction->centre, WIDEST_JUNCTION + 2 * width), bounds))
            draw_junction(&sheet, map, junction, width, bounds);
    for (int i = 0; sheet.outer.coverage && i < region.width * region.height; i++) {
        if (sheet.outer.coverage[i] <= sheet.paved.coverage[i])
            continue;
        double share = (double)(sheet.outer.coverage[i] - sheet.paved.coverage[i]) / FULLY_COVERED;
        int grass = splat_weight(cells[i], COVER_GRASS);
        int grown = (int)lrint(share * SCRUB_SHARE * grass);
        cells[i] += splat_of(COVER_SCRUB, grown) - splat_of(COVER_GRASS, grown);
    }
    free(sheet.outer.coverage);
    free(sheet.paved.coverage);
    array_free(&sheet.points);
}

Box verges_bounds(const Map *map, double width) {
    Box bounds = box_empty();
    ecs_each(Road, road, map->roads)
        bounds = box_union(bounds, road_reach(road, width));
    ecs_each(Junction, junction, map->junctions) {
        const Road *road = road_round(map, junction);
        for (int i = 0; road && i < junction->turns.count; i++)
            bounds = box_union(bounds, turn_reach(road, junction->turns.items[i], width));
    }
    return bounds;
}
