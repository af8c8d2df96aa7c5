#include "paint/sprites.h"

#include "paint/looks.h"
#include "ways/convoys.h"

#define APPEARING_SECONDS 0.8
#define BLINK_SECONDS 0.8
#define LIT_BRAKING 0.6 /* m/s2 */
#define LIT_PEDAL 0.05
#define TUNNEL_OPACITY 0.35
#define LONGEST_GLIDE 12.0 /* m in a step; what has moved further was put there */

enum { FADING_STEPS = 4 };

static int higher_level(int level, const Track *track) {
    return (int)greater(level, greater(track->levels[START], track->levels[END]));
}

static int highest_level(const Vehicle *vehicle) {
    Body body = vehicle->traveller.body;
    int level = -DEEPEST_LEVEL;
    array_each(leg, &vehicle->legs) {
        if (leg->base > vehicle->odometer + body.front)
            break;
        level = higher_level(level, leg->track);
    }
    const Track *track = vehicle_track(vehicle);
    if (!track->is_turn && vehicle_distance(vehicle) < body.back + vehicle->last_move)
        array_each(turn, &track->previous)
            level = higher_level(level, *turn);
    return level;
}

/* A free body changes level at its middle, and its nose may be on a deck before that. */
static int highest_free_level(const Map *map, const Rigid *rigid) {
    Box bounds = box_grow(rigid_bounds(rigid), 1);
    IntArray near = {0};
    grid_collect(&map->track_grid, bounds, &near);
    int level = rigid->level;
    array_each(id, &near) {
        const Track *track = map->tracks.items[*id];
        if (track->levels[START] == rigid->level || track->levels[END] == rigid->level)
            level = higher_level(level, track);
    }
    array_free(&near);
    return level;
}

static uint8_t lamps_of(const Vehicle *vehicle, const FreeVehicle *freed, double time) {
    bool braking;
    unsigned blinking = 0;
    if (freed) {
        braking = freed->chassis.controls.brake > LIT_PEDAL;
        blinking = freed->chassis.controls.hazards ? 1U << LAMP_LEFT | 1U << LAMP_RIGHT : 0;
    } else {
        int side = vehicle_indicator(vehicle);
        braking = vehicle->acceleration < -LIT_BRAKING || vehicle->speed < STANDING_SPEED;
        blinking = side < 0 ? 0 : 1U << (side == LEFT ? LAMP_LEFT : LAMP_RIGHT);
    }
    double own_phase = (double)(vehicle->trip.luck % UINT8_MAX) / UINT8_MAX;
    return (uint8_t)((braking ? 1U << LAMP_BRAKE : 0) |
                     (fmod(time / BLINK_SECONDS + own_phase, 1) < 0.5 ? blinking : 0));
}

/* What all the entity's parts share. */
static Sprite common_sprite(const World *world, Entity entity) {
    const Vehicle *vehicle = physics_any_vehicle(world->physics, entity);
    const Rigid *rigid = physics_rigid(world->physics, entity);
    Sprite sprite = {.opacity = 1};
    sprite.placement.level = rigid ? highest_free_level(world->map, rigid) : highest_level(vehicle);
    if (vehicle) {
        double time = world_time(world);
        sprite.kind = vehicle->trip.kind;
        sprite.luck = vehicle->trip.luck;
        sprite.is_running = !ecs_has(world->physics->berths, entity);
        if (sprite.is_running)
            sprite.lamps = lamps_of(vehicle, physics_vehicle(world->physics, entity), time);
        if (vehicle->trip.started > 0)
            sprite.opacity = clamp((time - vehicle->trip.started + STEP_SECONDS) / APPEARING_SECONDS, 0, 1);
    } else if (rigid) {
        const Prop *prop = physics_prop(world->physics, entity);
        sprite.is_prop = true;
        sprite.kind = prop->kind;
        sprite.variant = prop->fallen;
        sprite.luck = rigid->id;
    }
    if (sprite.placement.level < 0)
        sprite.opacity *= TUNNEL_OPACITY;
    return sprite;
}

static const Footprint *footprint_at(const FootprintArray *footprints, Entity entity, long step) {
    const Footprint *footprint = (int)entity.index < footprints->count ? &footprints->items[entity.index] : NULL;
    return footprint && entity_equal(footprint->entity, entity) && footprint->step == step ? footprint : NULL;
}

/* NULL unless nothing can have moved it since. An edit of the map moves nobody. */
static const Footprint *present_footprint(const World *world, const Footprints *footprints, Entity entity) {
    bool is_on_tracks = traffic_vehicle(world->traffic, entity);
    return is_on_tracks ? footprint_at(&footprints->present, entity, world->traffic->steps) : NULL;
}

static void glide_from(Placement *now, const Placement *before, double share) {
    if (vec2_distance(before->pose.position, now->pose.position) > LONGEST_GLIDE)
        return;
    now->pose = (Pose){vec2_lerp(before->pose.position, now->pose.position, share),
                       vec2_unit(vec2_lerp(before->pose.direction, now->pose.direction, share))};
    now->curvature = before->curvature + (now->curvature - before->curvature) * share;
}

