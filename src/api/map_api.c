/* byway.map: building a map and finding things on it. */
#include "api/areas.h"
#include "api/budget.h"
#include "api/handles.h"

#include "api/edits.h"
#include "draw/camera.h"
#include "traffic/demand.h"

typedef struct {
    const char *title, *credit;
    double tilt;
} About;

static const Record ABOUT_RECORD = {
    "byway.About", "",
    (const Field[]){
        {"title?", AS_TEXT, offsetof(About, title), .about = ""},
        {"credit?", AS_TEXT, offsetof(About, credit), .about = "Shown with every picture of the map."},
        {"tilt?", AS_NUMBER, offsetof(About, tilt), "Of the camera that it opens with: see `view.orbit`.", 0,
         CAMERA_MOST_TILT, NULL},
        {"view?", AS_TABLE, 0, "What the window opens on: `{west, south, east, north}`.", .type = "number[]"},
        {0}}};

Map *map_to_build_on(lua_State *lua) {
    Map *map = changeable_map(lua);
    if (ecs_count(traffic_of(lua)->vehicles) > 0)
        raise_error(lua, "a whole map cannot be added while vehicles are on this one");
    if (map->history->depth > 0)
        raise_error(lua, "a whole map cannot be added as part of an edit");
    return map;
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
    About about = {.tilt = world->tilt};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &ABOUT_RECORD, &about);
    world->tilt = about.tilt;
    replace_text(&world->title, about.title);
    replace_text(&world->credit, about.credit);
    if (lua_getfield(lua, 1, "view") == LUA_TTABLE) {
        double edges[4] = {0};
        numbers_read(lua, "'view' must be {west, south, east, north}", 4, 4, edges);
        world->view = box_between((Vec2){edges[0], edges[1]}, (Vec2){edges[2], edges[3]});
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
    int kind = kind_argument(lua, 1);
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
    return give_point(
        lua, osm_project(&scripts->projection, (OsmPosition){finite_argument(lua, 1), finite_argument(lua, 2)}));
}

static int get_bounds(lua_State *lua) {
    const Map *map = settled_map(lua);
    Box bounds = box_empty();
    ecs_each(Road, road, map->roads)
        if (road->profile->users)
            bounds = box_union(bounds, road->bounds);
    budget_charge(lua, ecs_count(map->roads));
    return box_is_empty(bounds) ? 0 : give_box(lua, bounds);
}

