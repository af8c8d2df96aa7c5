#include "api/ways_api.h"

#include "api/edits.h"
#include "api/handles.h"
#include "api/parts_api.h"
#include "api/routing.h"
#include "ways/convoys.h"
#include "ways/crossings.h"
#include "ways/passage.h"
#include "ways/patches.h"

#define LINE_TOLERANCE 0.05 /* m */
#define LONGEST_DWELL 1e6   /* s */
#define LEAST_RATE 0.01     /* m/s2 */
#define GREATEST_RATE 3.0   /* m/s2 */

static Ways *ways_of(lua_State *lua) {
    return scripts_of(lua)->world->ways;
}

static Ways *open_ways(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "byway.ways cannot be changed from within a rule; do it in an event's handler");
    settled_map(lua);
    return ways_of(lua);
}

static int guided_kind(lua_State *lua, int index) {
    int kind = kind_index(lua, luaL_checkstring(lua, index));
    RigId rig = traffic_of(lua)->kinds.items[kind].traveller.rig;
    if (!rig || !map_rig(map_of(lua), rig)->runs_on)
        raise_error(lua, "a %s drives on streets, for its kind has no 'runs_on'", lua_tostring(lua, index));
    return kind;
}

static const Rig *rig_of_kind(lua_State *lua, int kind) {
    return map_rig(map_of(lua), traffic_of(lua)->kinds.items[kind].traveller.rig);
}

static int nearest(lua_State *lua) {
    int kind = guided_kind(lua, 1);
    routing_note_search(lua);
    RoadPoint found = hops_nearest_road(settled_map(lua), rig_of_kind(lua, kind), point_arguments(lua, 2),
                                        luaL_optnumber(lua, 4, MAP_EXTENT));
    return give_road_point(lua, found);
}

static double rate_read(lua_State *lua, const char *kind, const char *name) {
    int top = lua_gettop(lua);
    definition_push(lua, "vehicle", kind);
    bool is_given = lua_getfield(lua, -1, "params") == LUA_TTABLE && lua_getfield(lua, -1, name) != LUA_TNIL;
    double rate = is_given ? lua_tonumber(lua, -1) : 1;
    if (!(rate >= LEAST_RATE && rate <= GREATEST_RATE))
        raise_error(lua, "the '%s' of a %s must be from %g to %g", name, kind, LEAST_RATE, GREATEST_RATE);
    lua_settop(lua, top);
    return rate;
}

static int plan(lua_State *lua) {
    Ways *ways = open_ways(lua);
    int kind = guided_kind(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    int count = (int)lesser((double)lua_rawlen(lua, 2), MOST_HALTS + 1);
    if (count < 2 || count > MOST_HALTS)
        raise_error(lua, "a passage has from 2 to %d halts", MOST_HALTS);
    if (ways->passages.count == MOST_PASSAGES)
        raise_error(lua, "there can be no more than %d passages", MOST_PASSAGES);
    Vec2 points[MOST_HALTS];
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i + 1);
        points[i] = point_read(lua, -1, "each halt");
    }
    const char *id = lua_tostring(lua, 1);
    const Traveller *traveller = &traffic_of(lua)->kinds.items[kind].traveller;
    Passage passage = {.kind = kind, .rig = traveller->rig};
    passage.handling = (Handling){rate_read(lua, id, "accel"), rate_read(lua, id, "brake"),
                                  rate_read(lua, id, "bend_accel"), traveller->top_speed};
    routing_note_search(lua);
    HopArray hops = {0};
    int reached = hops_find(ways, rig_of_kind(lua, kind), points, count, &hops);
    bool is_laid = reached == count && passage_lay(map_of(lua), &passage, &hops, points);
    array_free(&hops);
    if (is_laid) {
        patches_lay(map_of(lua), &passage);
        return give_integer(lua, ways_keep_passage(ways, &passage));
    }
    passage_free(&passage);
    lua_pushnil(lua);
    lua_pushinteger(lua, reached + (reached < count));
    return 2;
}

static Passage *passage_argument(lua_State *lua) {
    lua_Integer number = luaL_checkinteger(lua, 1);
    Passage *passage = number > 0 && number < INT_MAX ? ways_passage(ways_of(lua), (int)number) : NULL;
    if (!passage || passage->users == 0)
        raise_error(lua, "there is no passage %lld", (long long)number);
    return passage;
}

static int drop(lua_State *lua) {
    open_ways(lua);
    passage_argument(lua)->users--;
    return 0;
}

static void set_line(lua_State *lua, const Path *path, double from, double to) {
    Vec2Array points = {0};
    path_flatten(path, from, lesser(to, path->length), 0, LINE_TOLERANCE, &points);
    points_push(lua, points.items, points.count);
    array_free(&points);
    lua_setfield(lua, -2, "line");
}

static void set_pose(lua_State *lua, Pose pose, int level) {
    set_number(lua, "x", pose.position.x);
    set_number(lua, "y", pose.position.y);
    set_number(lua, "heading", vec2_angle(pose.direction));
    set_integer(lua, "level", level);
}

