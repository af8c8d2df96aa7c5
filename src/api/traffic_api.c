/* byway.traffic: asking for vehicles. */
#include "api/events.h"
#include "api/handles.h"
#include "api/libraries.h"
#include "api/parts_api.h"
#include "api/physics_api.h"
#include "api/routing.h"

#include "api/demand_api.h"

#define A_YEAR 3.2e7 /* s */

typedef struct {
    FlowDef flow;
    const char *kind;
} TripOptions;

typedef struct {
    double share;
    const char *direction;
    double stop;
} PlaceDef;

static const Record PLACE_RECORD = {
    "byway.Place", "A point on a road.",
    (const Field[]){{"road", AS_ANYTHING, 0, "", .type = "byway.Road"},
                    {"at?", AS_NUMBER, offsetof(PlaceDef, share),
                     "The share of the way from its `from` to its `to`; half by default.", 0, 1, NULL},
                    {"direction?", AS_TEXT, offsetof(PlaceDef, direction), "Either, by default.",
                     .type = "\"forward\"|\"backward\"|\"both\""},
                    {"stop?", AS_NUMBER, offsetof(PlaceDef, stop),
                     "In a `via`: the seconds for which it stops there, in its lane.", 0, A_YEAR, NULL},
                    {0}}};

#define ENDPOINT_TYPE "byway.Node|byway.Road|byway.Place"
#define TRIP_FIELDS                                                                                                    \
    {"from", AS_ANYTHING, 0, "Where it starts.", .type = ENDPOINT_TYPE},                                               \
        {"to", AS_ANYTHING, 0, "Where it ends.", .type = ENDPOINT_TYPE},                                               \
        {"via?", AS_TABLE, 0, "Passed in this order, however slow that is.", .type = "(byway.Road|byway.Place)[]"},    \
        {"kind?", AS_TEXT, offsetof(TripOptions, kind), .about = "A vehicle's id."},                                   \
        {"speed?",                                                                                                     \
         AS_NUMBER,                                                                                                    \
         offsetof(TripOptions, flow.speed),                                                                            \
         "The most that it starts at; by default as fast as is safe.",                                                 \
         0,                                                                                                            \
         100,                                                                                                          \
         NULL},                                                                                                        \
    {                                                                                                                  \
        "start?", AS_NUMBER, offsetof(TripOptions, flow.start), "The time; by default now.", 0, A_YEAR, NULL           \
    }

static const Record TRIP_RECORD = {
    "byway.Trip", "",
    (const Field[]){TRIP_FIELDS,
                    {"laps?", AS_INTEGER, offsetof(TripOptions, flow.laps),
                     "Times round, when `to` lies behind `from` on its road.", 1, 100000, NULL},
                    {0}}};

static const Record FLOW_RECORD = {
    "byway.Flow", "",
    (const Field[]){
        TRIP_FIELDS,
        {"stop?", AS_NUMBER, offsetof(TripOptions, flow.stop), "The time; by default never.", 0, INFINITY, NULL},
        {"per_hour", AS_NUMBER, offsetof(TripOptions, flow.per_hour), "Those who find no gap queue to enter.", 0,
         100000, NULL},
        {"mix?", AS_TABLE, 0, "Weights by kind, in place of `kind`.", .type = "table<string, number>"},
        {"even?", AS_BOOLEAN, offsetof(TripOptions, flow.even), .about = "Evenly spaced, and not Poisson."},
        {"name?", AS_TEXT, offsetof(TripOptions, flow.name), .about = "For statistics."},
        {0}}};

static const Record KEEP_RECORD = {
    "byway.KeepOptions", "",
    (const Field[]){{"mix?", AS_TABLE, 0, "Weights by kind.", .type = "table<string, number>"},
                    {"edges?", AS_NUMBER, offsetof(Population, edge_share),
                     "The share of trips that start, and of those that end, at the map's edges.", 0, 1, NULL},
                    {0}}};

Endpoint endpoint_read(lua_State *lua, const char *name) {
    static const char *const directions[] = {"forward", "backward", "both", NULL};
    PlaceDef place = {0.5, "both", 0};
    if (lua_istable(lua, -1)) {
        record_read(lua, -1, &PLACE_RECORD, &place);
        lua_getfield(lua, -1, "road");
    } else if (handle_test(lua, -1, HANDLE_NODE)) {
        return (Endpoint){.place = check_node(lua, -1)};
    }
    if (!handle_test(lua, -1, HANDLE_ROAD))
        raise_error(lua, "'%s' must be a node, a road or a place on a road", name);
    return (Endpoint){check_road(lua, -1), place.share,
                      FLOW_FORWARD + choice_read(lua, "'direction'", place.direction, directions), place.stop};
}

