#include "parking/site.h"

#include "base/polygon.h"
#include "map/lookup.h"
#include "traffic/obstacles.h"

#define GRID_CELL 64.0           /* m */
#define PASSING_GAP 0.13         /* m */
#define OVERHANG 1.1             /* m beyond the kerb that the line of a rig may take its body */
#define SWING_LENGTHS 2.2        /* of its front, from the end of a lane, within which it may */
#define SWINGING_BEND (1 / 60.0) /* 1/m */
#define CORNER_ANGLE 0.5         /* rad */
#define CROSSING_SINE 0.3
#define BAY_BERTH 2.0 /* m from the bays of another road */

static double reach_of(const Road *road) {
    return greater(road->profile->left_edge, road->profile->right_edge) + SITE_REACH;
}

Box site_bounds(const Road *road) {
    return box_grow(road->bounds, reach_of(road));
}

Site site_survey(Parking *parking) {
    const Map *map = parking->traffic->map;
    Site site = {parking, map, .roads.cell_size = GRID_CELL, .areas.cell_size = GRID_CELL};
    Box mapped = box_empty();
    for (int slot = 0; slot < ecs_count(map->roads); slot++) {
        const Road *road = ecs_at(map->roads, slot);
        if (road->centre.segments.count == 0)
            continue;
        double reach = reach_of(road);
        int pieces = 1 + (int)(road->centre.length / (4 * GRID_CELL));
        double piece = road->centre.length / pieces;
        for (int i = 0; i < pieces; i++)
            grid_insert(&site.roads, slot, box_grow(path_bounds(&road->centre, i * piece, (i + 1) * piece), reach));
        mapped = box_union(mapped, site_bounds(road));
    }
    for (int slot = 0; slot < ecs_count(map->areas); slot++) {
        const Area *area = ecs_at(map->areas, slot);
        if (box_overlaps(area->bounds, mapped))
            grid_insert(&site.areas, slot, box_intersection(area->bounds, mapped));
    }
    return site;
}

void site_free(Site *site) {
    grid_free(&site->roads);
    grid_free(&site->areas);
    array_free(&site->found);
}

static bool has_corner(const TrackArray *turns, Body body) {
    array_each(turn, turns)
        if (fabs((*turn)->angle) > CORNER_ANGLE && body.front <= (*turn)->longest_front)
            return true;
    return false;
}

/* Whether a long vehicle may be off the lane's middle there, on a bend, coming out of a corner or making for one. */
static bool is_in_swing(const Track *track, Body body, const Blockage *blockage) {
    double room = SWING_LENGTHS * body.front;
    if (path_greatest_curvature(&track->path, blockage->from - room, blockage->to + body.front) > SWINGING_BEND)
        return true;
    return !track->is_turn && ((blockage->from < room && has_corner(&track->previous, body)) ||
                               (blockage->to > track->path.length - room && has_corner(&track->next, body)));
}

bool site_lets_traffic_by(Site *site, const Slab *car, int level) {
    Obstacle obstacle = {.slab = *car, .level = level};
    array_clear(&site->found);
    obstacle_find_tracks(site->map, &obstacle, &site->found);
    array_each(id, &site->found) {
        const Track *track = site->map->tracks.items[*id];
        Blockage blockage;
        if (track->retired || !obstacle_measure(track, &obstacle, &blockage))
            continue;
        Body body = site->map->bodies.items[track->design];
        if (track->users & site->parking->design.users)
            body = site->parking->widest;
        Band band =
            band_hull(body_band(body, (Band){0, 0}, blockage.bend), band_around(0, track->width - 2 * PASSING_GAP));
        if (track->users & site->parking->design.users && is_in_swing(track, body, &blockage))
            band = band_hull(band, band_around(0, track->width + 2 * OVERHANG));
        if (band_gap(band, blockage.band) < PASSING_GAP)
            return false;
    }
    return true;
}

bool area_touches(const Area *area, const Slab *slab) {
    Box bounds = slab_bounds(slab);
    array_each(ring, &area->rings)
        for (int i = 0; i < ring->count; i++) {
            Vec2 from = ring->items[i];
            Vec2 to = ring->items[i + 1 < ring->count ? i + 1 : 0];
            if (!box_overlaps(bounds, box_between(from, to)))
                continue;
            Slab edge = slab_between(from, to, 0);
            if (slabs_touch(&edge, slab))
                return true;
        }
    return area_contains(area, slab->centre);
}

bool site_has_building(Site *site, const Slab *slab) {
    grid_find(&site->areas, slab_bounds(slab), &site->found);
    array_each(slot, &site->found) {
        const Area *area = ecs_at(site->map->areas, *slot);
        if (area->height > 0 && area_touches(area, slab))
            return true;
    }
    return false;
}

static bool suits_areas(Site *site, const Slab *slab, uint32_t surface) {
    if (surface && site_has_building(site, slab))
        return false;
    grid_find(&site->areas, slab_bounds(slab), &site->found);
    array_each(slot, &site->found) {
        const Area *area = ecs_at(site->map->areas, *slot);
        if (surface ? area->surface.source == surface && area_contains(area, slab->centre) : area_touches(area, slab))
            return surface != 0;
    }
    return surface == 0;
}

static bool road_touches(const Road *road, const Slab *slab) {
    Pose nearest = path_pose(&road->centre, path_nearest(&road->centre, slab->centre, 0, road->centre.length), 0);
    Vec2 away = vec2_subtract(slab->centre, nearest.position);
    double reach = slab_reach(slab, vec2_unit(away));
    const Profile *profile = road->profile;
    return vec2_length(away) - reach <
           (vec2_cross(nearest.direction, away) > 0 ? profile->left_edge : profile->right_edge);
}

bool site_is_crossed(Site *site, const Road *own, const Slab *slab, Vec2 along) {
    Slab berth = slab_grow(*slab, BAY_BERTH);
    grid_find(&site->roads, slab_bounds(slab), &site->found);
    array_each(slot, &site->found) {
        const Road *road = ecs_at(site->map->roads, *slot);
        if (road->profile->users || road->level != own->level || !road_touches(road, &berth))
            continue;
        double nearest = path_nearest(&road->centre, slab->centre, 0, road->centre.length);
        if (fabs(vec2_cross(path_pose(&road->centre, nearest, 0).direction, along)) > CROSSING_SINE)
            return true;
    }
    return false;
}

bool site_is_vacant(Site *site, const Road *own, const Slab *slab, uint32_t surface) {
    if (!suits_areas(site, slab, surface))
        return false;
    Slab berth = slab_grow(*slab, BAY_BERTH);
    grid_find(&site->roads, slab_bounds(slab), &site->found);
    array_each(slot, &site->found) {
        const Road *road = ecs_at(site->map->roads, *slot);
        if (road == own || road->level < 0)
            continue;
        if (road_touches(road, slab))
            return false;
        const RoadBays *theirs = ecs_get(site->parking->bays, site->map->roads->members.entities.items[*slot]);
        for (int i = 0; theirs && i < theirs->bays.count; i++)
            if (slabs_touch(&berth, &theirs->bays.items[i].outline))
                return false;
    }
    return true;
}
