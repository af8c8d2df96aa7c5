/* byway.watch: what is where, and what has lately happened there. Nothing here changes the world. */
#include "api/watch.h"

#include "base/text_file.h"

#define LONGEST_REACH 1e3 /* m */

enum { MOST_SOURCE_LINES = 12 };

Observer *observer_of(lua_State *lua) {
    Screen *screen = screen_of(lua);
    screen->observer = screen->observer ? screen->observer : observer_create();
    return screen->observer;
}

static double reach_argument(lua_State *lua, int index) {
    return clamp(finite_argument(lua, index), 0, LONGEST_REACH);
}

static int find_vehicle(lua_State *lua) {
    const double longest_vehicle = 120; /* m */
    Vec2 point = point_arguments(lua, 1);
    double least = reach_argument(lua, 3);
    Box near = box_around(point, least + longest_vehicle);
    const Vehicle *nearest = NULL;
    const Component *sorts[] = {traffic_of(lua)->vehicles, traffic_of(lua)->released};
    for (int sort = 0; sort < COUNT_OF(sorts); sort++) {
        ecs_each(Vehicle, vehicle, sorts[sort]) {
            if (vehicle->legs.count > 0 && !box_overlaps(near, vehicle_track(vehicle)->bounds))
                continue;
            Part parts[MOST_BODIES];
            for (int i = screen_parts(lua, vehicle, parts) - 1; i >= 0; i--) {
                Slab slab = body_slab(parts[i].body, parts[i].pose);
                double distance = slab_distance(&slab, point);
                nearest = distance <= least ? vehicle : nearest;
                least = lesser(least, distance);
            }
        }
    }
    return vehicle_push(lua, nearest);
}

/* The track whose middle is nearest, among those whose edge is within reach. */
static Spot nearest_spot(lua_State *lua, bool turns_too) {
    const double widest_track = 10; /* m */
    const Map *map = settled_map(lua);
    Vec2 point = point_arguments(lua, 1);
    double reach = reach_argument(lua, 3);
    Box near = box_around(point, reach + widest_track);
    Spot nearest = {0};
    double least = INFINITY;
    IntArray ids = {0};
    grid_find(&map->track_grid, near, &ids);
    array_each(id, &ids) {
        Track *track = map->tracks.items[*id];
        if (!track_is_shown(track) || (track->is_turn && !turns_too))
            continue;
        double along = path_nearest(&track->path, point, 0, track->path.length);
        double distance = vec2_distance(point, path_pose(&track->path, along, 0).position);
        if (distance < least && distance <= reach + track->width / 2) {
            nearest = (Spot){track, along};
            least = distance;
        }
    }
    array_free(&ids);
    return nearest;
}

static int lane_at(lua_State *lua) {
    Spot spot = nearest_spot(lua, false);
    if (!spot.lane)
        return 0;
    track_push(lua, spot.lane);
    lua_pushnumber(lua, spot.distance);
    return 2;
}

/* The island of a roundabout is far from any turn, and belongs to it all the same. */
static int junction_at(lua_State *lua) {
    Spot spot = nearest_spot(lua, true);
    Entity found = spot.lane && spot.lane->is_turn ? spot.lane->owner : (Entity){0};
    Vec2 point = point_arguments(lua, 1);
    ecs_each(Junction, junction, map_of(lua)->junctions)
        array_each(disc, &junction->discs)
            if (!spot.lane && vec2_distance(disc->centre, point) < disc->radius)
                found = map_node(map_of(lua), junction->nodes.items[0])->junction;
    return handle_push(lua, HANDLE_JUNCTION, found, 0);
}

static int locate(lua_State *lua) {
    const Vehicle *vehicle = vehicle_at(lua, 1);
    if (!vehicle)
        return 0;
    return give_point(lua, screen_middle(lua, vehicle));
}

static void set_if_known(lua_State *lua, const char *name, double value) {
    if (isfinite(value))
        set_number(lua, name, value);
}

