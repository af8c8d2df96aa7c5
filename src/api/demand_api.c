#include "api/demand_api.h"

#include "api/state.h"

const Record FLOW_STATE_RECORD = {
    "byway.FlowState", "",
    (const Field[]){{"number", AS_INTEGER, .about = ""},
                    {"name?", AS_TEXT, .about = ""},
                    {"per_hour", AS_NUMBER, .about = ""},
                    {"mix", AS_TABLE, 0, "Weights by kind.", .type = "table<string, number>"},
                    {"waiting", AS_INTEGER, .about = "For a gap to start in."},
                    {"from?", AS_TABLE, 0, "As `{x, y}`; none if that place has been edited away.", .type = "number[]"},
                    {"to?", AS_TABLE, 0, "Likewise.", .type = "number[]"},
                    {0}}};

const Record FLOW_CHANGE_RECORD = {
    "byway.FlowChange", "",
    (const Field[]){{"per_hour?", AS_NUMBER, offsetof(FlowDef, per_hour), "", 0, 100000, NULL},
                    {"mix?", AS_TABLE, 0, "Weights by kind.", .type = "table<string, number>"},
                    {"stop?", AS_NUMBER, offsetof(FlowDef, stop),
                     "The time at which it ends. If that has come, those who wait to start give up.", 0, INFINITY,
                     NULL},
                    {0}}};

static void set_mix(lua_State *lua, const Mix *mix) {
    lua_newtable(lua);
    for (int i = 0; i < mix->count; i++)
        set_number(lua, traffic_of(lua)->kinds.items[mix->kinds[i]].name, mix->weights[i]);
    lua_setfield(lua, -2, "mix");
}

static void set_endpoint(lua_State *lua, const char *name, Endpoint endpoint) {
    const Node *node = map_node(map_of(lua), endpoint.place);
    const Road *road = map_road(map_of(lua), endpoint.place);
    if (!node && !(road && road->centre.segments.count > 0))
        return;
    Vec2 point = node ? node->position : path_pose(&road->centre, endpoint.share * road->centre.length, 0).position;
    set_point(lua, name, point);
}

int demand_list_flows(lua_State *lua) {
    const Traffic *traffic = traffic_of(lua);
    lua_newtable(lua);
    for (int i = 0; i < traffic->demand->flows.count; i++) {
        const Source *flow = &traffic->demand->flows.items[i];
        bool was_cleared = isinf(flow->next_time) && flow->def.per_hour > 0;
        if (was_cleared || flow->def.stop <= traffic_time(traffic))
            continue;
        lua_createtable(lua, 0, 8);
        set_integer(lua, "number", i + 1);
        set_text(lua, "name", flow->def.name);
        set_number(lua, "per_hour", flow->def.per_hour);
        set_integer(lua, "waiting", flow->waiting.count);
        set_mix(lua, &flow->def.mix);
        set_endpoint(lua, "from", flow->def.from);
        set_endpoint(lua, "to", flow->def.to);
        append_to_list(lua);
    }
    return 1;
}

int demand_change(lua_State *lua) {
    Traffic *traffic = open_traffic(lua);
    lua_Integer number = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, number >= 1 && number <= traffic->demand->flows.count, 1, "no flow has that number");
    luaL_checktype(lua, 2, LUA_TTABLE);
    FlowDef def = traffic->demand->flows.items[number - 1].def;
    record_read(lua, 2, &FLOW_CHANGE_RECORD, &def);
    if (lua_getfield(lua, 2, "mix") != LUA_TNIL)
        def.mix = mix_read(lua, 2, NULL);
    Error error;
    if (!demand_change_flow(traffic, (int)number - 1, &def, &error))
        raise_error(lua, "%s", error.message);
    return 0;
}

int demand_describe_kept(lua_State *lua) {
    const Population *population = &traffic_of(lua)->demand->population;
    lua_pushinteger(lua, population->count);
    lua_newtable(lua);
    set_number(lua, "edges", population->edge_share);
    if (population->mix.count > 0)
        set_mix(lua, &population->mix);
    return 2;
}
