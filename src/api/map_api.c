/* byway.map: building a map and finding things on it. */
#include "api/handles.h"

#include "base/curve.h"
#include "map/bans.h"
#include "map/junction.h"
#include "traffic/demand.h"

#define CURVE_TOLERANCE 0.04 /* m */
#define LONGEST_ROAD 5e4     /* m; the grid files a lane under every cell of its bounding box */

/* A rule that a script chose outranks any that an import found. */
enum { CHOSEN_PRECEDENCE = 10000 };

typedef struct {
    bool edge;
} NodeOptions;

typedef struct {
    const char *surface;
    double height;
} AreaOptions;

typedef struct {
    const char *title, *credit;
} About;

static const Record NODE_RECORD = {"byway.NodeOptions", "",
                                   (const Field[]){{"edge?", AS_BOOLEAN, offsetof(NodeOptions, edge),
                                                    .about = "The map ends here, so a dead end gets no turning loop."},
                                                   {0}}};

static const Record ROAD_RECORD = {
    "byway.RoadOptions", "",
    (const Field[]){
        {"via?", AS_TABLE, 0, "A Bézier's control point `{x, y}`, or two, `{x1, y1, x2, y2}`.", .type = "number[]"},
        {"through?", AS_TABLE, 0, "Or corners, each `{x, y}`, which are rounded.", .type = "number[][]"},
        {"profile?", AS_ANYTHING, 0, "An id, or a profile of its own.", .type = "string|byway.Profile"},
        {"speed?", AS_NUMBER, offsetof(RoadDef, speed_limit), "In place of the profile's.", 0.25, 100, NULL},
        {"rank?", AS_INTEGER, offsetof(RoadDef, rank), "In place of the profile's.", 0, 1000, NULL},
        {"level?", AS_INTEGER, offsetof(RoadDef, level), "Above 0 for a bridge, below for a tunnel.", -DEEPEST_LEVEL,
         DEEPEST_LEVEL, NULL},
        {"name?", AS_TEXT, offsetof(RoadDef, name), .about = ""},
        {"role?", AS_TEXT, offsetof(RoadDef, role), .about = "For junction rules; the stock ones know `roundabout`."},
        {"from_sign?", AS_TEXT, offsetof(RoadDef, signs[START]),
         .about = "For those arriving at `from`: the stock rules know `stop` and `give_way`."},
        {"to_sign?", AS_TEXT, offsetof(RoadDef, signs[END]), .about = "Likewise at `to`."},
        {0}}};

static const Record AREA_RECORD = {
    "byway.AreaOptions", "",
    (const Field[]){
        {"surface", AS_TEXT, offsetof(AreaOptions, surface), .about = "A surface's id."},
        {"height?", AS_NUMBER, offsetof(AreaOptions, height), "Makes it a building, with a shadow.", 0, 1000, NULL},
        {0}}};

static const Record ABOUT_RECORD = {
    "byway.About", "",
    (const Field[]){
        {"title?", AS_TEXT, offsetof(About, title), .about = ""},
        {"credit?", AS_TEXT, offsetof(About, credit), .about = "Shown with every picture of the map."},
        {"view?", AS_TABLE, 0, "What the window opens on: `{west, south, east, north}`.", .type = "number[]"},
        {0}}};

Map *editable_map(lua_State *lua) {
    const World *world = scripts_of(lua)->world;
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "the map cannot be edited from within a rule");
    if (ecs_count(world->traffic->vehicles) > 0)
        raise_error(lua, "the map cannot be edited while vehicles are on it");
    return world->map;
}

static int add_node(lua_State *lua) {
    NodeOptions options = {0};
    Vec2 position = {finite_argument(lua, 1), finite_argument(lua, 2)};
    record_read(lua, 3, &NODE_RECORD, &options);
    Error error;
    Entity node = map_add_node(editable_map(lua), &(Node){.position = position, .edge = options.edge}, &error);
    if (entity_is_none(node))
        raise_error(lua, "%s", error.message);
    return handle_push(lua, HANDLE_NODE, node, 0);
}