static const Record PASSAGE_RECORD = {
    "byway.Passage", "",
    (const Field[]){
        {"line", AS_TABLE, 0, "From the tail at its first halt to the nose at its last.", .type = "number[][]"},
        {"halts", AS_TABLE, 0,
         "Where the middle of a convoy stands, and the seconds that a lone one takes from the halt before.",
         .type = "{x: number, y: number, heading: number, level: integer, seconds: number}[]"},
        {0}}};

static int describe_passage(lua_State *lua) {
    Passage *passage = passage_argument(lua);
    if (passage->patches.count == 0)
        patches_lay(map_of(lua), passage);
    lua_newtable(lua);
    set_line(lua, &passage->path, 0, INFINITY);
    lua_newtable(lua);
    for (int i = 0; i < passage->halts.count; i++) {
        double middle = passage->halts.items[i] - convoy_length(map_of(lua), passage) / 2;
        lua_newtable(lua);
        set_pose(lua, path_pose(&passage->path, middle, 0), passage_stint_at(passage, middle)->level);
        set_number(lua, "seconds", i > 0 ? patches_seconds_to(passage, i) : 0);
        append_to_list(lua);
    }
    lua_setfield(lua, -2, "halts");
    return 1;
}

static int dispatch(lua_State *lua) {
    Ways *ways = open_ways(lua);
    const Passage *passage = passage_argument(lua);
    if (ways->convoys.count == MOST_CONVOYS || isfinite(passage_break(map_of(lua), passage, 0)))
        return give_nil(lua);
    return give_integer(lua, (lua_Integer)convoys_dispatch(ways, passage));
}

static Convoy *convoy_argument(lua_State *lua) {
    return ways_convoy(ways_of(lua), (uint64_t)luaL_checkinteger(lua, 1));
}

static int list_convoys(lua_State *lua) {
    lua_newtable(lua);
    array_each(convoy, &ways_of(lua)->convoys) {
        give_integer(lua, (lua_Integer)convoy->id);
        append_to_list(lua);
    }
    return 1;
}

static const Record CONVOY_RECORD = {
    "byway.Convoy", "As it was when asked for.",
    (const Field[]){
        {"kind", AS_TEXT, .about = ""},
        {"state", AS_TEXT, 0, "It waits until it has the ground to start on.", .type = "\"waiting\"|\"driving\""},
        {"x?", AS_NUMBER, .about = "Of its first body's rear bogie."},
        {"y?", AS_NUMBER, .about = "Likewise."},
        {"speed", AS_NUMBER, .about = ""},
        {"parts", AS_TABLE, 0, "Each by its rear bogie.", .type = "byway.Part[]"},
        {"stops_left", AS_INTEGER, .about = "With any that it is making."},
        {"at_stop", AS_BOOLEAN, .about = "Whether it stands at one."},
        {"held", AS_NUMBER, .about = "Seconds for which another has had the ground that it wants."},
        {0}}};

static int describe_convoy(lua_State *lua) {
    const Convoy *convoy = convoy_argument(lua);
    if (!convoy)
        return give_nil(lua);
    const Passage *passage = ways_passage(ways_of(lua), convoy->passage);
    Part parts[MOST_BODIES];
    int count = convoy_parts(ways_of(lua), convoy, 1, parts);
    lua_newtable(lua);
    set_text(lua, "kind", traffic_of(lua)->kinds.items[passage->kind].name);
    set_text(lua, "state", count > 0 ? "driving" : "waiting");
    if (count > 0) {
        set_number(lua, "x", parts->pose.position.x);
        set_number(lua, "y", parts->pose.position.y);
    }
    set_number(lua, "speed", convoy->speed);
    set_integer(lua, "stops_left", passage->halts.count - convoy->halt);
    set_boolean(lua, "at_stop", convoy_is_at_halt(passage, convoy));
    set_number(lua, "held", convoy->refused);
    parts_push(lua, parts, count);
    lua_setfield(lua, -2, "parts");
    return 1;
}

static int dwell(lua_State *lua) {
    const Ways *ways = open_ways(lua);
    Convoy *convoy = convoy_argument(lua);
    double seconds = finite_argument(lua, 2);
    luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_DWELL, 2, "must be from 0 to 1e6");
    bool is_at_halt = convoy && convoy_is_at_halt(ways_passage(ways, convoy->passage), convoy);
    if (is_at_halt)
        convoy->dwell = seconds;
    return give_boolean(lua, is_at_halt);
}

static int withdraw(lua_State *lua) {
    Ways *ways = open_ways(lua);
    Convoy *convoy = convoy_argument(lua);
    if (convoy)
        convoys_finish(ways, convoy, OUTCOME_DIVERTED);
    return give_boolean(lua, convoy);
}

static const Record LEVEL_CROSSING_RECORD = {
    "byway.LevelCrossing", "Of one passage, so a double track has two side by side.",
    (const Field[]){
        {"aspect", AS_TEXT, 0, "To the street.", .type = "\"open\"|\"closing\"|\"closed\""},
        {"seconds", AS_NUMBER, .about = "Since that changed."},
        {"due", AS_NUMBER,
         .about = "Seconds until a convoy must brake unless it is closed: 0 while one needs it, and infinite if none "
                  "is coming."},
        {"length", AS_NUMBER, .about = "Along the passage."},
        {"shared", AS_BOOLEAN, .about = "It is a piece of a street that the passage runs along."},
        {0}}};