static void mix_add(lua_State *lua, Mix *mix, const char *kind, double weight) {
    if (!(weight >= 0 && isfinite(weight)))
        raise_error(lua, "the weight of '%s' in a mix must be a number, 0 or more", kind);
    if (mix->count == MOST_KINDS_IN_MIX)
        raise_error(lua, "a mix can have no more than %d kinds", MOST_KINDS_IN_MIX);
    int index = kind_index(lua, kind);
    if (weight == 0)
        return;
    /* Kept in order of name, for the order of a table's keys differs from run to run. */
    const Kind *kinds = traffic_of(lua)->kinds.items;
    int slot = mix->count++;
    for (; slot > 0 && strcmp(kinds[mix->kinds[slot - 1]].name, kind) > 0; slot--) {
        mix->kinds[slot] = mix->kinds[slot - 1];
        mix->weights[slot] = mix->weights[slot - 1];
    }
    mix->kinds[slot] = index;
    mix->weights[slot] = weight;
}

Mix mix_read(lua_State *lua, int index, const char *kind) {
    Mix mix = {0};
    if (!lua_istable(lua, index) || lua_getfield(lua, index, "mix") != LUA_TTABLE) {
        mix_add(lua, &mix, kind ? kind : default_id(lua, "vehicle"), 1);
        return mix;
    }
    int count = ordered_keys_push(lua, -1);
    for (int i = 1; i <= count; i++, lua_pop(lua, 2)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING)
            raise_error(lua, "a mix is like { car = 85, bus = 5 }");
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -4);
        mix_add(lua, &mix, lua_tostring(lua, -2), lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN);
    }
    if (mix.count == 0)
        raise_error(lua, "a mix needs a kind with some weight");
    return mix;
}

Traffic *open_traffic(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    if (scripts->world->schedule.catching_up || scripts->world->traffic->demand->serving)
        raise_error(lua, "traffic cannot be asked for from within this function");
    settled_map(lua);
    return traffic_of(lua);
}

static void via_read(lua_State *lua, FlowDef *def) {
    def->via_count = lua_getfield(lua, 1, "via") == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    if (def->via_count > MOST_VIAS)
        raise_error(lua, "'via' can list no more than %d places", MOST_VIAS);
    int list = lua_gettop(lua);
    for (int i = 0; i < def->via_count; i++) {
        lua_rawgeti(lua, list, i + 1);
        if (!lua_istable(lua, -1) && !handle_test(lua, -1, HANDLE_ROAD))
            raise_error(lua, "'via' is a list of roads, or of places on roads");
        def->via[i] = endpoint_read(lua, "road");
        lua_settop(lua, list);
    }
}

static FlowDef trip_read(lua_State *lua, const Record *record) {
    TripOptions options = {.flow = {.speed = INFINITY, .stop = INFINITY}};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, record, &options);
    lua_getfield(lua, 1, "from");
    options.flow.from = endpoint_read(lua, "from");
    lua_getfield(lua, 1, "to");
    options.flow.to = endpoint_read(lua, "to");
    via_read(lua, &options.flow);
    options.flow.mix = mix_read(lua, 1, options.kind);
    return options.flow;
}

static int spawn(lua_State *lua) {
    FlowDef def = trip_read(lua, &TRIP_RECORD);
    uint64_t id;
    Error error;
    if (!demand_order(open_traffic(lua), &def, &id, &error))
        raise_error(lua, "%s", error.message);
    handle_push(lua, HANDLE_VEHICLE, (Entity){0}, (int64_t)id);
    Handle *handle = lua_touserdata(lua, -1);
    if (!handle->finished) /* a reload orders again one that may have arrived */
        handle->trip = (Trip){.id = id, .kind = def.mix.kinds[0]};
    return 1;
}

static int swept_path(lua_State *lua) {
    FlowDef def = trip_read(lua, &TRIP_RECORD);
    return swept_path_push(lua, open_traffic(lua), &def);
}

static int add_flow(lua_State *lua) {
    FlowDef def = trip_read(lua, &FLOW_RECORD);
    int flow;
    Error error;
    if (!demand_add_flow(open_traffic(lua), &def, &flow, &error))
        raise_error(lua, "%s", error.message);
    return give_integer(lua, flow + 1);
}

static void set_population(lua_State *lua, const Population *population) {
    Error error;
    if (!demand_set_population(open_traffic(lua), population, &error))
        raise_error(lua, "%s", error.message);
}

static int keep(lua_State *lua) {
    double count = finite_argument(lua, 1);
    if (count < 0 || count > MOST_VEHICLES)
        raise_error(lua, "the count must be from 0 to %d", MOST_VEHICLES);
    Population population = {.count = (int)count};
    record_read(lua, 2, &KEEP_RECORD, &population);
    if (scripts_of(lua)->def.replaces_demand)
        return 0;
    population.mix = mix_read(lua, 2, NULL);
    set_population(lua, &population);
    return 0;
}

static int clear(lua_State *lua) {
    demand_clear(open_traffic(lua));
    lua_newtable(lua);
    event_raise(lua, "demand_cleared");
    return 0;
}

/* As when a run is resumed with the flags that it began with. */
static bool is_kept_already(const Traffic *traffic, const Population *population) {
    const Population *kept = &traffic->demand->population;
    bool is_same = traffic->steps > 0 && population->count > 0 && kept->count == population->count &&
                   kept->edge_share == population->edge_share && kept->mix.count == population->mix.count;
    for (int i = 0; i < kept->mix.count; i++)
        is_same = is_same && kept->mix.kinds[i] == population->mix.kinds[i] &&
                  kept->mix.weights[i] == population->mix.weights[i];
    return is_same;
}