/* From the list at `index`, into memory that Lua owns and that is left on the stack. */
static const Vec2 *points_read(lua_State *lua, int index, int *count) {
    index = lua_absindex(lua, index);
    *count = (int)lua_rawlen(lua, index);
    Vec2 *points = lua_newuserdatauv(lua, (size_t)*count * sizeof *points, 0);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(lua, index, i + 1);
        points[i] = point_read(lua, -1, "each corner");
        if (vec2_length(points[i]) > 2 * MAP_EXTENT)
            raise_error(lua, "a corner is over %g km from the origin", MAP_EXTENT / 1000);
        lua_pop(lua, 1);
    }
    return points;
}

/* From the list on top, which has `least` or `most` numbers. Returns their count. */
static int numbers_read(lua_State *lua, const char *complaint, int least, int most, double *numbers) {
    int count = (int)lua_rawlen(lua, -1);
    if (count != least && count != most)
        raise_error(lua, "%s", complaint);
    for (int i = 0; i < count; i++) {
        numbers[i] = lua_rawgeti(lua, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (!(fabs(numbers[i]) <= MAP_EXTENT))
            raise_error(lua, "%s", complaint);
        lua_pop(lua, 1);
    }
    return count;
}

static Vec2Array flatten_via(lua_State *lua, const RoadDef *road) {
    double numbers[4] = {0};
    int count = numbers_read(lua, "'via' must be {x, y} or {x1, y1, x2, y2}", 2, 4, numbers);
    Vec2 start = map_node(map_of(lua), road->nodes[START])->position;
    Vec2 end = map_node(map_of(lua), road->nodes[END])->position;
    Vec2 control = {numbers[0], numbers[1]};
    Vec2Array points = {0};
    if (count == 2)
        quadratic_flatten((Quadratic){start, control, end}, CURVE_TOLERANCE, &points);
    else
        cubic_flatten((Cubic){start, control, {numbers[2], numbers[3]}, end}, CURVE_TOLERANCE, &points);
    return points;
}

static int add_road(lua_State *lua) {
    Map *map = editable_map(lua);
    RoadDef road = {.nodes = {check_node(lua, 1), check_node(lua, 2)}};
    record_read(lua, 3, &ROAD_RECORD, NULL);
    lua_settop(lua, 3);
    if (lua_isnil(lua, 3)) {
        lua_newtable(lua);
        lua_replace(lua, 3);
    }
    if (lua_getfield(lua, 3, "profile") == LUA_TNIL)
        lua_pushstring(lua, default_id(lua, "profile"));
    profile_read(lua, lua_gettop(lua), &road);
    record_read(lua, 3, &ROAD_RECORD, &road);
    if (lua_getfield(lua, 3, "through") == LUA_TTABLE)
        road.shape = points_read(lua, -1, &road.shape_count);
    Vec2Array curve = {0};
    if (lua_getfield(lua, 3, "via") == LUA_TTABLE) {
        if (road.shape)
            raise_error(lua, "a road takes 'via' or 'through', not both");
        curve = flatten_via(lua, &road);
        road.shape = curve.items + 1;
        road.shape_count = (int)greater(curve.count - 2, 0);
    }
    Error error;
    Entity entity = map_add_road(map, &road, &error);
    array_free(&curve);
    if (entity_is_none(entity))
        raise_error(lua, "%s", error.message);
    if (map_road(map, entity)->length > LONGEST_ROAD) {
        map_remove_road(map, entity);
        raise_error(lua, "a road can be at most %g km long; positions are in metres", LONGEST_ROAD / 1000);
    }
    return handle_push(lua, HANDLE_ROAD, entity, 0);
}

static int remove_road(lua_State *lua) {
    map_remove_road(editable_map(lua), check_road(lua, 1));
    return 0;
}

/* A rule that needs no new layout can take over with traffic inside the junction. */
static bool swap_rule(lua_State *lua, Entity node, Control control) {
    const World *world = scripts_of(lua)->world;
    if (!world->started || scripts_in_rule(scripts_of(lua)))
        return false;
    Map *map = settled_map(lua);
    Entity entity = map_node(map, node)->junction;
    Junction *junction = map_junction(map, entity);
    if (!junction || control_has_layout(lua, control) || control_has_layout(lua, junction->control))
        return false;
    array_each(member, &junction->nodes)
        map_node(map, *member)->control = control;
    junction->control = control;
    junction_restart(map, entity);
    return true;
}

static int set_junction(lua_State *lua) {
    Entity node = check_node(lua, 1);
    if (!lua_isnoneornil(lua, 3))
        luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    Control control = control_read(lua, luaL_checkstring(lua, 2), 3);
    control.precedence += CHOSEN_PRECEDENCE;
    if (!swap_rule(lua, node, control))
        map_set_control(editable_map(lua), node, control);
    return 0;
}

static int add_ban(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Users users = lua_isnoneornil(lua, 2) ? ~(Users)0 : users_read(lua, 2);
    Entity roads[LONGEST_BAN];
    int count = (int)lua_rawlen(lua, 1);
    if (count < 2 || count > LONGEST_BAN)
        raise_error(lua, "a ban needs from 2 to %d roads", LONGEST_BAN);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 1, i + 1);
        if (!handle_test(lua, -1, HANDLE_ROAD))
            raise_error(lua, "a ban is a list of roads");
        roads[i] = check_road(lua, -1);
        lua_pop(lua, 1);
    }
    map_add_ban(editable_map(lua), roads, count, users);
    return 0;
}

