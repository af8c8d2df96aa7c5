#include "parking/excursion.h"

#include "traffic/motion.h"

#define WALKER_SIGHT 0.9 /* m ahead */

void excursion_begin(Traffic *traffic, Vehicle *vehicle, Manoeuvre *manoeuvre, const Obstacle *claim) {
    const Arc *first = manoeuvre->arcs.items;
    manoeuvre->speed = vehicle->speed;
    vehicle->excursion = (Excursion){true, {first->start, first->curvature, claim->level}, vehicle->speed};
    vehicle->speed = 0;
    excursion_hold_place(vehicle);
    obstacles_set(traffic, vehicle->entity, claim, 1);
}

void excursion_hold_place(Vehicle *vehicle) {
    vehicle->acceleration = 0;
    vehicle->hold = vehicle->odometer;
    vehicle->wait = (Wait){.reason = WAIT_STOP};
}

static bool sees_walker(const Traffic *traffic, const Vehicle *vehicle, const Manoeuvre *manoeuvre) {
    for (int half = 1; half <= 2; half++) {
        Slab slab = body_slab(vehicle->traveller.body, manoeuvre_pose(manoeuvre, WALKER_SIGHT * half / 2));
        if (traffic_is_trodden(traffic, &slab, vehicle->excursion.placement.level))
            return true;
    }
    return false;
}

double excursion_advance(Traffic *traffic, Vehicle *vehicle, Manoeuvre *manoeuvre, bool rolls_on) {
    double distance = manoeuvre_advance(manoeuvre, rolls_on ? ROLLING_ON : 0, sees_walker(traffic, vehicle, manoeuvre));
    const Arc *arc = &manoeuvre->arcs.items[manoeuvre->current];
    Excursion *excursion = &vehicle->excursion;
    excursion->placement.pose = manoeuvre_pose(manoeuvre, 0);
    excursion->placement.curvature = arc->curvature;
    excursion->speed = manoeuvre->speed > 0 ? copysign(manoeuvre->speed, arc->length) : 0;
    if (distance > 0) {
        /* Traffic has just counted it as standing. */
        traffic->totals.distance += distance;
        vehicle->standing = 0;
        vehicle->plan_wait = 0;
        vehicle->trip.distance += distance;
        vehicle->trip.time_standing = greater(vehicle->trip.time_standing - STEP_SECONDS, 0);
    }
    return distance;
}

void excursion_drive_on(Traffic *traffic, Vehicle *vehicle, const Manoeuvre *manoeuvre, double odometer) {
    vehicle->odometer = odometer + manoeuvre->done - fabs(array_last(&manoeuvre->arcs).length);
    vehicle->speed = manoeuvre->speed;
    vehicle->excursion = (Excursion){0};
    vehicle->hold = INFINITY;
    motion_follow_odometer(traffic, vehicle);
    obstacles_remove(traffic, vehicle->entity);
}