static int describe_traffic(lua_State *lua) {
    const Traffic *traffic = traffic_of(lua);
    double speeds = 0;
    int standing = 0;
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        speeds += vehicle->speed;
        standing += vehicle->speed < STANDING_SPEED;
    }
    lua_newtable(lua);
    set_integer(lua, "vehicles", ecs_count(traffic->vehicles));
    set_integer(lua, "standing", standing);
    set_if_known(lua, "speed", speeds / ecs_count(traffic->vehicles));
    return 1;
}

static int describe_street(lua_State *lua) {
    StreetFigures figures = observer_street(observer_of(lua), check_lane(lua, 1));
    lua_newtable(lua);
    set_number(lua, "per_hour", figures.per_hour);
    set_if_known(lua, "delay", figures.delay);
    return 1;
}

static int describe_junction(lua_State *lua) {
    const Junction *junction = map_junction(map_of(lua), check_junction(lua, 1));
    JunctionRows *rows = &screen_of(lua)->rows;
    observer_junction(observer_of(lua), junction, rows);
    lua_createtable(lua, rows->count, 0);
    array_each(row, rows) {
        lua_createtable(lua, 0, 5);
        set_number(lua, "start", (double)row->interval * OBSERVED_INTERVAL);
        set_number(lua, "stop", (double)(row->interval + 1) * OBSERVED_INTERVAL);
        set_integer(lua, "vehicles", lroundf(row->passed));
        set_number(lua, "total_delay", row->delay);
        set_number(lua, "queue", row->queued / OBSERVED_INTERVAL);
        append_to_list(lua);
    }
    return 1;
}

static int list_changes(lua_State *lua) {
    double since = finite_argument(lua, 1);
    const Map *map = settled_map(lua);
    observer_notice_edits(observer_of(lua), traffic_of(lua));
    lua_newtable(lua);
    ecs_each(Junction, junction, map->junctions) {
        double time = observer_changed(observer_of(lua), junction);
        if (time < since)
            continue;
        lua_newtable(lua);
        set_number(lua, "time", time);
        handle_push(lua, HANDLE_NODE, junction->nodes.items[0], 0);
        lua_setfield(lua, -2, "node");
        append_to_list(lua);
    }
    return 1;
}

static int map_revision(lua_State *lua) {
    return give_integer(lua, map_of(lua)->revision);
}

static int list_on(lua_State *lua) {
    const Track *track = handle_test(lua, 1, HANDLE_TURN) ? check_turn(lua, 1) : check_lane(lua, 1);
    const Traffic *traffic = traffic_of(lua);
    lua_newtable(lua);
    for (int i = 0; track->id < traffic->tracks.count && i < track_state(traffic, track)->holders.count; i++) {
        const Vehicle *vehicle = traffic_vehicle(traffic, track_state(traffic, track)->holders.items[i].vehicle);
        if (!vehicle || vehicle_track(vehicle) != track)
            continue;
        lua_createtable(lua, 0, 3);
        set_integer(lua, "id", (lua_Integer)vehicle->trip.id);
        set_number(lua, "distance", vehicle_distance(vehicle));
        set_number(lua, "speed", vehicle->speed);
        append_to_list(lua);
    }
    return 1;
}

/* A turn that it is on, or else the first that it has not yet been granted, or else the next. */
static int next_turn(lua_State *lua) {
    const Vehicle *vehicle = bound_vehicle_at(lua, 1);
    const Track *turn = NULL;
    for (int i = 0; vehicle && i < vehicle->legs.count; i++) {
        const Track *track = vehicle->legs.items[i].track;
        turn = track->is_turn && (!turn || i == vehicle->held) ? track : turn;
    }
    if (!track_is_shown(turn))
        return 0;
    track_push(lua, turn);
    handle_push(lua, HANDLE_JUNCTION, turn->owner, 0);
    return 2;
}

static bool is_script_file(const Scripts *scripts, const char *path) {
    for (int i = 0; scripts_file(scripts, i); i++)
        if (strcmp(scripts_file(scripts, i), path) == 0)
            return true;
    return false;
}

