/* What scripts can read of nodes and roads. */
#include "api/handles.h"

#include "api/edits.h"

static const Node *self_node(lua_State *lua) {
    return map_node(map_of(lua), check_node(lua, 1));
}

static const Road *self_road(lua_State *lua) {
    return map_road(map_of(lua), check_road(lua, 1));
}

static int give_source_id(lua_State *lua, int64_t id) {
    return id ? give_integer(lua, id) : give_nil(lua);
}

static int node_x(lua_State *lua) {
    return give_number(lua, self_node(lua)->position.x);
}

static int node_y(lua_State *lua) {
    return give_number(lua, self_node(lua)->position.y);
}

static int node_edge(lua_State *lua) {
    return give_boolean(lua, self_node(lua)->edge);
}

static int node_osm_id(lua_State *lua) {
    return give_source_id(lua, self_node(lua)->source_id);
}

static int node_roads(lua_State *lua) {
    const Node *node = self_node(lua);
    lua_newtable(lua);
    array_each(road, &node->roads) {
        handle_push(lua, HANDLE_ROAD, *road, 0);
        append_to_list(lua);
    }
    return 1;
}

static int node_junction(lua_State *lua) {
    const Map *map = settled_map(lua);
    Entity junction = self_node(lua)->junction;
    return handle_push(lua, HANDLE_JUNCTION, map_junction(map, junction) ? junction : (Entity){0}, 0);
}

static int node_id(lua_State *lua) {
    return give_integer(lua, map_serial(map_of(lua), check_node(lua, 1)));
}

static int node_exists(lua_State *lua) {
    return give_boolean(lua, ecs_has(map_of(lua)->nodes, handle_check(lua, 1, HANDLE_NODE)->entity));
}

static int node_radius(lua_State *lua) {
    return give_number(lua, self_node(lua)->radius);
}

static int node_params(lua_State *lua) {
    const Node *node = self_node(lua);
    const Junction *junction = map_junction(map_of(lua), node->junction);
    push_shelf(lua, SHELF_CONTROLS);
    if (lua_rawgeti(lua, -1, junction ? junction->control.rule : node->control.rule) == LUA_TTABLE)
        lua_rawgeti(lua, -1, 2);
    else
        lua_newtable(lua);
    return give_copy(lua);
}

const Class NODE_CLASS = {
    "byway.Node", "A point at which roads end.",
    (const Entry[]){{"x", node_x, NULL, "number", ""},
                    {"y", node_y, NULL, "number", ""},
                    {"id", node_id, NULL, "integer", "Its number among nodes and roads, in the order of their making."},
                    {"exists", node_exists, NULL, "boolean", "While it is false, no other field can be read."},
                    {"radius", node_radius, NULL, "number", "Chosen for its bend, or 0."},
                    {"params", node_params, NULL, "table", "A copy of those given to its junction, without defaults."},
                    {"edge", node_edge, NULL, "boolean", "Whether the map ends here."},
                    {"osm_id", node_osm_id, NULL, "integer?", ""},
                    {"roads", node_roads, NULL, "byway.Road[]", ""},
                    {"junction", node_junction, NULL, "byway.Junction?", "None where nobody drives."},
                    {0}}};

static int road_from(lua_State *lua) {
    return handle_push(lua, HANDLE_NODE, self_road(lua)->nodes[START], 0);
}

static int road_to(lua_State *lua) {
    return handle_push(lua, HANDLE_NODE, self_road(lua)->nodes[END], 0);
}

static int road_length(lua_State *lua) {
    return give_number(lua, self_road(lua)->length);
}

static int road_name(lua_State *lua) {
    return give_text(lua, self_road(lua)->name);
}

static int road_role(lua_State *lua) {
    return give_text(lua, self_road(lua)->role);
}

static int road_speed(lua_State *lua) {
    return give_number(lua, self_road(lua)->speed_limit);
}

static int road_rank(lua_State *lua) {
    return give_integer(lua, self_road(lua)->rank);
}

static int road_level(lua_State *lua) {
    return give_integer(lua, self_road(lua)->level);
}

static int road_osm_id(lua_State *lua) {
    return give_source_id(lua, self_road(lua)->source_id);
}

static int road_width(lua_State *lua) {
    return give_number(lua, self_road(lua)->profile->left_edge + self_road(lua)->profile->right_edge);
}

static int road_left_edge(lua_State *lua) {
    return give_number(lua, self_road(lua)->profile->left_edge);
}

static int road_lanes(lua_State *lua) {
    settled_map(lua);
    const Road *road = self_road(lua);
    lua_newtable(lua);
    array_each(lane, &road->lanes) {
        track_push(lua, *lane);
        append_to_list(lua);
    }
    return 1;
}

static int road_point(lua_State *lua) {
    settled_map(lua);
    const Path *centre = &self_road(lua)->centre;
    double offset = optional_finite(lua, 3, 0);
    Pose pose = path_pose(centre, clamp(finite_argument(lua, 2), 0, 1) * centre->length, offset);
    return GIVE_NUMBERS(lua, pose.position.x, pose.position.y, vec2_angle(pose.direction));
}