void traffic_keep_from_text(lua_State *lua, int count, const char *mix) {
    Population population = {.count = count};
    if (!mix)
        mix_add(lua, &population.mix, default_id(lua, "vehicle"), 1);
    while (mix && *mix) {
        const char *kind = lua_pushlstring(lua, mix, strcspn(mix, "=,"));
        mix += strlen(kind);
        char *end = (char *)mix;
        mix_add(lua, &population.mix, kind, *mix == '=' ? strtod(mix + 1, &end) : 1);
        mix = end + (*end == ',');
        lua_pop(lua, 1);
    }
    if (population.mix.count == 0)
        raise_error(lua, "a mix needs a kind with some weight");
    if (is_kept_already(traffic_of(lua), &population))
        return;
    clear(lua);
    set_population(lua, &population);
}

static int list_vehicles(lua_State *lua) {
    lua_createtable(lua, ecs_count(traffic_of(lua)->vehicles), 0);
    ecs_each(Vehicle, vehicle, traffic_of(lua)->vehicles) {
        if (vehicle->legs.count == 0)
            continue;
        vehicle_push(lua, vehicle);
        append_to_list(lua);
    }
    return 1;
}

static const Record TOTALS_RECORD = {"byway.Totals", "As `--json` has them.",
                                     (const Field[]){{"on_road", AS_INTEGER, .about = ""},
                                                     {"waiting", AS_INTEGER, .about = "For a gap to start in."},
                                                     {"spawned", AS_INTEGER, .about = ""},
                                                     {"arrived", AS_INTEGER, .about = ""},
                                                     {"diverted", AS_INTEGER, .about = ""},
                                                     {"removed", AS_INTEGER, .about = ""},
                                                     {"collisions", AS_INTEGER, .about = ""},
                                                     {"longest_wait", AS_NUMBER, .about = ""},
                                                     {"mean_speed", AS_NUMBER, .about = ""},
                                                     {0}}};

static int totals(lua_State *lua) {
    const Traffic *traffic = traffic_of(lua);
    lua_newtable(lua);
    set_integer(lua, "on_road", world_count_travellers(scripts_of(lua)->world));
    set_integer(lua, "waiting", demand_waiting(traffic->demand, traffic_time(traffic)));
    set_integer(lua, "spawned", traffic->totals.spawned);
    set_integer(lua, "arrived", traffic->totals.arrived);
    set_integer(lua, "diverted", traffic->totals.diverted);
    set_integer(lua, "removed", traffic->totals.removed);
    set_integer(lua, "collisions", traffic->totals.collisions);
    set_number(lua, "longest_wait", traffic->totals.longest_wait);
    set_number(lua, "mean_speed", traffic_mean_speed(traffic));
    return 1;
}

const Module TRAFFIC_MODULE = {
    .name = "traffic",
    .about = "",
    .entries =
        (const Entry[]){
            {"spawn", spawn, "trip: byway.Trip", "byway.Vehicle",
             "Orders one vehicle, which starts as soon as there is a gap."},
            {"swept_path", swept_path, "trip: byway.Trip", "byway.Part[][]?",
             "The parts of a vehicle on that trip, at every half metre; nil if it has no way to go."},
            {"flow", add_flow, "flow: byway.Flow", "integer", "Adds a stream of vehicles, and gives its number."},
            {"flows", demand_list_flows, "", "byway.FlowState[]", "Those that have not ended."},
            {"change", demand_change, "flow: integer; change: byway.FlowChange", "", "Changes a flow from now on."},
            {"kept", demand_describe_kept, "", "integer; byway.KeepOptions", "What `keep` was last given."},
            {"keep", keep, "count: number; options?: byway.KeepOptions", "", "Keeps so many vehicles on random trips."},
            {"clear", clear, "", "", "Ends all demand. Those on the road drive on."},
            {"heading_for", turns_demand, "turns: byway.Turn[]; range?: number; moving?: boolean", "integer",
             "The sum of each turn's `demand`, in one call."},
            {"vehicles", list_vehicles, "", "byway.Vehicle[]", "Those on the road."},
            {"park", park_vehicle, "parking: byway.Parking", "byway.Vehicle",
             "Stands one at the kerb, or in the parking lane."},
            {"parked", list_parked, "", "byway.Vehicle[]", ""},
            {"totals", totals, "", "byway.Totals", ""},
            {0}},
    .records =
        (const Record *const[]){&TRIP_RECORD, &FLOW_RECORD, &FLOW_STATE_RECORD, &FLOW_CHANGE_RECORD, &PLACE_RECORD,
                                &PART_RECORD, &PARKING_RECORD, &KEEP_RECORD, &TOTALS_RECORD, NULL},
    .classes = (const Class *const[]){&VEHICLE_CLASS, NULL},
};
