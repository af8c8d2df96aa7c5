#include "traffic/release.h"

#include "traffic/courses.h"
#include "traffic/departure.h"
#include "traffic/itinerary.h"
#include "traffic/merging.h"

static Vehicle *move_between(Traffic *traffic, Entity entity, Component *from, Component *to) {
    Vehicle *vehicle = ecs_get(from, entity);
    ecs_add(traffic->ecs, entity, to, vehicle);
    *vehicle = (Vehicle){.entity = entity};
    ecs_remove(traffic->ecs, entity, from);
    return ecs_get(to, entity);
}

Vehicle *traffic_release(Traffic *traffic, Entity entity) {
    Vehicle *vehicle = vehicle_of(traffic, entity);
    itinerary_abandon(traffic, vehicle);
    array_clear(&vehicle->orders);
    courses_drop_from(traffic, vehicle, -INFINITY);
    vehicle->shift = shift_at_rest(0);
    vehicle->pass = (Pass){0};
    vehicle->excursion = (Excursion){0};
    vehicle->hold = INFINITY;
    vehicle->stop_line = INFINITY;
    vehicle->courtesy = (Courtesy){0};
    vehicle->wait = (Wait){0};
    vehicle->standing = 0;
    ecs_each(Vehicle, other, traffic->vehicles)
        for (int i = other->orders.count - 1; i >= 0; i--)
            if (entity_equal(other->orders.items[i].first, entity))
                array_remove(&other->orders, i);
    return move_between(traffic, entity, traffic->vehicles, traffic->released);
}

bool traffic_rejoin(Traffic *traffic, Entity entity, Spot spot, double speed) {
    Vehicle *vehicle = ecs_get(traffic->released, entity);
    Opening opening;
    vehicle->speed = speed;
    if (!track_admits(spot.lane, &vehicle->traveller) ||
        !opening_at(traffic, vehicle, spot.lane, spot.distance, &opening) ||
        !opening_is_safe(traffic, vehicle, &opening) || !opening_is_fit(traffic, vehicle, &opening))
        return false;
    vehicle = move_between(traffic, entity, traffic->released, traffic->vehicles);
    departure_stand_at(vehicle, spot, -1);
    itinerary_trim(traffic, vehicle);
    opening_take(traffic, vehicle, &opening);
    return true;
}