static void read_lines(const char *path, int first, int last, char *text, size_t size) {
    TextFile file;
    if (!text_file_read(&file, path, LARGEST_SCRIPT_MIB, NULL))
        return;
    const char *start = text_file_line(&file, first);
    const char *end = text_file_line(&file, last + 1);
    if (start)
        snprintf(text, size, "%.*s", (int)((end ? end : file.text + file.size) - start), start);
    free(file.text);
}

static int find_source(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_Debug function;
    lua_pushvalue(lua, 1);
    lua_getinfo(lua, ">S", &function);
    if (function.source[0] != '@' || !is_script_file(scripts_of(lua), function.source + 1))
        return 0;
    const char *path = function.source + 1;
    char text[2 * ERROR_LENGTH] = "";
    read_lines(path, function.linedefined,
               (int)lesser(function.lastlinedefined, function.linedefined + MOST_SOURCE_LINES - 1), text, sizeof text);
    size_t root = strlen(scripts_of(lua)->def.root);
    path += strncmp(path, scripts_of(lua)->def.root, root) == 0 && path[root] == '/' ? root + 1 : 0;
    lua_pushstring(lua, path);
    lua_pushinteger(lua, function.linedefined);
    lua_pushstring(lua, text);
    return 3;
}

static const Record HISTORY_RECORD = {
    "byway.JunctionInterval", "Ten seconds of a junction and the roads that lead to it.",
    (const Field[]){{"start", AS_NUMBER, .about = "The time."},
                    {"stop", AS_NUMBER, .about = "The time."},
                    {"vehicles", AS_INTEGER, .about = "That came through."},
                    {"total_delay", AS_NUMBER, .about = "Of all who were there, whether or not they came through."},
                    {"queue", AS_NUMBER, .about = "How many were waiting, on average."},
                    {0}}};

#define NEAR "x: number; y: number; reach: number"

const Module WATCH_MODULE = {
    .name = "watch",
    .about = "For the interface: what is where, and what has happened since the window opened. It samples the traffic "
             "once a second, and changes nothing.",
    .entries =
        (const Entry[]){
            {"vehicle_at", find_vehicle, NEAR, "byway.Vehicle?", "The nearest whose body is within reach."},
            {"lane_at", lane_at, NEAR, "byway.Lane?; number?", "The nearest lane, and the distance along it."},
            {"junction_at", junction_at, NEAR, "byway.Junction?", "Unless a lane is nearer than any of its turns."},
            {"locate", locate, "vehicle: byway.Vehicle", "number?; number?",
             "Where its middle is drawn, which is between two steps."},
            {"next_turn", next_turn, "vehicle: byway.Vehicle", "byway.Turn?; byway.Junction?",
             "The turn that it is asking for, is on, or comes to next."},
            {"vehicles_on", list_on, "track: byway.Lane|byway.Turn", "{id: integer, distance: number, speed: number}[]",
             "From front to back."},
            {"traffic", describe_traffic, "", "{vehicles: integer, standing: integer, speed: number?}",
             "All that are on the road now, and their mean speed."},
            {"street", describe_street, "lane: byway.Lane", "{per_hour: number, delay: number?}",
             "Of that direction of its road, over about the last two minutes. The delay is for each vehicle, and takes "
             "in the junction ahead."},
            {"junction", describe_junction, "junction: byway.Junction", "byway.JunctionInterval[]",
             "Up to the last half hour, oldest first."},
            {"changes", list_changes, "since: number", "{node: byway.Node, time: number}[]",
             "A node of each junction that an edit has changed since that time."},
            {"map_revision", map_revision, "", "integer", "Grows with each edit."},
            {"source", find_source, "code: function", "string?; integer?; string?",
             "The file and the line where a function begins, and its first dozen lines."},
            {0}},
    .records = (const Record *const[]){&HISTORY_RECORD, NULL},
};
