/* Finding and holding bays. */
#include "parking/clearance.h"

#define DOOR_ROOM 0.6 /* m from the body */

Bay *bay_at(const Parking *parking, BayRef ref) {
    const RoadBays *own = ecs_get(parking->bays, ref.road);
    return own && ref.index >= 0 && ref.index < own->bays.count ? &own->bays.items[ref.index] : NULL;
}

Track *bay_lane(const Parking *parking, BayRef ref) {
    const Bay *bay = bay_at(parking, ref);
    const Road *road = map_road(parking->traffic->map, ref.road);
    return bay && road && bay->lane < road->lanes.count ? road->lanes.items[bay->lane] : NULL;
}

bool bay_is_free(const Parking *parking, const Bay *bay) {
    return !bay->is_closed && !ecs_has(parking->parkers, bay->holder);
}

static double box_distance(Box box, Vec2 point) {
    return vec2_distance(point, (Vec2){clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)});
}

static BayRef nearest_beyond(const Parking *parking, BayWish wish, double beyond) {
    Vec2 point = wish.point;
    double within = wish.within;
    BayRef best = {0};
    const EntityArray *roads = &parking->bays->members.entities;
    for (int slot = 0; slot < roads->count; slot++) {
        const RoadBays *own = ecs_at(parking->bays, slot);
        if (own->bays.count == 0 || box_distance(own->bounds, point) > within)
            continue;
        array_each(bay, &own->bays) {
            double distance = vec2_distance(bay->outline.centre, point);
            if (distance < within && distance > beyond && bay_is_free(parking, bay) &&
                !entity_equal(roads->items[slot], wish.shunned_road)) {
                within = distance;
                best = (BayRef){roads->items[slot], (int)(bay - own->bays.items)};
            }
        }
    }
    return best;
}

BayRef bays_nearest(Parking *parking, BayWish wish) {
    double beyond = -1;
    for (;;) {
        BayRef ref = nearest_beyond(parking, wish, beyond);
        const Bay *bay = bay_at(parking, ref);
        if (!bay || clearance_of_bay(parking, ref, wish.ignored))
            return ref;
        beyond = vec2_distance(bay->outline.centre, wish.point);
    }
}

Vec2 bay_door(const Parking *parking, BayRef ref) {
    const Bay *bay = bay_at(parking, ref);
    Slab body = body_slab(parking->design.body, bay->axle);
    if (bay->style == BAY_PARALLEL)
        return vec2_advance(body.centre, vec2_left(body.direction), bay->side * (body.half_width + DOOR_ROOM));
    return vec2_advance(body.centre, body.direction,
                        (bay_is_left_in_reverse(bay) ? 1 : -1) * (body.half_length + DOOR_ROOM));
}

void bay_hold(const Parking *parking, Parker *parker, BayRef ref) {
    Bay *former = bay_at(parking, parker->bay);
    Bay *bay = bay_at(parking, ref);
    if (former)
        former->holder = (Entity){0};
    if (bay)
        bay->holder = parker->entity;
    parker->bay = ref;
}
