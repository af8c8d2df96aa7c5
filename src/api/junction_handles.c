/* What scripts can read of a junction and its arms, and do to them. */
#include "api/handles.h"

#include "api/signalling.h"
#include "map/arm.h"
#include "map/junction.h"
#include "traffic/alarms.h"
#include "traffic/holders.h"

#define FURTHEST_LAYOUT 200.0 /* m from a junction's centre */

enum { MOST_WAYPOINTS = 32 };

static Junction *self_junction(lua_State *lua) {
    return map_junction(map_of(lua), check_junction(lua, 1));
}

static int push_record_field(lua_State *lua, const char *name) {
    junction_record_push(lua, check_junction(lua, 1));
    if (lua_istable(lua, -1))
        lua_getfield(lua, -1, name);
    return 1;
}

static int junction_kind(lua_State *lua) {
    return push_record_field(lua, "kind");
}

static int junction_params(lua_State *lua) {
    return push_record_field(lua, "params");
}

static int junction_state(lua_State *lua) {
    return push_record_field(lua, "state");
}

static int junction_x(lua_State *lua) {
    return give_number(lua, self_junction(lua)->centre.x);
}

static int junction_y(lua_State *lua) {
    return give_number(lua, self_junction(lua)->centre.y);
}

static int push_parts(lua_State *lua, HandleType type, int count) {
    Entity junction = check_junction(lua, 1);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        handle_push(lua, type, junction, i);
        append_to_list(lua);
    }
    return 1;
}

static int junction_arms(lua_State *lua) {
    return push_parts(lua, HANDLE_ARM, self_junction(lua)->arms.count);
}

static int junction_turns(lua_State *lua) {
    return push_parts(lua, HANDLE_TURN, self_junction(lua)->turns.count);
}

static int junction_nodes(lua_State *lua) {
    const Junction *junction = self_junction(lua);
    lua_newtable(lua);
    array_each(node, &junction->nodes) {
        handle_push(lua, HANDLE_NODE, *node, 0);
        append_to_list(lua);
    }
    return 1;
}

static Entity check_building(lua_State *lua, const char *what) {
    Entity junction = check_junction(lua, 1);
    if (!entity_equal(junction, scripts_of(lua)->building))
        raise_error(lua, "%s is only for a junction's own build", what);
    return junction;
}

static Track *check_own_lane(lua_State *lua, int index, bool arriving) {
    if (lua_isnil(lua, index))
        raise_error(lua, "there is no such lane to %s by", arriving ? "enter" : "leave");
    Track *lane = check_lane(lua, index);
    luaL_argcheck(lua, junction_arm_of(self_junction(lua), lane, arriving) >= 0, index,
                  arriving ? "this lane does not enter the junction" : "this lane does not leave the junction");
    return lane;
}

static Pose waypoint_read(lua_State *lua, Vec2 centre) {
    Vec2 position = point_read(lua, -1, "each waypoint");
    double heading = lua_rawgeti(lua, -1, 3) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (!isfinite(heading))
        raise_error(lua, "each waypoint must be {x, y, heading}");
    if (vec2_distance(position, centre) > FURTHEST_LAYOUT)
        raise_error(lua, "a waypoint is over %g m from its junction", FURTHEST_LAYOUT);
    lua_pop(lua, 2);
    return (Pose){position, vec2_from_angle(heading)};
}

static int connect_lanes(lua_State *lua) {
    Entity junction = check_building(lua, "connect");
    Track *entry = check_own_lane(lua, 2, true);
    Track *exit = check_own_lane(lua, 3, false);
    Pose via[MOST_WAYPOINTS];
    int count = lua_istable(lua, 4) ? (int)lua_rawlen(lua, 4) : 0;
    luaL_argcheck(lua, count <= MOST_WAYPOINTS, 4, "too many waypoints");
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 4, i + 1);
        via[i] = waypoint_read(lua, self_junction(lua)->centre);
    }
    if (!(entry->users & exit->users))
        raise_error(lua, "nobody may use both of these lanes");
    const Track *turn = junction_connect(map_of(lua), junction, entry, exit, via, count);
    return turn ? track_push(lua, turn) : give_nil(lua);
}

