#include "physics/ground.h"

#define LEVEL_REACH 8.0     /* m from a track within which a body stays on its level */
#define TURNING_COST 4.0    /* m that a track may be further off, for each radian less that it takes to face its way */
#define OTHER_LEVEL_COST 50 /* m, likewise, for being on the same level */
#define BUILDING_CELL 50.0  /* m */
#define WALL_SAMPLE 1.0     /* m */
#define LANE_CORE 0.9       /* m each side of a track that must be free of walls */

enum { ANY_LEVEL = INT_MIN };

static Spot nearest_spot(Track *track, Vec2 point) {
    return (Spot){track, path_nearest(&track->path, point, 0, track->path.length)};
}

static Pose spot_pose(Spot spot) {
    return path_pose(&spot.lane->path, spot.distance, 0);
}

static void find_tracks(Ground *ground, const Map *map, Vec2 point, double reach) {
    grid_find(&map->track_grid, box_around(point, reach), &ground->tracks);
}

/* Of the tracks that start or end on the level. Its lane is NULL if none is within reach. */
static Spot nearest_on_level(Ground *ground, const Map *map, Vec2 point, int level, double reach) {
    Spot best = {0};
    find_tracks(ground, map, point, reach);
    array_each(id, &ground->tracks) {
        Track *track = map->tracks.items[*id];
        if (level != ANY_LEVEL && track->levels[START] != level && track->levels[END] != level)
            continue;
        Spot spot = nearest_spot(track, point);
        double distance = vec2_distance(spot_pose(spot).position, point);
        if (distance < reach) {
            reach = distance;
            best = spot;
        }
    }
    return best;
}

Spot ground_nearest(Ground *ground, const Map *map, Vec2 point) {
    return nearest_on_level(ground, map, point, ANY_LEVEL, LEVEL_REACH);
}

int ground_level(Ground *ground, const Map *map, Vec2 point, int level) {
    Spot spot = nearest_on_level(ground, map, point, level, LEVEL_REACH);
    return spot.lane ? track_level(spot.lane, spot.distance) : 0;
}

Spot ground_find_track(Ground *ground, const Map *map, Pose pose, int level, const Traveller *traveller, double reach) {
    Spot best = {0};
    double least = INFINITY;
    find_tracks(ground, map, pose.position, reach);
    array_each(id, &ground->tracks) {
        if (map->tracks.items[*id]->retired || !track_admits(map->tracks.items[*id], traveller))
            continue;
        Spot candidate = nearest_spot(map->tracks.items[*id], pose.position);
        Pose there = spot_pose(candidate);
        double cost = vec2_distance(there.position, pose.position) +
                      TURNING_COST * fabs(vec2_turn(pose.direction, there.direction)) +
                      (track_level(candidate.lane, candidate.distance) == level ? 0 : OTHER_LEVEL_COST);
        if (cost < least) {
            least = cost;
            best = candidate;
        }
    }
    return best;
}

static void file_buildings(Ground *ground, const Map *map) {
    grid_free(&ground->buildings);
    ground->buildings = (Grid){.cell_size = BUILDING_CELL};
    ground->revision = map->revision;
    array_clear(&ground->areas);
    array_clear(&ground->solid);
    for (int slot = 0; slot < ecs_count(map->areas); slot++) {
        const Area *area = ecs_at(map->areas, slot);
        array_push(&ground->areas, map->areas->members.entities.items[slot]);
        array_push(&ground->solid, -1);
        if (area->height > 0)
            grid_insert(&ground->buildings, slot, area->bounds);
    }
}

static Wall wall_of(const Vec2Array *ring, int corner) {
    return (Wall){{ring->items[corner], ring->items[(corner + 1) % ring->count]}};
}

static bool is_in_lane(Ground *ground, const Map *map, Vec2 point) {
    find_tracks(ground, map, point, LANE_CORE);
    array_each(id, &ground->tracks) {
        Track *track = map->tracks.items[*id];
        if (!track->retired && (track->levels[START] == 0 || track->levels[END] == 0) &&
            vec2_distance(spot_pose(nearest_spot(track, point)).position, point) < LANE_CORE)
            return true;
    }
    return false;
}

static bool is_driven_through(Ground *ground, const Map *map, const Vec2Array *outline) {
    for (int corner = 0; corner < outline->count; corner++) {
        Wall wall = wall_of(outline, corner);
        int samples = (int)ceil(vec2_distance(wall.ends[0], wall.ends[1]) / WALL_SAMPLE);
        for (int i = 0; i < samples; i++)
            if (is_in_lane(ground, map, vec2_lerp(wall.ends[0], wall.ends[1], (double)i / samples)))
                return true;
    }
    return false;
}

static void add_wall(WallArray *walls, Wall wall) {
    array_each(known, walls)
        if (vec2_equal(known->ends[0], wall.ends[0]) && vec2_equal(known->ends[1], wall.ends[1]))
            return;
    array_push(walls, wall);
}

static void add_ring(WallArray *walls, const Vec2Array *ring, Box box) {
    for (int corner = 0; corner < ring->count; corner++) {
        Wall wall = wall_of(ring, corner);
        if (!vec2_equal(wall.ends[0], wall.ends[1]) && box_overlaps(box, box_between(wall.ends[0], wall.ends[1])))
            add_wall(walls, wall);
    }
}

/* Areas come and go with no change of revision. */
static bool is_up_to_date(const Ground *ground, const Map *map) {
    const EntityArray *areas = &map->areas->members.entities;
    return ground->revision == map->revision && ground->areas.count == areas->count &&
           memcmp(ground->areas.items, areas->items, (size_t)areas->count * sizeof(Entity)) == 0;
}

void ground_add_walls(Ground *ground, const Map *map, Box box, WallArray *walls) {
    if (ecs_count(map->areas) == 0)
        return;
    if (!is_up_to_date(ground, map))
        file_buildings(ground, map);
    grid_find(&ground->buildings, box, &ground->found);
    array_each(slot, &ground->found) {
        const Area *area = ecs_at(map->areas, *slot);
        if (ground->solid.items[*slot] < 0)
            ground->solid.items[*slot] = is_driven_through(ground, map, &area->rings.items[0]) ? 0 : 1;
        if (ground->solid.items[*slot])
            array_each(ring, &area->rings)
                add_ring(walls, ring, box);
    }
}

void ground_free(Ground *ground) {
    grid_free(&ground->buildings);
    array_free(&ground->solid);
    array_free(&ground->areas);
    array_free(&ground->tracks);
    array_free(&ground->found);
}
