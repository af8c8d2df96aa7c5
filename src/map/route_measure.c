#include "map/route_measure.h"

RouteMeasure route_measure(const Map *map, const Route *route, const Traveller *traveller) {
    RouteMeasure measure = {0};
    Vec2 last_end = {0};
    for (int i = 0; i < route->steps.count; i++) {
        const Track *lane = route_lane(map, route, i);
        bool is_last = i == route->steps.count - 1;
        double from = i == 0 ? route->start.distance : 0;
        double to = is_last ? route->goal.distance : lane->path.length;
        double junction = i == 0 ? 0 : vec2_distance(last_end, path_pose(&lane->path, 0, 0).position);
        double metres = junction + greater(to - from, 0);
        measure.metres += metres;
        measure.seconds += metres / lesser(lane->speed_limit, traveller->top_speed);
        measure.seconds += is_last ? 0 : map->recent_waits.items[lane->id];
        last_end = path_pose(&lane->path, lane->path.length, 0).position;
    }
    return measure;
}
