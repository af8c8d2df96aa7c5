#include "traffic/vehicle.h"

#define INDICATING_DISTANCE 30.0 /* m before a turn */
#define INDICATED_ANGLE 0.7      /* rad */
#define LINE_SETBACK 2.0         /* m from a nose to a closed turn */
#define SLOWEST_GUESS 1.0        /* m/s */

/* The offset, and its first and second derivatives by distance. */
typedef struct {
    double offset, slope, bend;
} Sideways;

/* The offset falls as u^3 (4 - 3u), where u is the share of the change still to go. It settles slowly at the end, so
 * that the nose, which leads the axle, hardly swings past the new lane. */
static Sideways sideways_at(const LaneChange *change, double odometer) {
    double done = clamp((odometer - change->start) / change->length, 0, 1);
    double left = 1 - done;
    return (Sideways){.offset = change->offset * left * left * left * (1 + 3 * done),
                      .slope = -12 * change->offset * done * left * left / change->length,
                      .bend = -12 * change->offset * left * (1 - 3 * done) / square(change->length)};
}

static double curvature_at(const Path *path, double distance) {
    return path->segments.items[path_segment_at(path, distance)].curvature;
}

Placement vehicle_placement(const Vehicle *vehicle) {
    const Track *track = vehicle_track(vehicle);
    double distance = vehicle_distance(vehicle);
    Placement placement = {path_pose(&track->path, distance, 0), curvature_at(&track->path, distance),
                           track_level(track, distance)};
    if (vehicle->change.offset == 0)
        return placement;
    Sideways sideways = sideways_at(&vehicle->change, vehicle->odometer);
    double curvature = placement.curvature;
    Vec2 travel = {1 - curvature * sideways.offset, sideways.slope};
    double turning = travel.x * (curvature * travel.x + sideways.bend) + 2 * curvature * square(travel.y);
    placement.pose = pose_beside(placement.pose, sideways.offset);
    placement.pose.direction = vec2_rotate(placement.pose.direction, vec2_unit(travel));
    placement.curvature = turning / (vec2_dot(travel, travel) * vec2_length(travel));
    return placement;
}

double vehicle_stretch(const Vehicle *vehicle, double odometer) {
    if (vehicle->change.offset == 0)
        return 1;
    Sideways sideways = sideways_at(&vehicle->change, odometer);
    double curvature = curvature_at(&vehicle_track(vehicle)->path, odometer - vehicle->legs.items[0].base);
    return vec2_length((Vec2){1 - curvature * sideways.offset, sideways.slope});
}

int vehicle_indicator(const Vehicle *vehicle) {
    if (vehicle->change.old_lane)
        return vehicle->change.offset < 0 ? LEFT : RIGHT;
    array_each(leg, &vehicle->legs) {
        if (leg->base > vehicle->odometer + INDICATING_DISTANCE)
            break;
        const Track *turn = leg->track;
        if (turn->is_turn && fabs(turn->angle) > INDICATED_ANGLE && turn_entry(turn)->next.count > 1)
            return turn->angle > 0 ? LEFT : RIGHT;
    }
    return -1;
}

/* The speed that it can keep on the way there: bends hold it down, unless it is already going faster. */
static double speed_towards(const Vehicle *vehicle, double odometer) {
    double speed = vehicle->desired_speed;
    array_each(leg, &vehicle->legs)
        if (leg->track->is_turn && leg->base < odometer)
            speed = lesser(speed, sqrt(vehicle->manner.bend_acceleration * leg->track->radius));
    return greater(speed, SLOWEST_GUESS);
}

double vehicle_closed_line(const Vehicle *vehicle) {
    for (int i = 1; i < vehicle->held; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        if (!leg->is_later_line || leg->track->aspect == ASPECT_OPEN)
            continue;
        double line = leg->base - vehicle->traveller.body.front;
        if (vehicle_can_stop(vehicle, line, AMBER_BRAKING))
            return line - LINE_SETBACK;
    }
    return INFINITY;
}

double vehicle_time_to(const Vehicle *vehicle, double odometer) {
    double distance = odometer - vehicle->odometer;
    if (distance <= 0)
        return 0;
    double speed = vehicle->speed;
    double top = speed_towards(vehicle, odometer);
    if (speed >= top)
        return (distance + lesser(stopping_distance(speed - top, vehicle->manner.braking), distance / 2)) / speed;
    double acceleration = vehicle->manner.acceleration;
    double speeding_up = (square(top) - square(speed)) / (2 * acceleration);
    if (distance < speeding_up)
        return (sqrt(square(speed) + 2 * acceleration * distance) - speed) / acceleration;
    return (top - speed) / acceleration + (distance - speeding_up) / top;
}

void vehicle_release(void *data) {
    Vehicle *vehicle = data;
    array_free(&vehicle->legs);
    array_free(&vehicle->orders);
    array_free(&vehicle->trailers);
    route_free(&vehicle->route);
}
