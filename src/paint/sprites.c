#include "paint/sprites.h"

#include "paint/looks.h"

#define APPEARING_SECONDS 0.8
#define BLINK_SECONDS 0.8
#define LIT_BRAKING 0.6 /* m/s2 */
#define TUNNEL_OPACITY 0.35

enum { FADING_STEPS = 4 };

static Placement placement_between(const Traffic *traffic, const Footprints *footprints, const Vehicle *vehicle,
                                   double share) {
    Placement now = vehicle_placement(vehicle);
    if (share >= 1 || (int)vehicle->entity.index >= footprints->latest.count)
        return now;
    const Footprint *footprint = &footprints->latest.items[vehicle->entity.index];
    if (!entity_equal(footprint->vehicle, vehicle->entity) || footprint->step != traffic->steps - 1)
        return now;
    const Placement *before = &footprint->sprite.placement;
    return (Placement){.pose = {vec2_lerp(before->pose.position, now.pose.position, share),
                                vec2_unit(vec2_lerp(before->pose.direction, now.pose.direction, share))},
                       .curvature = before->curvature + (now.curvature - before->curvature) * share,
                       .level = now.level};
}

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

static uint8_t lamps_of(const Vehicle *vehicle, double time) {
    bool braking = vehicle->acceleration < -LIT_BRAKING || vehicle->speed < STANDING_SPEED;
    unsigned lamps = braking ? 1U << LAMP_BRAKE : 0;
    int side = vehicle_indicator(vehicle);
    double own_phase = (double)(vehicle->trip.luck % UINT8_MAX) / UINT8_MAX;
    if (side >= 0 && fmod(time / BLINK_SECONDS + own_phase, 1) < 0.5)
        lamps |= 1U << (side == LEFT ? LAMP_LEFT : LAMP_RIGHT);
    return (uint8_t)lamps;
}

Sprite sprite_of(const Traffic *traffic, const Footprints *footprints, const Vehicle *vehicle, double share) {
    double time = traffic_time(traffic) - (1 - share) * STEP_SECONDS;
    Sprite sprite = {placement_between(traffic, footprints, vehicle, share), vehicle->trip.kind, vehicle->trip.luck,
                     lamps_of(vehicle, time), 1};
    sprite.placement.level = highest_level(vehicle);
    if (vehicle->trip.started > 0)
        sprite.opacity = clamp((time - vehicle->trip.started + STEP_SECONDS) / APPEARING_SECONDS, 0, 1);
    if (sprite.placement.level < 0)
        sprite.opacity *= TUNNEL_OPACITY;
    return sprite;
}

/* It coasts straight on. */
Sprite sprite_of_departed(const Traffic *traffic, const Footprint *footprint, double share) {
    double seconds = ((double)(traffic->steps - footprint->step) - (1 - share)) * STEP_SECONDS;
    Sprite sprite = footprint->sprite;
    sprite.placement.pose = pose_advance(sprite.placement.pose, footprint->speed * seconds, 0);
    sprite.opacity *= greater(1 - seconds / (FADING_STEPS * STEP_SECONDS), 0);
    return sprite;
}

void footprints_take(Footprints *footprints, const Traffic *traffic) {
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        while (footprints->latest.count <= (int)vehicle->entity.index)
            array_push(&footprints->latest, (Footprint){0});
        Footprint footprint = {vehicle->entity, traffic->steps, vehicle->speed,
                               sprite_of(traffic, footprints, vehicle, 1)};
        footprints->latest.items[vehicle->entity.index] = footprint;
    }
}

void footprints_find_departed(Footprints *footprints, const Traffic *traffic) {
    int kept = 0;
    array_each(footprint, &footprints->departed)
        if (traffic->steps - footprint->step <= FADING_STEPS)
            footprints->departed.items[kept++] = *footprint;
    footprints->departed.count = kept;
    array_each(footprint, &footprints->latest) {
        if (entity_is_none(footprint->vehicle) || traffic_vehicle(traffic, footprint->vehicle))
            continue;
        array_push(&footprints->departed, *footprint);
        footprint->vehicle = (Entity){0};
    }
}

void footprints_free(Footprints *footprints) {
    array_free(&footprints->latest);
    array_free(&footprints->departed);
}
