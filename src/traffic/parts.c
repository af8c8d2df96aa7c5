#include "traffic/parts.h"

static double hitch_speed_share(const Trailer *trailer, Pose puller, double curvature, Pose own,
                                double *own_curvature) {
    Vec2 velocity = vec2_rotate(puller.direction, (Vec2){1, trailer->hitch * curvature});
    double share = vec2_dot(own.direction, velocity);
    *own_curvature = share > 0 ? vec2_cross(own.direction, velocity) / (trailer->drawbar * share) : 0;
    return share;
}

int vehicle_parts(const Map *map, const Vehicle *vehicle, Part parts[MOST_BODIES]) {
    Placement placement = vehicle_placement(vehicle);
    parts[0] = (Part){placement.pose, vehicle->traveller.body, vehicle_true_speed(vehicle),
                      atan(vehicle->wheelbase * placement.curvature), placement.level};
    if (!vehicle->traveller.rig)
        return 1;
    const Rig *rig = map_rig(map, vehicle->traveller.rig);
    parts[0].body = rig->unit;
    double curvature = placement.curvature;
    for (int i = 0; i < vehicle->trailers.count; i++) {
        const Trailer *trailer = &rig->trailers.items[i];
        Pose pose = vehicle->trailers.items[i];
        double share = hitch_speed_share(trailer, parts[i].pose, curvature, pose, &curvature);
        parts[i + 1] = (Part){pose, trailer->body, parts[i].speed * share, 0, placement.level};
    }
    return 1 + vehicle->trailers.count;
}

void trailers_place(const Map *map, Vehicle *vehicle) {
    const Rig *rig = vehicle->traveller.rig ? map_rig(map, vehicle->traveller.rig) : NULL;
    if (!rig || rig->trailers.count == 0)
        return;
    array_resize(&vehicle->trailers, rig->trailers.count);
    rig_lay_along(rig, &vehicle_track(vehicle)->path, vehicle_distance(vehicle), vehicle->trailers.items);
}

void trailers_drag(const Map *map, Vehicle *vehicle) {
    if (vehicle->trailers.count > 0)
        rig_drag(map_rig(map, vehicle->traveller.rig), vehicle_placement(vehicle).pose, vehicle->trailers.items);
}
