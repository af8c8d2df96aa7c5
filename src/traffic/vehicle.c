#include "traffic/vehicle.h"

#define INDICATING_DISTANCE 30.0 /* m before a turn */
#define INDICATED_ANGLE 0.7      /* rad */
#define INDICATED_SHIFT 1.3      /* m sideways */
#define INDICATED_SHARE 0.85     /* of such a move */
#define LINE_SETBACK 2.0         /* m from a nose to a closed turn */
#define SLOWEST_GUESS 1.0        /* m/s */

static double curvature_at(const Path *path, double distance) {
    return path->segments.items[path_segment_at(path, distance)].curvature;
}

static const Line *line_at(const Vehicle *vehicle, double odometer) {
    const Course *course = vehicle->courses.items;
    while (course < &array_last(&vehicle->courses) && course->line.to < lesser(odometer, vehicle->reach))
        course++;
    return &course->line;
}

Placement placement_aside(Placement placement, Sideways sideways) {
    double curvature = placement.curvature;
    Vec2 travel = {1 - curvature * sideways.offset, sideways.slope};
    double turning = travel.x * (curvature * travel.x + sideways.bend) + 2 * curvature * square(travel.y);
    placement.pose = pose_beside(placement.pose, sideways.offset);
    placement.pose.direction = vec2_rotate(placement.pose.direction, vec2_unit(travel));
    placement.curvature = turning / (vec2_dot(travel, travel) * vec2_length(travel));
    return placement;
}

static Placement placement_on(const Vehicle *vehicle, const Leg *leg, const Shift *shift, double odometer) {
    const Line *line = vehicle->courses.count > 0 ? line_at(vehicle, odometer) : NULL;
    const Path *path = line ? &line->path : &leg->track->path;
    double distance = line ? line_distance(line, odometer) : odometer - leg->base;
    Placement placement = {path_pose(path, distance, 0), curvature_at(path, distance),
                           track_level(leg->track, odometer - leg->base)};
    return shift_is_centred(shift) ? placement : placement_aside(placement, shift_at(shift, odometer));
}

Placement vehicle_placement(const Vehicle *vehicle) {
    if (vehicle->excursion.is_on)
        return vehicle->excursion.placement;
    return placement_on(vehicle, vehicle->legs.items, &vehicle->shift, vehicle->odometer);
}

Placement vehicle_placement_at(const Vehicle *vehicle, double odometer) {
    if (vehicle->excursion.is_on && odometer <= vehicle->odometer)
        return vehicle->excursion.placement;
    const Leg *leg = vehicle->legs.items;
    while (leg < &array_last(&vehicle->legs) && leg[1].base <= odometer)
        leg++;
    bool is_on_way_back = vehicle_is_passing(vehicle) && odometer > vehicle->pass.back.start;
    return placement_on(vehicle, leg, is_on_way_back ? &vehicle->pass.back : &vehicle->shift, odometer);
}

double vehicle_stretch(const Vehicle *vehicle, double odometer) {
    double stretch = vehicle->courses.count > 0 ? line_stretch(line_at(vehicle, odometer), odometer) : 1;
    if (shift_is_centred(&vehicle->shift))
        return stretch;
    const Leg *leg = vehicle->legs.items;
    while (leg < vehicle->legs.items + vehicle->held - 1 && leg[1].base <= odometer)
        leg++;
    Sideways sideways = shift_at(&vehicle->shift, odometer);
    double curvature = curvature_at(&leg->track->path, odometer - leg->base);
    return stretch * vec2_length((Vec2){1 - curvature * sideways.offset, sideways.slope});
}

Band vehicle_band(const Vehicle *vehicle, const Track *track, double from, double to) {
    return body_band(vehicle->traveller.body, shift_offsets(&vehicle->shift, from, to), track->bend);
}

Band vehicle_claimed_band(const Map *map, const Vehicle *vehicle, const Leg *leg) {
    Band band = vehicle_band(vehicle, leg->track, greater(leg->base, vehicle->odometer), leg_end(leg));
    if (vehicle_is_passing(vehicle) && vehicle->pass.stage != PASS_BACK && leg == vehicle->legs.items)
        band = band_hull(band, vehicle->pass.band);
    bool is_long = vehicle->traveller.rig && rig_is_long(map_rig(map, vehicle->traveller.rig));
    return is_long ? band_hull(band, band_around(0, leg->track->width)) : band;
}

int vehicle_indicator(const Vehicle *vehicle) {
    const Shift *shift = &vehicle->shift;
    bool is_moving_over = vehicle->odometer > shift->start - INDICATING_DISTANCE / 3 &&
                          vehicle->odometer < shift->start + INDICATED_SHARE * shift->length;
    if (is_moving_over && fabs(shift->to - shift->from) > INDICATED_SHIFT)
        return shift->to > shift->from ? LEFT : RIGHT;
    if (vehicle->pass.stage == PASS_WANTED)
        return vehicle->pass.back.from > vehicle->pass.back.to ? LEFT : RIGHT;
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
        if (!leg->is_later_line || track_aspect(leg->track, vehicle->traveller.users) == ASPECT_OPEN)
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
    array_each(course, &vehicle->courses)
        course_free(course);
    array_free(&vehicle->courses);
    array_free(&vehicle->visits);
    array_free(&vehicle->stops);
    route_free(&vehicle->route);
}