static int list_crossings(lua_State *lua) {
    const Ways *ways = ways_of(lua);
    lua_newtable(lua);
    for (int i = 0; i < ways->crossings.count && ways_are_surveyed(ways); i++) {
        const Crossing *crossing = &ways->crossings.items[i];
        lua_createtable(lua, 0, 5);
        set_number(lua, "length", crossing_to(crossing) - crossing_from(crossing));
        set_text(lua, "aspect", ASPECTS[crossing->aspect]);
        set_number(lua, "seconds", traffic_time(ways->traffic) - crossing->since);
        set_number(lua, "due", crossing_due(ways, crossing));
        set_boolean(lua, "shared", crossing->is_shared);
        append_to_list(lua);
    }
    return 1;
}

static Crossing *crossing_argument(lua_State *lua) {
    lua_Integer number = luaL_checkinteger(lua, 1);
    if (number < 1 || number > ways_of(lua)->crossings.count || !ways_are_surveyed(ways_of(lua)))
        raise_error(lua, "there is no crossing %lld", (long long)number);
    return &ways_of(lua)->crossings.items[number - 1];
}

static int set_crossing(lua_State *lua) {
    Ways *ways = open_ways(lua);
    Aspect aspect = choice_read(lua, "the aspect", luaL_checkstring(lua, 2), ASPECTS);
    return give_boolean(lua, crossing_set(ways, crossing_argument(lua), aspect));
}

static const Record CROSSING_SITE_RECORD = {
    "byway.CrossingSite", "",
    (const Field[]){
        {"line", AS_TABLE, 0, "Of the passage, across the street.", .type = "number[][]"},
        {"level", AS_INTEGER, .about = ""},
        {"water", AS_BOOLEAN, .about = "It is of boats, and so a bridge that opens."},
        {"barriers", AS_TABLE, 0, "The middle of each lane, just ahead of where its traffic waits.",
         .type = "{x: number, y: number, heading: number, level: integer, width: number, at_kerb: boolean}[]"},
        {0}}};

static int describe_site(lua_State *lua) {
    const Crossing *crossing = crossing_argument(lua);
    const Passage *passage = ways_passage(ways_of(lua), crossing->passage);
    lua_newtable(lua);
    set_line(lua, &passage->path, crossing_from(crossing), crossing_to(crossing));
    set_integer(lua, "level", passage->patches.items[crossing->first].levels[0]);
    set_boolean(lua, "water", map_rig(map_of(lua), passage->rig)->floats);
    lua_newtable(lua);
    array_each(barrier, &crossing->barriers) {
        lua_newtable(lua);
        set_pose(lua, barrier->pose, barrier->level);
        set_number(lua, "width", barrier->width);
        set_boolean(lua, "at_kerb", barrier->is_at_kerb);
        append_to_list(lua);
    }
    lua_setfield(lua, -2, "barriers");
    return 1;
}

const Module WAYS_MODULE = {
    .name = "ways",
    .about = "Railways and canals. A passage is one way along them, and a convoy is a train, a tram or a boat on one. "
             "[Lines](transit.md) are built on these.",
    .entries =
        (const Entry[]){
            {"nearest", nearest, "kind: string; x: number; y: number; range?: number", "byway.Road?; number",
             "The nearest that the kind can run on, and the share of its length. The range is from its edge."},
            {"plan", plan, "kind: string; halts: number[][]", "integer?; integer?",
             "A passage that calls within 12 m of each `{x, y}` and never reverses; or nil, and the first out of "
             "reach."},
            {"drop", drop, "passage: integer", "", "Once for each `plan`. It goes when its last convoy has."},
            {"passage", describe_passage, "passage: integer", "byway.Passage", ""},
            {"dispatch", dispatch, "passage: integer", "integer?",
             "Orders a convoy, and gives its id in the trace; nil if an edit has broken the passage."},
            {"convoys", list_convoys, "", "integer[]", ""},
            {"convoy", describe_convoy, "id: integer", "byway.Convoy?", "Nil once it has gone."},
            {"dwell", dwell, "id: integer; seconds: number", "boolean",
             "It leaves its halt so long from now, in place of after 30 s. False unless it stands at one."},
            {"remove", withdraw, "id: integer", "boolean", "Ends its run here, as `diverted`."},
            {"crossings", list_crossings, "", "byway.LevelCrossing[]",
             "Where passages meet streets on one level. After an edit there are none until the next step."},
            {"set", set_crossing, "crossing: integer; aspect: \"open\"|\"closing\"|\"closed\"", "boolean",
             "By its place in that list. False if traffic is still on it, or a convoy needs it to stay closed."},
            {"site", describe_site, "crossing: integer", "byway.CrossingSite", "For drawing it."},
            {0}},
    .records =
        (const Record *const[]){&PASSAGE_RECORD, &CONVOY_RECORD, &LEVEL_CROSSING_RECORD, &CROSSING_SITE_RECORD, NULL},
};