static int work_out_sprites(const World *world, Entity entity, Sprite sprites[MOST_BODIES]) {
    Part parts[MOST_BODIES];
    int count = physics_parts(world->physics, entity, parts);
    if (count == 0)
        return 0;
    Sprite common = common_sprite(world, entity);
    for (int i = 0; i < count; i++) {
        sprites[i] = common;
        sprites[i].variant += i;
        sprites[i].placement.pose = parts[i].pose;
        if (parts[i].steer != 0)
            sprites[i].placement.curvature = tan(parts[i].steer) / world->traffic->kinds.items[common.kind].wheelbase;
    }
    return count;
}

int sprites_of(const World *world, const Footprints *footprints, Entity entity, double share,
               Sprite sprites[MOST_BODIES]) {
    const Footprint *present = present_footprint(world, footprints, entity);
    const Footprint *before = share < 1 ? footprint_at(&footprints->latest, entity, world->traffic->steps - 1) : NULL;
    present = share == 0 && before ? before : present;
    int count = present ? present->sprites.count : work_out_sprites(world, entity, sprites);
    for (int i = 0; i < count; i++) {
        Sprite *sprite = &sprites[i];
        if (present)
            *sprite = present->sprites.items[i];
        if (before && i < before->sprites.count) {
            glide_from(&sprite->placement, &before->sprites.items[i].placement, share);
            sprite->opacity += (before->sprites.items[i].opacity - sprite->opacity) * (1 - share);
        }
        if (i > 0)
            sprite[-1].bend = vec2_turn(sprite[-1].placement.pose.direction, sprite->placement.pose.direction);
    }
    return count;
}

/* It fades in at its first halt, and out at its last. */
int sprites_of_convoy(const World *world, const Convoy *convoy, double share, Sprite sprites[MOST_BODIES]) {
    const Passage *passage = ways_passage(world->ways, convoy->passage);
    double seconds = world_time(world) - convoy->started;
    if (convoy->halt == passage->halts.count - 1)
        seconds = lesser(seconds, convoy->dwell);
    Part parts[MOST_BODIES];
    int count = convoy_parts(world->ways, convoy, share, parts);
    for (int i = 0; i < count; i++) {
        sprites[i] =
            (Sprite){{parts[i].pose, 0, parts[i].level}, .kind = passage->kind, .variant = i, .luck = convoy->id};
        sprites[i].opacity = clamp(seconds / APPEARING_SECONDS, 0, 1) * (parts[i].level < 0 ? TUNNEL_OPACITY : 1);
        if (i > 0)
            sprites[i - 1].bend = vec2_turn(parts[i - 1].pose.direction, parts[i].pose.direction);
    }
    return count;
}

/* It coasts straight on. */
int sprites_of_departed(const World *world, const Footprint *footprint, double share, Sprite sprites[MOST_BODIES]) {
    double seconds = ((double)(world->traffic->steps - footprint->step) - (1 - share)) * STEP_SECONDS;
    Vec2 direction = footprint->sprites.items[0].placement.pose.direction;
    for (int i = 0; i < footprint->sprites.count; i++) {
        sprites[i] = footprint->sprites.items[i];
        Vec2 *position = &sprites[i].placement.pose.position;
        *position = vec2_advance(*position, direction, footprint->speed * seconds);
        sprites[i].opacity *= greater(1 - seconds / (FADING_STEPS * STEP_SECONDS), 0);
    }
    return footprint->sprites.count;
}

static void take_footprint(Footprints *footprints, FootprintArray *into, const World *world, Entity entity,
                           double speed) {
    while (into->count <= (int)entity.index)
        array_push(into, (Footprint){0});
    Sprite sprites[MOST_BODIES];
    int count = sprites_of(world, footprints, entity, 1, sprites);
    Footprint *footprint = &into->items[entity.index];
    *footprint = (Footprint){entity, world->traffic->steps, speed, footprint->sprites};
    if (count > footprint->sprites.capacity) {
        footprint->sprites.items = memory_resize(footprint->sprites.items, (size_t)count, sizeof *sprites);
        footprint->sprites.capacity = count;
    }
    footprint->sprites.count = count;
    for (int i = 0; i < count; i++)
        footprint->sprites.items[i] = sprites[i];
}

void footprints_take(Footprints *footprints, const World *world) {
    ecs_each(Vehicle, vehicle, world->traffic->vehicles)
        take_footprint(footprints, &footprints->latest, world, vehicle->entity, vehicle->speed);
    ecs_each(Rigid, rigid, world->physics->rigids)
        take_footprint(footprints, &footprints->latest, world, rigid->entity, piece_speed(&rigid->pieces.items[0]));
}

void footprints_find_departed(Footprints *footprints, const World *world) {
    int kept = 0;
    array_each(footprint, &footprints->departed)
        if (world->traffic->steps - footprint->step <= FADING_STEPS)
            footprints->departed.items[kept++] = *footprint;
        else
            array_free(&footprint->sprites);
    footprints->departed.count = kept;
    array_each(footprint, &footprints->latest) {
        if (entity_is_none(footprint->entity) || ecs_alive(world->ecs, footprint->entity))
            continue;
        array_push(&footprints->departed, *footprint);
        *footprint = (Footprint){0};
    }
    ecs_each(Vehicle, vehicle, world->traffic->vehicles)
        take_footprint(footprints, &footprints->present, world, vehicle->entity, vehicle->speed);
}

void footprints_free(Footprints *footprints) {
    FootprintArray *lists[] = {&footprints->latest, &footprints->present, &footprints->departed};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        array_each(footprint, lists[i])
            array_free(&footprint->sprites);
        array_free(lists[i]);
    }
}