static int add_area(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    AreaOptions options = {0};
    record_read(lua, 2, &AREA_RECORD, &options);
    Area area = {.surface = surface_read(lua, options.surface), .height = options.height};
    int count;
    const Vec2 *points = points_read(lua, 1, &count);
    luaL_argcheck(lua, count >= 3, 1, "an outline needs three corners or more");
    array_push(&area.rings, (Vec2Array){0});
    for (int i = 0; i < count; i++)
        array_push(&area.rings.items[0], points[i]);
    map_add_area(map_of(lua), &area);
    return 0;
}

static int driving_side(lua_State *lua) {
    static const char *const sides[] = {"right", "left", NULL};
    Scripts *scripts = scripts_of(lua);
    Map *map = map_of(lua);
    if (!lua_isnoneornil(lua, 1) && (!scripts->side_is_final || lua_toboolean(lua, 2))) {
        bool left_hand = choice_read(lua, "the driving side", luaL_checkstring(lua, 1), sides);
        if (left_hand != map->left_hand && ecs_count(map->roads) > 0)
            raise_error(lua, "the driving side must be set before the first road");
        map->left_hand = left_hand;
        scripts->side_is_final = lua_toboolean(lua, 2);
    }
    return give_text(lua, sides[map->left_hand]);
}

static void replace_text(char **text, const char *with) {
    if (!with)
        return;
    free(*text);
    *text = memory_copy_text(with);
}

static int describe_map(lua_State *lua) {
    World *world = scripts_of(lua)->world;
    About about = {0};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &ABOUT_RECORD, &about);
    replace_text(&world->title, about.title);
    replace_text(&world->credit, about.credit);
    if (lua_getfield(lua, 1, "view") == LUA_TTABLE) {
        double edges[4] = {0};
        numbers_read(lua, "'view' must be {west, south, east, north}", 4, 4, edges);
        world->view = box_include(box_around((Vec2){edges[0], edges[1]}, 0), (Vec2){edges[2], edges[3]});
    }
    return 0;
}

