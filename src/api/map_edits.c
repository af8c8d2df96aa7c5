/* The functions of byway.map that change it. */
#include "api/edits.h"

#include "api/areas.h"
#include "api/handles.h"
#include "api/plain.h"
#include "map/bans.h"
#include "map/derive.h"
#include "map/reshape.h"

#define GROUND_MARGIN 0.5 /* m kept free of buildings beside a road */

/* A rule that a script chose outranks any that an import found. */
enum { CHOSEN_PRECEDENCE = 10000 };

const Record NODE_RECORD = {
    "byway.NodeOptions", "",
    (const Field[]){
        {"edge?", AS_BOOLEAN, offsetof(Node, edge), .about = "The map ends here, so a dead end gets no turning loop."},
        {"radius?", AS_NUMBER, offsetof(Node, radius), "Of the bend where just two roads meet; 0 for the tightest.", 0,
         5000, NULL},
        {0}}};

int map_add_node_call(lua_State *lua) {
    Node node = {.position = point_arguments(lua, 1)};
    record_read(lua, 3, &NODE_RECORD, &node);
    EditCall call = edit_call_begin(lua, 3);
    Error error;
    Entity entity = map_add_node(call.map, &node, &error);
    if (entity_is_none(entity))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "node", "Add a node");
    return handle_push(lua, HANDLE_NODE, entity, 0);
}

int map_add_road_call(lua_State *lua) {
    changeable_map(lua);
    RoadDef road = {.nodes = {check_node(lua, 1), check_node(lua, 2)}};
    lua_settop(lua, 3);
    road_options_read(lua, 3, &road);
    EditCall call = edit_call_begin(lua, 3);
    Error error;
    Entity entity = map_add_road(call.map, &road, &error);
    if (entity_is_none(entity))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "road", "Add a road");
    return handle_push(lua, HANDLE_ROAD, entity, 0);
}

int map_remove_call(lua_State *lua) {
    if (lua_istable(lua, 1))
        return area_remove_call(lua);
    bool is_node = handle_test(lua, 1, HANDLE_NODE);
    Entity entity = is_node ? check_node(lua, 1) : check_road(lua, 1);
    EditCall call = edit_call_begin(lua, 1);
    (is_node ? map_remove_node : map_remove_road)(call.map, entity);
    edit_call_end(lua, &call, "remove", is_node ? "Remove a node" : "Remove a road");
    return 0;
}

static int reshape_node(lua_State *lua, const Node *node, const char *function, const char *name) {
    Entity entity = check_node(lua, 1);
    EditCall call = edit_call_begin(lua, lua_gettop(lua));
    Error error;
    if (!map_reshape_node(call.map, entity, node, &error))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, function, name);
    return 0;
}

int map_move_call(lua_State *lua) {
    Node node = *map_node(map_of(lua), check_node(lua, 1));
    node.position = point_arguments(lua, 2);
    lua_settop(lua, 3);
    return reshape_node(lua, &node, "move", "Move a node");
}

int map_merge_call(lua_State *lua) {
    Entity node = check_node(lua, 1);
    Entity into = check_node(lua, 2);
    EditCall call = edit_call_begin(lua, 2);
    Error error;
    if (!map_merge_nodes(call.map, node, into, &error))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "merge", "Merge two nodes");
    return 0;
}

int map_change_call(lua_State *lua) {
    Map *map = changeable_map(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    if (lua_istable(lua, 1))
        return area_change_call(lua);
    if (handle_test(lua, 1, HANDLE_NODE)) {
        Node node = *map_node(map, check_node(lua, 1));
        record_read(lua, 2, &NODE_RECORD, &node);
        return reshape_node(lua, &node, "change", "Change a node");
    }
    /* Compiling a profile calls scripts, which may edit the map, so that is done before the road is looked at. */
    road_options_read(lua, 2, &(RoadDef){.profile = NULL});
    Entity entity = check_road(lua, 1);
    RoadDef road = road_def(map_road(map, entity));
    road_options_read(lua, 2, &road);
    EditCall call = edit_call_begin(lua, 2);
    Error error;
    if (entity_is_none(map_put_road(map, entity, &road, false, &error)))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "change", "Change a road");
    return 0;
}

int map_reverse_call(lua_State *lua) {
    Entity road = check_road(lua, 1);
    EditCall call = edit_call_begin(lua, 1);
    Error error;
    if (!map_reverse_road(call.map, road, &error))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "reverse", "Reverse a road");
    return 0;
}

typedef struct {
    Entity road, heir;
    bool is_named;
} Succession;

static bool road_to_heir(lua_State *lua, void *context) {
    Succession *succession = context;
    const Handle *handle = luaL_testudata(lua, -1, ROAD_CLASS.name);
    if (!handle || !entity_equal(handle->entity, succession->road))
        return false;
    succession->is_named = true;
    lua_pop(lua, 1);
    return handle_push(lua, HANDLE_ROAD, succession->heir, 0);
}

/* A plan of signals, or a choice of main road, goes on naming the road that reaches its junction. */
static void pass_on_rule(lua_State *lua, Entity node, Entity road, Entity heir) {
    Control control = map_node(map_of(lua), node)->control;
    int top = lua_gettop(lua);
    push_shelf(lua, SHELF_CONTROLS);
    lua_rawgeti(lua, -1, control.rule);
    Succession succession = {.road = road, .heir = heir};
    plain_copy_converting(lua, -1, NULL, (Conversion){road_to_heir, &succession});
    lua_remove(lua, -2);
    if (succession.is_named) {
        append_to_list(lua);
        control.rule = (int)lua_rawlen(lua, -1);
        map_set_control(map_of(lua), node, control);
    }
    lua_settop(lua, top);
}

