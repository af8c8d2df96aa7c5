/* The parts of byway.sketch that show a vehicle, where it is going, and what it has claimed. */
#include "api/sketch.h"
#include "api/watch.h"

#define OUTLINE_GAP 2.5     /* logical pixels between a body and its outline */
#define SWEEP_STEP 0.4      /* m */
#define LONGEST_SWEEP 200.0 /* m */
#define CHANGE_LENGTH 25.0  /* m over which a route is drawn moving to another lane */

enum { MOST_ROUTE_STEPS = 400 };

int screen_parts(lua_State *lua, const Vehicle *vehicle, Part parts[MOST_BODIES]) {
    const Screen *screen = screen_of(lua);
    int count = physics_parts(scripts_of(lua)->world->physics, vehicle->entity, parts);
    Pose shown;
    if (count == 0 || !screen->scene || !scene_locate(screen->scene, vehicle->entity, screen->share, &shown))
        return count;
    double lag = vec2_distance(shown.position, parts[0].pose.position);
    parts[0].pose = shown;
    for (int i = 1; i < count; i++)
        parts[i].pose.position = vec2_advance(parts[i].pose.position, parts[i].pose.direction, -lag);
    return count;
}

Vec2 screen_middle(lua_State *lua, const Vehicle *vehicle) {
    Part parts[MOST_BODIES] = {0};
    screen_parts(lua, vehicle, parts);
    return vec2_advance(parts->pose.position, parts->pose.direction, (parts->body.front - parts->body.back) / 2);
}

static void draw_body(Screen *screen, SketchStyle style, Body body, Pose axle, double gap) {
    double side = body.width / 2 + gap;
    const Vec2 corners[] = {
        {body.front + gap, side}, {-body.back - gap, side}, {-body.back - gap, -side}, {body.front + gap, -side}};
    array_clear(&screen->points);
    for (int i = 0; i < COUNT_OF(corners); i++)
        array_push(&screen->points, vec2_add(axle.position, vec2_rotate(corners[i], axle.direction)));
    sketch_polygon(screen, style);
}

int sketch_vehicle(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    SketchStyle style = sketch_style_read(lua, 2);
    const Vehicle *vehicle = vehicle_at(lua, 1);
    Part parts[MOST_BODIES];
    for (int i = vehicle ? screen_parts(lua, vehicle, parts) - 1 : -1; i >= 0; i--)
        draw_body(screen, style, parts[i].body, parts[i].pose, OUTLINE_GAP / screen->camera.pixels_per_metre);
    return 0;
}

/* Moves a copy that borrows the vehicle's legs, and tells whether it is still on one. A rig's own line is known only as
 * far as it has claimed; beyond that it is taken to keep to the middle of its tracks. */
static bool advance_ghost(Vehicle *ghost) {
    ghost->odometer += SWEEP_STEP;
    while (ghost->legs.count > 1 && ghost->odometer >= ghost->legs.items[1].base) {
        ghost->legs.items++;
        ghost->legs.count--;
    }
    if (ghost->odometer > ghost->reach)
        ghost->courses.count = 0;
    return ghost->odometer <= (ghost->ending ? ghost->reach : leg_end(ghost->legs.items));
}

int sketch_sweep(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    int steps = (int)(clamp(finite_argument(lua, 2), 0, LONGEST_SWEEP) / SWEEP_STEP);
    SketchStyle style = sketch_style_read(lua, 3);
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    if (!vehicle)
        return 0;
    Pose trailers[MOST_BODIES];
    for (int i = 0; i < vehicle->trailers.count; i++)
        trailers[i] = vehicle->trailers.items[i];
    Vehicle ghost = *vehicle;
    ghost.trailers.items = trailers;
    for (int step = 0; step < steps && advance_ghost(&ghost); step++) {
        Part parts[MOST_BODIES];
        trailers_drag(map_of(lua), &ghost);
        style.level = upper_level(vehicle_track(&ghost));
        for (int i = vehicle_parts(map_of(lua), &ghost, parts) - 1; i >= 0; i--)
            draw_body(screen, style, parts[i].body, parts[i].pose, 0);
    }
    return 0;
}

/* A turn to the next step's road, from this lane if it has one and else from the nearest that has. */
static const Track *onward_turn(const Map *map, const Route *route, int step, const Track *lane,
                                const Traveller *traveller) {
    const Track *sides[] = {lane, lane};
    while (sides[LEFT] || sides[RIGHT]) {
        for (int side = LEFT; side <= RIGHT; side++) {
            const Track *turn = sides[side] ? route_turn(map, route, step, sides[side], traveller) : NULL;
            if (turn)
                return turn;
            sides[side] = sides[side] ? sides[side]->beside[side] : NULL;
        }
    }
    return NULL;
}

