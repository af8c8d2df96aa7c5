#include "sim/wear.h"

#define BARING_MASS 5000.0 /* kg of a vehicle whose wheels bare the ground in one pass */
#define TRACK_SHARE 0.85   /* of a body's width, between the middles of its wheels */
#define NARROWEST_AXLE 1.2 /* m; a narrower body leaves one rut */
#define PAVED_MARGIN 0.3   /* m beyond a track's edge */

enum { REGROWTH_STEPS = 50 };

static void tread_tile(Cover *cover, TileKey key, const Vec2 *ends, double share) {
    Tile trodden = {.key = key};
    Canvas canvas = tile_canvas(&trodden);
    line_wu(&canvas, ends[0], ends[1]);
    Tile *tile = tiles_find(&cover->wear, key);
    for (int i = 0; i < TILE_CELLS; i++) {
        if (!trodden.cells[i] || (!tile && cover->wear.all.count >= MOST_COVER_TILES))
            continue;
        tile = tile ? tile : tiles_find_or_add(&cover->wear, key);
        tile->cells[i] =
            (uint32_t)lesser(tile->cells[i] + share * WORN_BARE * trodden.cells[i] / FULLY_COVERED, WORN_BARE);
    }
}

int wear_tread(Cover *cover, Vec2 from, Vec2 to, double share) {
    Box bounds = box_between(from, to);
    if (vec2_equal(from, to) || !box_contains(box_around((Vec2){0, 0}, MAP_EXTENT), from) ||
        !box_contains(box_around((Vec2){0, 0}, MAP_EXTENT), to))
        return 0;
    const Vec2 ends[] = {vec2_scale(from, 1 / COVER_CELL), vec2_scale(to, 1 / COVER_CELL)};
    /* Wu's line weighs as much as its longer axis is long, which would spare a diagonal path. */
    double slant = vec2_distance(from, to) / greater(fabs(to.x - from.x), fabs(to.y - from.y));
    TileKeys keys = {0};
    tiles_near_line(ends[0], ends[1], 1, MOST_COVER_TILES, &keys);
    array_each(key, &keys)
        tread_tile(cover, *key, ends, share * slant);
    cover_note_change(cover, box_grow(bounds, 2 * COVER_CELL));
    int count = keys.count;
    array_free(&keys);
    return count;
}

double wear_at(const Cover *cover, Vec2 point) {
    Vec2 cell = {floor(point.x / COVER_CELL), floor(point.y / COVER_CELL)};
    TileKey key = {tile_holding(cell.x), tile_holding(cell.y)};
    const Tile *tile = tiles_find(&cover->wear, key);
    int index = ((int)cell.y - key.row * TILE_SIDE) * TILE_SIDE + (int)cell.x - key.column * TILE_SIDE;
    return tile ? (double)tile->cells[index] / WORN_BARE : 0;
}

static void grow_back(Cover *cover) {
    uint32_t growth = (uint32_t)lesser(ceil(WORN_BARE * REGROWTH_STEPS * STEP_SECONDS / cover->regrowth), WORN_BARE);
    if (growth == 0)
        return;
    array_each(tile, &cover->wear.all) {
        for (uint32_t *cell = (*tile)->cells; cell < (*tile)->cells + TILE_CELLS; cell++)
            *cell = *cell > growth ? *cell - growth : 0;
        cover_note_change(cover, cover_tile_bounds((*tile)->key));
    }
    tiles_prune(&cover->wear);
}

static bool is_paved(World *world, Vec2 point) {
    Spot spot = ground_nearest(&world->physics->ground, world->map, point);
    return spot.lane && vec2_distance(path_pose(&spot.lane->path, spot.distance, 0).position, point) <
                            spot.lane->width / 2 + PAVED_MARGIN;
}

static void roll_wheels(World *world, const Piece *piece, bool walks) {
    Pose axle = piece_axle(piece);
    int wheels = walks || piece->body.width < NARROWEST_AXLE ? 1 : 2;
    for (int wheel = 0; wheel < wheels; wheel++) {
        Vec2 now = pose_beside(axle, (wheel - (wheels - 1) / 2.0) * TRACK_SHARE * piece->body.width).position;
        Vec2 velocity = motion_velocity_at(&piece->motion, vec2_subtract(now, piece->motion.centre));
        if (walks || !is_paved(world, now))
            wear_tread(&world->cover, vec2_advance(now, velocity, -STEP_SECONDS), now,
                       walks ? FOOTFALL_WEAR : clamp(piece->mass / BARING_MASS, FOOTFALL_WEAR, 1));
    }
}

static void tread_off_tracks(World *world) {
    const Physics *physics = world->physics;
    ecs_each(Vehicle, vehicle, world->traffic->released) {
        const Rigid *rigid = physics_rigid(physics, vehicle->entity);
        if (rigid && !rigid->resting && rigid->level == 0)
            array_each(piece, &rigid->pieces)
                roll_wheels(world, piece, physics_build(physics, vehicle->trip.kind).walks);
    }
}

static void tread_on_tracks(World *world) {
    bool any_walks = false;
    array_each(build, &world->physics->builds)
        any_walks |= build->walks;
    if (!any_walks)
        return;
    ecs_each(Vehicle, vehicle, world->traffic->vehicles) {
        Part parts[MOST_BODIES];
        if (!physics_build(world->physics, vehicle->trip.kind).walks || !vehicle_parts(world->map, vehicle, parts))
            continue;
        Pose pose = parts->pose;
        if (parts->level == 0)
            wear_tread(&world->cover, vec2_advance(pose.position, pose.direction, -parts->speed * STEP_SECONDS),
                       pose.position, FOOTFALL_WEAR);
    }
}

static void tread_across_country(World *world) {
    array_each(walker, &world->walking->walkers)
        if (walker->is_out && walker->level == 0 && walker->leg < walker->way.count &&
            walker->way.items[walker->leg].is_afield)
            wear_tread(&world->cover, walker->last_position, walker->position, FOOTFALL_WEAR);
}

void wear_step(void *context) {
    World *world = context;
    if (world->traffic->steps % REGROWTH_STEPS == 0)
        grow_back(&world->cover);
    tread_on_tracks(world);
    tread_across_country(world);
    if (!physics_is_asleep(world->physics))
        tread_off_tracks(world);
}