static int road_distance_to(lua_State *lua) {
    settled_map(lua);
    const Path *centre = &self_road(lua)->centre;
    Vec2 point = {finite_argument(lua, 2), finite_argument(lua, 3)};
    double along = path_nearest(centre, point, 0, centre->length);
    return GIVE_NUMBERS(lua, vec2_distance(point, path_pose(centre, along, 0).position), along / centre->length);
}

static int road_id(lua_State *lua) {
    return give_integer(lua, map_serial(map_of(lua), check_road(lua, 1)));
}

static int road_exists(lua_State *lua) {
    return give_boolean(lua, ecs_has(map_of(lua)->roads, handle_check(lua, 1, HANDLE_ROAD)->entity));
}

static int road_via(lua_State *lua) {
    const Road *road = self_road(lua);
    if (road->controls.count == 0)
        return give_nil(lua);
    lua_newtable(lua);
    array_each(control, &road->controls) {
        lua_pushnumber(lua, control->x);
        append_to_list(lua);
        lua_pushnumber(lua, control->y);
        append_to_list(lua);
    }
    return 1;
}

static int road_through(lua_State *lua) {
    RoadDef def = road_def(self_road(lua));
    if (def.curved)
        return give_nil(lua);
    points_push(lua, def.shape, def.shape_count);
    return 1;
}

static int road_radius(lua_State *lua) {
    settled_map(lua);
    return give_number(lua, path_tightest_radius(&self_road(lua)->centre));
}

static int road_profile(lua_State *lua) {
    const Profile *profile = self_road(lua)->profile;
    push_shelf(lua, SHELF_PROFILES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_touserdata(lua, -1) == profile) {
            lua_pop(lua, 1);
            return give_copy(lua);
        }
    return give_nil(lua);
}

static int road_in_works(lua_State *lua) {
    return give_boolean(lua, ecs_has(map_of(lua)->constructions, check_road(lua, 1)));
}

static int road_from_sign(lua_State *lua) {
    return give_text(lua, self_road(lua)->signs[START]);
}

static int road_to_sign(lua_State *lua) {
    return give_text(lua, self_road(lua)->signs[END]);
}

static int road_from_crossing(lua_State *lua) {
    return give_boolean(lua, self_road(lua)->crossings[START]);
}

static int road_to_crossing(lua_State *lua) {
    return give_boolean(lua, self_road(lua)->crossings[END]);
}

static int road_bans(lua_State *lua) {
    const Map *map = map_of(lua);
    const Road *road = self_road(lua);
    lua_newtable(lua);
    array_each(index, &road->bans) {
        const Ban *ban = &map->bans.items[*index];
        bool binds = ban->users != 0;
        lua_newtable(lua);
        array_each(each, &ban->roads) {
            binds = binds && ecs_has(map->roads, *each);
            handle_push(lua, HANDLE_ROAD, *each, 0);
            append_to_list(lua);
        }
        if (binds)
            append_to_list(lua);
        else
            lua_pop(lua, 1);
    }
    return 1;
}

const Class ROAD_CLASS = {
    "byway.Road", "",
    (const Entry[]){
        {"from", road_from, NULL, "byway.Node", ""},
        {"to", road_to, NULL, "byway.Node", ""},
        {"id", road_id, NULL, "integer", "Its number among nodes and roads, in the order of their making."},
        {"exists", road_exists, NULL, "boolean", "While it is false, no other field can be read. An undo revives it."},
        {"via", road_via, NULL, "number[]?", "Its control points, if it is a curve."},
        {"through", road_through, NULL, "number[][]?", "Or else its corners."},
        {"radius", road_radius, NULL, "number", "Of its tightest bend; infinite when it is straight."},
        {"profile", road_profile, NULL, "byway.Profile", "A copy of the one that it was built with."},
        {"construction", road_in_works, NULL, "boolean", "Whether it is closed for road works."},
        {"from_sign", road_from_sign, NULL, "string?", ""},
        {"to_sign", road_to_sign, NULL, "string?", ""},
        {"from_crossing", road_from_crossing, NULL, "boolean", ""},
        {"to_crossing", road_to_crossing, NULL, "boolean", ""},
        {"bans", road_bans, NULL, "byway.Road[][]", "Those that end with it."},
        {"length", road_length, NULL, "number", "From node to node."},
        {"width", road_width, NULL, "number", "With its pavements."},
        {"left_edge", road_left_edge, NULL, "number", "How much of that width is to the left of its centre line."},
        {"name", road_name, NULL, "string?", ""},
        {"role", road_role, NULL, "string?", "Such as `roundabout`."},
        {"speed", road_speed, NULL, "number", "The limit."},
        {"rank", road_rank, NULL, "integer", ""},
        {"level", road_level, NULL, "integer", ""},
        {"osm_id", road_osm_id, NULL, "integer?", "Of its first way."},
        {"lanes", road_lanes, NULL, "byway.Lane[]", "None on a road that is closed, or lies within a junction."},
        {"point", road_point, "share: number; offset?: number", "number; number; number",
         "The x, y and heading at a share of its length, and so far to its left."},
        {"distance_to", road_distance_to, "x: number; y: number", "number; number",
         "How far a point is from its centre line, and at what share of its length."},
        {0}}};