const Module MAP_MODULE = {
    .name = "map",
    .about = "The map can be edited at any time but within a rule. Once traffic has started, each edit can be undone.",
    .entries =
        (const Entry[]){
            {"node", map_add_node_call, "x: number; y: number; options?: byway.NodeOptions", "byway.Node",
             "Adds a node."},
            {"road", map_add_road_call, "from: byway.Node; to: byway.Node; options?: byway.RoadOptions", "byway.Road",
             "Adds a road. It makes no junction with those that it crosses."},
            {"remove", map_remove_call, "thing: byway.Road|byway.Node|byway.Area", "",
             "Removes a road, a node with its roads, or an area."},
            {"change", map_change_call,
             "thing: byway.Road|byway.Node|byway.Area; options: byway.RoadOptions|byway.NodeOptions|byway.AreaChange",
             "", "Changes what the options name. A new profile brings its own speed and rank."},
            {"move", map_move_call, "node: byway.Node; x: number; y: number", "", "Moves a node. Its roads follow."},
            {"merge", map_merge_call, "node: byway.Node; into: byway.Node", "",
             "Gives a node's roads to another, and its rule unless that has one. It goes, with any road between them."},
            {"split", map_split_call, "road: byway.Road; share: number", "byway.Node; byway.Road; byway.Road",
             "Replaces a road with two that meet at a new node. They inherit its traffic, bans and signal phases."},
            {"reverse", map_reverse_call, "road: byway.Road", "",
             "Swaps its ends, so a one-way road runs the other way."},
            {"junction", map_junction_call, "node: byway.Node; kind: string; params?: table", "",
             "Gives a node's junction a rule."},
            {"ban", map_ban_call, "roads: byway.Road[]; groups?: string[]", "",
             "Forbids driving these roads in a row, to all or to some."},
            {"unban", map_unban_call, "roads: byway.Road[]", "", "Lifts the bans on just these roads."},
            {"area", map_area_call, "outline: number[][]; options: byway.AreaOptions", "",
             "Adds a building or a piece of ground."},
            {"areas", map_areas_call, "west: number; south: number; east: number; north: number", "byway.Area[]",
             "Those whose bounds meet that box."},
            {"buildings", map_buildings_call, "", "byway.Building[]", "Every area that has a height."},
            {"building", map_building_call, "id: integer", "byway.Area?", "Nil while it is removed."},
            {"clear", map_clear_call, "thing: byway.Road|byway.Node; margin?: number", "integer",
             "Removes the buildings and trees within a margin of it, and gives their count."},
            {"edit", edit_as_one, "name: string; action: fun(): ...", "any",
             "Makes all that the function does one edit, and gives its results. If it fails, nothing has changed."},
            {"undo", edit_undo, "", "string?", "Takes back the last edit, and gives its name."},
            {"redo", edit_redo, "", "string?", "Makes the last that was undone again."},
            {"history", edit_history, "", "byway.EditHistory", ""},
            {"log", edit_log, "", "byway.Edit[]", "Every edit, undo and redo so far."},
            {"apply", edit_make_again, "edit: byway.Edit", "",
             "Makes an edit from a log, on a map that is as it was then."},
            {"instant", edit_instant, "on?: boolean", "boolean",
             "Whether edited roads open at once, after setting that if asked. Otherwise they wait for road works."},
            {"nearest_node", map_nearest_node, "x: number; y: number; range?: number", "byway.Node?", ""},
            {"nearest_road", map_nearest_road, "x: number; y: number; range?: number", "byway.Road?; number",
             "With the share of its length. The range is from its edge."},
            {"survey", map_survey,
             "x1: number; y1: number; x2: number; y2: number; options?: byway.RoadOptions; like?: byway.Road",
             "byway.RoadSurvey?; string?",
             "What a road between two points would be, or why there can be none. It has the profile, level and radius "
             "of the road that it is like."},
            {"fingerprint", map_fingerprint, "", "string", "A digest of the map as drawn, whatever its traffic."},
            {"import", map_import, "path: string; options?: byway.ImportOptions", "byway.Imported",
             "Adds an OpenStreetMap file."},
            {"driving_side", driving_side, "side?: \"left\"|\"right\"; final?: boolean", "\"left\"|\"right\"",
             "Gives the driving side, after setting it if asked. Once it is set as `final`, worlds and imports cannot "
             "change it."},
            {"describe", describe_map, "about: byway.About", "", "Sets what is shown with the map."},
            {"bounds", get_bounds, "", "number?; number?; number?; number?",
             "The west, south, east and north edges of the roads that are driven on, if there are any."},
            {"nodes", list_nodes, "", "byway.Node[]", ""},
            {"roads", list_roads, "", "byway.Road[]", ""},
            {"junctions", list_junctions, "", "byway.Junction[]", "Dead ends and changes of profile included."},
            {"reachable", reachable_length, "kind?: string", "number",
             "The length of the roads in the main network that a kind can drive."},
            {"project", project, "latitude: number; longitude: number", "number; number",
             "The x and y of a place on an imported map."},
            {0}},
    .records =
        (const Record *const[]){&NODE_RECORD, &ROAD_RECORD, &AREA_RECORD, &AREA_CHANGE_RECORD, &FOUND_AREA_RECORD,
                                &BUILDING_RECORD, &IMPORT_RECORD, &IMPORTED_RECORD, &ABOUT_RECORD, &EDIT_RECORD,
                                &HISTORY_RECORD, &SURVEY_RECORD, &CROSSING_RECORD, NULL},
    .classes =
        (const Class *const[]){&NODE_CLASS, &ROAD_CLASS, &LANE_CLASS, &JUNCTION_CLASS, &ARM_CLASS, &TURN_CLASS, NULL},
};