static int add_disc(lua_State *lua) {
    check_building(lua, "disc");
    Junction *junction = self_junction(lua);
    Disc disc = {.centre = junction->centre,
                 .radius = clamp(finite_argument(lua, 3), 0, FURTHEST_LAYOUT),
                 .inner_radius = optional_finite(lua, 4, 0),
                 .surface = surface_read(lua, luaL_checkstring(lua, 2))};
    array_push(&junction->discs, disc);
    return 0;
}

static bool is_second_sign(const EntryMark *mark, const EntryMark *first) {
    return mark->sign && mark->line.width == 0 && first->sign && first->line.width > 0;
}

static int add_mark(lua_State *lua) {
    EntryMark mark = {.lane = check_own_lane(lua, 2, true)};
    if (!lua_isnoneornil(lua, 3))
        mark.line = line_read(lua, luaL_checkstring(lua, 3));
    if (!lua_isnoneornil(lua, 5))
        mark.box = surface_read(lua, luaL_checkstring(lua, 5));
    if (!lua_isnoneornil(lua, 4))
        mark.sign = scripts_name_number(scripts_of(lua), luaL_checkstring(lua, 4));
    Junction *junction = self_junction(lua);
    for (int i = junction->marks.count - 1; i >= 0; i--)
        if (junction->marks.items[i].lane == mark.lane && !is_second_sign(&mark, &junction->marks.items[i]))
            array_remove(&junction->marks, i);
    array_make_room(&junction->marks, 1);
    array_push(&junction->marks, mark);
    ecs_add(map_of(lua)->ecs, check_junction(lua, 1), map_of(lua)->stale_picture, NULL);
    return 0;
}

static int admit_all(lua_State *lua) {
    self_junction(lua)->screens = false;
    return 0;
}

static int wake(lua_State *lua) {
    alarms_set(traffic_of(lua), check_junction(lua, 1), 0);
    return 0;
}

static void list_approaching(lua_State *lua, const Track *turn, const HolderArray *holders, double range) {
    array_each(holder, holders) {
        double distance = holder_distance_short(traffic_of(lua), holder);
        if (distance < 0 || distance > range)
            continue;
        lua_createtable(lua, 0, 3);
        vehicle_push(lua, vehicle_of(traffic_of(lua), holder->vehicle));
        lua_setfield(lua, -2, "vehicle");
        track_push(lua, turn);
        lua_setfield(lua, -2, "turn");
        set_number(lua, "distance", distance);
        append_to_list(lua);
    }
}

static int approaching(lua_State *lua) {
    const Junction *junction = self_junction(lua);
    double range = luaL_optnumber(lua, 2, INFINITY);
    traffic_meet_map(traffic_of(lua));
    lua_newtable(lua);
    array_each(turn, &junction->turns) {
        list_approaching(lua, *turn, &track_state(traffic_of(lua), *turn)->holders, range);
        list_approaching(lua, *turn, &track_state(traffic_of(lua), *turn)->expected, range);
    }
    return 1;
}

