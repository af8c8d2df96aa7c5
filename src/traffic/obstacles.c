#include "traffic/obstacles.h"
#include "traffic/outlook.h"

#define NOTICE 6.0        /* m from a track within which an obstacle may matter to those on it */
#define SIDE_STEP 1.2     /* m between the points of an obstacle's outline that are measured */
#define BEND_BEFORE 8.0   /* m before an obstacle in which a bend still swings a nose towards it */
#define STILL_SPEED 0.2   /* m/s */
#define FORESIGHT 1.5     /* s of its sideways or oncoming motion that an obstacle is allowed for */
#define SETTLING_TIME 3.0 /* s that drivers wait to see whether it will move again */
#define NEVER 1e12        /* s */

static void include_point(Blockage *blockage, const Path *path, Vec2 point) {
    double distance = path_nearest(path, point, 0, path->length);
    Pose pose = path_pose(path, distance, 0);
    Vec2 relative = vec2_subtract(point, pose.position);
    double offset = vec2_cross(pose.direction, relative);
    distance += vec2_dot(pose.direction, relative);
    blockage->from = lesser(blockage->from, distance);
    blockage->to = greater(blockage->to, distance);
    blockage->band = (Band){lesser(blockage->band.low, offset), greater(blockage->band.high, offset)};
}

static Blockage measure(const Path *path, const Obstacle *obstacle) {
    const Slab *slab = &obstacle->slab;
    Blockage blockage = {.from = INFINITY, .to = -INFINITY, .band = {INFINITY, -INFINITY}};
    int steps = 1 + (int)(2 * slab->half_length / SIDE_STEP);
    for (int step = 0; step <= steps; step++) {
        Pose middle = {vec2_advance(slab->centre, slab->direction, slab->half_length * (2.0 * step / steps - 1)),
                       slab->direction};
        include_point(&blockage, path, pose_beside(middle, slab->half_width).position);
        include_point(&blockage, path, pose_beside(middle, -slab->half_width).position);
    }
    Vec2 direction = path_pose(path, clamp((blockage.from + blockage.to) / 2, 0, path->length), 0).direction;
    double along = vec2_dot(direction, obstacle->velocity);
    double drift = FORESIGHT * vec2_cross(direction, obstacle->velocity);
    path_bends(path, blockage.from - BEND_BEFORE, blockage.to, blockage.bend);
    blockage.speed = greater(along, 0);
    blockage.from += FORESIGHT * lesser(along, 0);
    blockage.band = (Band){blockage.band.low + lesser(drift, 0), blockage.band.high + greater(drift, 0)};
    return blockage;
}

bool obstacle_measure(const Track *track, const Obstacle *obstacle, Blockage *blockage) {
    if (track->levels[START] != obstacle->level && track->levels[END] != obstacle->level)
        return false;
    *blockage = measure(&track->path, obstacle);
    return blockage->to >= 0 && blockage->from <= track->path.length && blockage->band.low <= NOTICE &&
           blockage->band.high >= -NOTICE;
}

void obstacle_find_tracks(const Map *map, const Obstacle *obstacle, IntArray *near) {
    double reach = NOTICE + FORESIGHT * vec2_length(obstacle->velocity);
    grid_collect(&map->track_grid, box_grow(slab_bounds(&obstacle->slab), reach), near);
    grid_distinct(near);
}

static void note_on(Traffic *traffic, Obstruction *obstruction, const Track *track, Blockage blockage) {
    BlockageArray *blockages = &extras_to_change(track_state(traffic, track))->blockages;
    int slot = blockages->count;
    while (slot > 0 && blockages->items[slot - 1].from > blockage.from)
        slot--;
    array_insert(blockages, slot, blockage);
    outlooks_note_track(traffic, track);
    array_push(&obstruction->tracks, track->id);
}

static void note(Traffic *traffic, Entity entity, Obstruction *obstruction) {
    IntArray near = {0};
    array_each(part, &obstruction->parts) {
        array_clear(&near);
        obstacle_find_tracks(traffic->map, part, &near);
        array_each(id, &near) {
            const Track *track = traffic->map->tracks.items[*id];
            Blockage blockage;
            if (!obstacle_measure(track, part, &blockage))
                continue;
            blockage.entity = entity;
            blockage.passable_from = part->is_lasting ? -INFINITY : obstruction->still_since + SETTLING_TIME;
            if (part->is_claim)
                blockage.passable_from = NEVER;
            blockage.passable_from = part->is_barrier ? NEVER_PASSABLE : blockage.passable_from;
            note_on(traffic, obstruction, track, blockage);
        }
    }
    array_free(&near);
}

static void forget(Traffic *traffic, Entity entity, Obstruction *obstruction) {
    array_each(id, &obstruction->tracks) {
        BlockageArray *blockages = &extras_to_change(&traffic->tracks.items[*id])->blockages;
        for (int i = blockages->count - 1; i >= 0; i--)
            if (entity_equal(blockages->items[i].entity, entity))
                array_remove(blockages, i);
    }
    array_clear(&obstruction->tracks);
}

void obstacles_set(Traffic *traffic, Entity entity, const Obstacle *parts, int count) {
    traffic_meet_map(traffic);
    if (!ecs_has(traffic->obstructions, entity))
        ecs_add(traffic->ecs, entity, traffic->obstructions, &(Obstruction){.still_since = INFINITY});
    Obstruction *obstruction = ecs_get(traffic->obstructions, entity);
    forget(traffic, entity, obstruction);
    array_clear(&obstruction->parts);
    bool moves = false;
    for (int i = 0; i < count; i++) {
        array_push(&obstruction->parts, parts[i]);
        moves = moves || vec2_length(parts[i].velocity) > STILL_SPEED;
    }
    obstruction->still_since = moves ? INFINITY : lesser(obstruction->still_since, traffic_time(traffic));
    note(traffic, entity, obstruction);
}

void obstacles_remove(Traffic *traffic, Entity entity) {
    Obstruction *obstruction = ecs_get(traffic->obstructions, entity);
    if (!obstruction)
        return;
    forget(traffic, entity, obstruction);
    array_clear(&obstruction->parts);
    ecs_remove(traffic->ecs, entity, traffic->obstructions);
}

void obstacles_meet_map(Traffic *traffic) {
    array_each(entity, &traffic->obstructions->members.entities) {
        Obstruction *obstruction = ecs_get(traffic->obstructions, *entity);
        forget(traffic, *entity, obstruction);
        note(traffic, *entity, obstruction);
    }
}

void obstruction_release(void *data) {
    Obstruction *obstruction = data;
    array_free(&obstruction->parts);
    array_free(&obstruction->tracks);
}
