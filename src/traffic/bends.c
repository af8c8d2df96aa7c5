/* The speed that bends and lower limits ahead allow. */
#include "traffic/motion.h"

static double segment_speed_squared(const Vehicle *vehicle, const Segment *segment) {
    return segment->curvature == 0 ? INFINITY : vehicle->manner.bend_acceleration / fabs(segment->curvature);
}

static void survey_bends(Vehicle *vehicle) {
    double braking = 2 * BEND_BRAKING_SHARE * vehicle->manner.braking;
    const Leg *own = &vehicle->legs.items[0];
    int first = path_segment_at(&own->track->path, vehicle_distance(vehicle));
    const Segment *current = &own->track->path.segments.items[first++];
    vehicle->bend_speed = sqrt(segment_speed_squared(vehicle, current));
    vehicle->bends_known_until = own->base + current->distance + current->length;
    vehicle->bend_allowance = INFINITY;
    double horizon = vehicle->bends_known_until + square(greater(vehicle->desired_speed, vehicle->speed)) / braking;
    array_each(leg, &vehicle->legs) {
        const Path *path = &leg->track->path;
        if (leg != own && desired_speed_on(vehicle, leg->track) < vehicle->desired_speed)
            vehicle->bend_allowance =
                lesser(vehicle->bend_allowance, square(desired_speed_on(vehicle, leg->track)) + braking * leg->base);
        for (int i = leg == own ? first : 0; i < path->segments.count; i++) {
            double start = leg->base + path->segments.items[i].distance;
            if (start > horizon)
                return;
            double allowance = segment_speed_squared(vehicle, &path->segments.items[i]) + braking * start;
            vehicle->bend_allowance = lesser(vehicle->bend_allowance, allowance);
        }
    }
}

/* A rig's line bends where its tracks do not. */
static void survey_lines(Vehicle *vehicle) {
    double braking = 2 * BEND_BRAKING_SHARE * vehicle->manner.braking;
    double horizon = vehicle->bends_known_until + square(greater(vehicle->desired_speed, vehicle->speed)) / braking;
    array_each(course, &vehicle->courses) {
        const Line *line = &course->line;
        double spacing = (line->to - line->from) / (line->knots.count - 1);
        for (int knot = 0; knot < line->knots.count - 1; knot++) {
            double start = line->from + knot * spacing;
            if (start >= lesser(line->settled, horizon))
                break;
            if (start + spacing <= vehicle->odometer)
                continue;
            double curvature =
                path_greatest_curvature(&line->path, line->knots.items[knot], line->knots.items[knot + 1]);
            double squared = curvature > 0 ? vehicle->manner.bend_acceleration / curvature : INFINITY;
            bool is_current = start <= vehicle->odometer;
            vehicle->bend_speed = lesser(vehicle->bend_speed, is_current ? sqrt(squared) : INFINITY);
            vehicle->bend_allowance =
                lesser(vehicle->bend_allowance, is_current ? INFINITY : squared + braking * start);
            vehicle->bends_known_until = lesser(vehicle->bends_known_until, is_current ? start + spacing : start);
        }
    }
}

void motion_survey_bends(Vehicle *vehicle) {
    survey_bends(vehicle);
    survey_lines(vehicle);
}