static int list_all(lua_State *lua, HandleType type, const Component *component) {
    lua_createtable(lua, ecs_count(component), 0);
    array_each(entity, &component->members.entities) {
        handle_push(lua, type, *entity, 0);
        append_to_list(lua);
    }
    return 1;
}

static int list_nodes(lua_State *lua) {
    return list_all(lua, HANDLE_NODE, map_of(lua)->nodes);
}

static int list_roads(lua_State *lua) {
    return list_all(lua, HANDLE_ROAD, map_of(lua)->roads);
}

static int list_junctions(lua_State *lua) {
    return list_all(lua, HANDLE_JUNCTION, settled_map(lua)->junctions);
}

static int reachable_length(lua_State *lua) {
    int kind = kind_index(lua, lua_isnoneornil(lua, 1) ? default_id(lua, "vehicle") : luaL_checkstring(lua, 1));
    const Map *map = settled_map(lua);
    return give_number(lua, network_length(demand_network(traffic_of(lua), kind), map));
}

static int ask_reachable(lua_State *lua) {
    double *metres = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    reachable_length(lua);
    *metres = lua_tonumber(lua, -1);
    return 0;
}

double scripts_reachable_metres(Scripts *scripts) {
    double metres = 0;
    scripts_protect(scripts, ask_reachable, &metres, NULL);
    return metres;
}

static int project(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    if (!scripts->has_projection)
        raise_error(lua, "only an imported map has latitudes and longitudes");
    Vec2 point = osm_project(&scripts->projection, (OsmPosition){finite_argument(lua, 1), finite_argument(lua, 2)});
    return give_number(lua, point.x) + give_number(lua, point.y);
}

const Module MAP_MODULE = {
    .name = "map",
    .about = "Roads can be added and removed only while no vehicle is on the map.",
    .entries =
        (const Entry[]){
            {"node", add_node, "x: number; y: number; options?: byway.NodeOptions", "byway.Node", "Adds a node."},
            {"road", add_road, "from: byway.Node; to: byway.Node; options?: byway.RoadOptions", "byway.Road",
             "Adds a road."},
            {"remove", remove_road, "road: byway.Road", "", "Removes a road."},
            {"junction", set_junction, "node: byway.Node; kind: string; params?: table", "",
             "Gives a node's junction a rule. One without a layout of its own can replace another under traffic."},
            {"ban", add_ban, "roads: byway.Road[]; groups?: string[]", "",
             "Forbids driving these roads in a row, to all or to some."},
            {"area", add_area, "outline: number[][]; options: byway.AreaOptions", "",
             "Adds a building or a piece of ground."},
            {"import", map_import, "path: string; options?: byway.ImportOptions", "byway.Imported",
             "Adds an OpenStreetMap file."},
            {"driving_side", driving_side, "side?: \"left\"|\"right\"; final?: boolean", "\"left\"|\"right\"",
             "Gives the driving side, after setting it if asked. Once it is set as `final`, worlds and imports cannot "
             "change it."},
            {"describe", describe_map, "about: byway.About", "", "Sets what is shown with the map."},
            {"nodes", list_nodes, "", "byway.Node[]", ""},
            {"roads", list_roads, "", "byway.Road[]", ""},
            {"junctions", list_junctions, "", "byway.Junction[]", "Dead ends and changes of profile included."},
            {"reachable", reachable_length, "kind?: string", "number",
             "The length of the roads in the main network that a kind can drive."},
            {"project", project, "latitude: number; longitude: number", "number; number",
             "The x and y of a place on an imported map."},
            {0}},
    .records = (const Record *const[]){&NODE_RECORD, &ROAD_RECORD, &AREA_RECORD, &IMPORT_RECORD, &IMPORTED_RECORD,
                                       &ABOUT_RECORD, NULL},
    .classes =
        (const Class *const[]){&NODE_CLASS, &ROAD_CLASS, &LANE_CLASS, &JUNCTION_CLASS, &ARM_CLASS, &TURN_CLASS, NULL},
};