static void add_members(const Map *map, Entity node, EntityArray *members) {
    const Junction *junction = map_junction(map, map_node(map, node)->junction);
    if (!junction) {
        array_push(members, node);
        return;
    }
    array_each(member, &junction->nodes)
        array_push(members, *member);
}

/* While a world is being built its junctions are not worked out after every call, and are known only by their nodes. */
static Map *map_for_rules(lua_State *lua) {
    Map *map = changeable_map(lua);
    return map->in_use ? settled_map(lua) : map;
}

int map_split_call(lua_State *lua) {
    Map *map = map_for_rules(lua);
    Entity road = check_road(lua, 1);
    double share = finite_argument(lua, 2);
    EditCall call = edit_call_begin(lua, 2);
    EntityArray members[2] = {{0}, {0}};
    for (int end = START; end <= END; end++)
        add_members(map, map_road(map, road)->nodes[end], &members[end]);
    Error error;
    Entity node = map_split_road(map, road, share, &error);
    Heirs heirs = entity_is_none(node) ? (Heirs){.share = 0} : *(Heirs *)ecs_get(map->heirs, road);
    for (int end = START; end <= END; end++) {
        for (int i = 0; i < members[end].count && !entity_is_none(node); i++)
            pass_on_rule(lua, members[end].items[i], road, heirs.roads[end]);
        array_free(&members[end]);
    }
    if (entity_is_none(node))
        edit_call_fail(lua, &call, &error);
    edit_call_end(lua, &call, "split", "Split a road");
    handle_push(lua, HANDLE_NODE, node, 0);
    handle_push(lua, HANDLE_ROAD, heirs.roads[START], 0);
    handle_push(lua, HANDLE_ROAD, heirs.roads[END], 0);
    return 3;
}

int map_junction_call(lua_State *lua) {
    changeable_map(lua);
    check_node(lua, 1);
    if (!lua_isnoneornil(lua, 3))
        luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    Control control = control_read(lua, luaL_checkstring(lua, 2), 3);
    control.precedence += CHOSEN_PRECEDENCE;
    Map *map = map_for_rules(lua);
    Entity node = check_node(lua, 1);
    EditCall call = edit_call_begin(lua, 3);
    EntityArray members = {0};
    if (map->in_use)
        add_members(map, node, &members);
    /* The others that make up its junction must not outrank it. */
    array_each(member, &members)
        if (!entity_equal(*member, node) && map_node(map, *member)->control.rule)
            map_set_control(map, *member, control);
    array_free(&members);
    map_set_control(map, node, control);
    edit_call_end(lua, &call, "junction", "Change a junction");
    return 0;
}

static int ban_read(lua_State *lua, Entity roads[LONGEST_BAN]) {
    luaL_checktype(lua, 1, LUA_TTABLE);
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
    return count;
}

int map_ban_call(lua_State *lua) {
    lua_settop(lua, 2);
    Entity roads[LONGEST_BAN];
    int count = ban_read(lua, roads);
    Users users = lua_isnil(lua, 2) ? ~(Users)0 : users_read(lua, 2);
    EditCall call = edit_call_begin(lua, 2);
    map_add_ban(call.map, roads, count, users);
    edit_call_end(lua, &call, "ban", "Ban a turn");
    return 0;
}

int map_unban_call(lua_State *lua) {
    Entity roads[LONGEST_BAN];
    int count = ban_read(lua, roads);
    EditCall call = edit_call_begin(lua, 1);
    map_lift_ban(call.map, roads, count);
    edit_call_end(lua, &call, "unban", "Allow a turn");
    return 0;
}

/* What stands within a junction's own layout, as on a roundabout's island, is not in the road's way. */
static Path centre_between_layouts(const Map *map, const Road *road) {
    Path whole = road_fit_centre(road);
    double from = lesser(map_node(map, road->nodes[START])->control.setback, whole.length / 3);
    double to = whole.length - lesser(map_node(map, road->nodes[END])->control.setback, whole.length / 3);
    Path part = path_parallel(&whole, from, to, 0);
    path_free(&whole);
    return part;
}

int map_clear_call(lua_State *lua) {
    Path centre = {0};
    bool is_node = handle_test(lua, 1, HANDLE_NODE);
    Entity entity = is_node ? check_node(lua, 1) : check_road(lua, 1);
    double margin = optional_finite(lua, 2, GROUND_MARGIN);
    lua_settop(lua, 2);
    EditCall call = edit_call_begin(lua, 2);
    if (is_node) {
        path_append(&centre, (Pose){map_node(call.map, entity)->position, {1, 0}}, GROUND_MARGIN / 10, 0);
    } else {
        const Road *road = map_road(call.map, entity);
        centre = centre_between_layouts(call.map, road);
        margin += greater(road->profile->left_edge, road->profile->right_edge);
    }
    int count = map_clear_ground(call.map, &centre, margin);
    path_free(&centre);
    edit_call_end(lua, &call, "clear", "Clear the ground");
    return give_integer(lua, count);
}