const Class JUNCTION_CLASS = {
    "byway.Junction", "Where roads meet: one node, or several too close to drive between.",
    (const Entry[]){
        {"kind", junction_kind, NULL, "string", "Its rule's id."},
        {"params", junction_params, NULL, "table", "Its kind's, with its own over them."},
        {"state", junction_state, NULL, "table", "For its rule's own use; a reload keeps it."},
        {"x", junction_x, NULL, "number", "Of its centre."},
        {"y", junction_y, NULL, "number", "Of its centre."},
        {"nodes", junction_nodes, NULL, "byway.Node[]", ""},
        {"arms", junction_arms, NULL, "byway.Arm[]", "Anticlockwise."},
        {"turns", junction_turns, NULL, "byway.Turn[]", ""},
        {"approaching", approaching, "range?: number", "{vehicle: byway.Vehicle, turn: byway.Turn, distance: number}[]",
         "Those heading for it, seen from 70 m or 10 s away."},
        {"set_aspects", signalling_set_aspects, "aspects: string", "",
         "As `set` on all its turns, with a letter for each: `G` open, `y` closing, `r` closed, or `-` to leave it."},
        {"demand", signalling_demand, "turns: string; range?: number; moving?: boolean", "integer",
         "The sum of `demand` over some of its turns, with a `1` or a `0` for each."},
        {"await", signalling_await,
         "turns: string; range: number; unless?: string; unless_range?: number; after?: number", "",
         "Has the next `update` come early, once those turns have `demand` and those of `unless` have none that is "
         "moving. The core looks twice a second, from `after` seconds on."},
        {"admit_all", admit_all, "", "", "For `prepare`: spares the rule's `admit` from being asked here."},
        {"wake", wake, "", "", "Has `update` called in the next step."},
        {"mark", add_mark, "lane: byway.Lane; line?: string; sign?: string; box?: string", "",
         "Paints a line where an entering lane's traffic waits, and stands a look beside it. A look with "
         "no line is a second sign, and `box` is the surface of the lane's box."},
        {"connect", connect_lanes, "entry: byway.Lane; exit: byway.Lane; via?: number[][]", "byway.Turn?",
         "In `build`: makes a turn, through any waypoints `{x, y, heading}`, unless it is banned."},
        {"disc", add_disc, "surface: string; radius: number; inner_radius?: number", "",
         "In `build`: lays a disc or a ring about its centre."},
        {0}}};

static const Arm *self_arm(lua_State *lua) {
    const Handle *handle = handle_check(lua, 1, HANDLE_ARM);
    const Junction *junction = map_junction(settled_map(lua), handle->entity);
    if (!junction || handle->index >= junction->arms.count)
        raise_error(lua, "this arm no longer exists");
    return &junction->arms.items[handle->index];
}

static int arm_index(lua_State *lua) {
    return give_integer(lua, handle_check(lua, 1, HANDLE_ARM)->index + 1);
}

static int arm_road(lua_State *lua) {
    return handle_push(lua, HANDLE_ROAD, self_arm(lua)->road, 0);
}

static int arm_heading(lua_State *lua) {
    return give_number(lua, vec2_angle(arm_mouth(map_of(lua), self_arm(lua), 0).direction));
}

static int arm_sign(lua_State *lua) {
    const Arm *arm = self_arm(lua);
    return give_text(lua, map_road(map_of(lua), arm->road)->signs[arm->end]);
}

static int arm_far_node(lua_State *lua) {
    const Arm *arm = self_arm(lua);
    return handle_push(lua, HANDLE_NODE, map_road(map_of(lua), arm->road)->nodes[1 - arm->end], 0);
}

static int push_arm_lanes(lua_State *lua, bool arriving) {
    const Arm *arm = self_arm(lua);
    const TrackArray *lanes = &map_road(map_of(lua), arm->road)->lanes;
    lua_newtable(lua);
    for (int i = 0; i < lanes->count; i++) {
        const Track *lane = lanes->items[map_of(lua)->left_hand ? i : lanes->count - 1 - i];
        if (lane->forward != arm_runs_forward(arm, arriving))
            continue;
        track_push(lua, lane);
        append_to_list(lua);
    }
    return 1;
}

static int arm_entries(lua_State *lua) {
    return push_arm_lanes(lua, true);
}

static int arm_exits(lua_State *lua) {
    return push_arm_lanes(lua, false);
}

const Class ARM_CLASS = {
    "byway.Arm", "A road as one junction sees it.",
    (const Entry[]){{"index", arm_index, NULL, "integer", "In the junction's `arms`."},
                    {"road", arm_road, NULL, "byway.Road", ""},
                    {"far_node", arm_far_node, NULL, "byway.Node", "At the road's other end."},
                    {"heading", arm_heading, NULL, "number", "Away from the junction."},
                    {"sign", arm_sign, NULL, "string?", "That faces those who arrive by it, such as `stop`."},
                    {"entries", arm_entries, NULL, "byway.Lane[]", "The lanes that arrive, from the kerb inwards."},
                    {"exits", arm_exits, NULL, "byway.Lane[]", "The lanes that leave, from the kerb inwards."},
                    {0}}};