/* From a spot on the road of that step. A route that goes round in laps is drawn only once round. */
static void follow_route(Screen *screen, SketchStyle *style, const Map *map, const Route *route, int step, Spot spot,
                         const Traveller *traveller) {
    const Track *lane = spot.lane;
    double from = spot.distance;
    const Track *first_turn = NULL;
    for (int last = step + MOST_ROUTE_STEPS; step + 1 < route->steps.count && step < last; step++) {
        const Track *turn = onward_turn(map, route, step, lane, traveller);
        if (!turn)
            break;
        const Track *entry = turn_entry(turn);
        from = entry == lane ? from : lesser(from + CHANGE_LENGTH, entry->path.length);
        sketch_follow(screen, style, entry, from, turn == first_turn ? spot.distance : entry->path.length);
        if (turn == first_turn)
            return;
        first_turn = first_turn ? first_turn : turn;
        sketch_follow(screen, style, turn, 0, turn->path.length);
        lane = turn_exit(turn);
        from = 0;
    }
    bool arrives = step + 1 == route->steps.count;
    sketch_follow(screen, style, lane, from,
                  arrives ? lesser(route->goal.distance, lane->path.length) : lane->path.length);
}

int sketch_route(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    SketchStyle style = sketch_style_read(lua, 2);
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    array_clear(&screen->points);
    for (int i = 0; vehicle && i < vehicle->legs.count; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        double from = greater(vehicle->odometer + vehicle->traveller.body.front - leg->base, 0);
        if (!leg->track->is_turn && leg->step >= 0 && from < leg->track->path.length && track_is_shown(leg->track)) {
            follow_route(screen, &style, map_of(lua), &vehicle->route, leg->step, (Spot){leg->track, from},
                         &vehicle->traveller);
            break;
        }
        sketch_follow(screen, &style, leg->track, from, leg->track->path.length);
    }
    sketch_line(screen, style);
    return 0;
}

int sketch_way(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    Spot start = {check_lane(lua, 1), finite_argument(lua, 2)};
    Spot goal = {check_lane(lua, 3), finite_argument(lua, 4)};
    int kind = kind_index(lua, luaL_checkstring(lua, 5));
    SketchStyle style = sketch_style_read(lua, 6);
    Traffic *traffic = traffic_of(lua);
    const Traveller *traveller = &traffic->kinds.items[kind].traveller;
    Spot starts[MOST_LANES_ONE_WAY];
    int count = 0;
    array_each(lane, &map_road(traffic->map, start.lane->owner)->lanes)
        if ((*lane)->forward == start.lane->forward && track_admits(*lane, traveller) && count < COUNT_OF(starts))
            starts[count++] = (Spot){*lane, clamp(start.distance, 0, (*lane)->path.length)};
    RouteQuery query = {
        .traveller = traveller, .starts = starts, .start_count = count, .goals = &goal, .goal_count = 1};
    Route route = {0};
    bool found = count > 0 && route_find(&traffic->router, traffic->map, &query, &route);
    array_clear(&screen->points);
    if (found)
        follow_route(screen, &style, map_of(lua), &route, 0, route.start, traveller);
    route_free(&route);
    sketch_line(screen, style);
    return give_boolean(lua, found);
}

/* Only claims that reach into a junction are worth a line: on a lane everybody holds the way to its end. */
static void draw_claim(Screen *screen, const Vehicle *vehicle, SketchStyle style) {
    double nose = vehicle->odometer + vehicle->traveller.body.front;
    double end = -INFINITY;
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held; leg++)
        end = leg->track->is_turn && leg->base < vehicle->reach ? leg_end(leg) : end;
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held; leg++)
        sketch_follow(screen, &style, leg->track, greater(nose - leg->base, 0), lesser(end, leg_end(leg)) - leg->base);
    sketch_line(screen, style);
}

int sketch_claims(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    SketchStyle claim = sketch_style_read(lua, 1);
    SketchStyle wait = sketch_style_read(lua, 2);
    const Traffic *traffic = traffic_of(lua);
    Box view = camera_visible(&screen->camera);
    array_clear(&screen->points);
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        if (screen->unseen || vehicle->legs.count == 0 || !box_overlaps(view, vehicle_track(vehicle)->bounds))
            continue;
        draw_claim(screen, vehicle, claim);
        const Vehicle *other = traffic_vehicle(traffic, vehicle->wait.other);
        if (!other || vehicle->wait.reason == WAIT_LEADER || vehicle->wait.reason == WAIT_NONE)
            continue;
        array_push(&screen->points, screen_middle(lua, vehicle));
        array_push(&screen->points, screen_middle(lua, other));
        sketch_line(screen, wait);
    }
    return 0;
}
