/* The script that says where parking spots lie and which a driver takes, and the events of parking. */
#include "api/parking_api.h"

#include "api/events.h"
#include "api/reload.h"

enum { MOST_ROWS = 16 };

const char *const BAY_STYLES[] = {[BAY_PARALLEL] = "parallel", [BAY_ANGLED] = "angled", [BAY_SQUARE] = "square", NULL};

typedef struct {
    ParkingHabits habits;
    const char *design, *lets_by;
} RuleDef;

typedef struct {
    const char *style, *side, *on;
    int lane;
    double share;
} RowDef;

const Record PARKING_RULE_RECORD = {
    "byway.ParkingRule", "The default one is used.",
    (const Field[]){
        {"rows", AS_FUNCTION, 0, "Where spots are wanted, best first. Asked again when the road or its site changes.",
         .type = "fun(road: byway.Road): byway.ParkingRow[]"},
        {"cost", AS_FUNCTION, 0,
         "Of a free spot, from the metres to drive to it, from it to the goal, and searched so far. A driver takes the "
         "cheapest, and none that gets nil.",
         .type = "fun(drive: number, walk: number, searched: number, style: string): number?"},
        {"look", AS_NUMBER, offsetof(RuleDef, habits.look), "How far from its goal a driver begins to search.", 1, 1000,
         NULL},
        {"sight", AS_NUMBER, offsetof(RuleDef, habits.sight),
         "It knows of free spots within so much driving, and as much again as it has searched.", 10, 3000, NULL},
        {"patience", AS_NUMBER, offsetof(RuleDef, habits.patience),
         "Seconds that it waits to get into a spot before it looks for another.", 2, 200, NULL},
        {"design", AS_TEXT, offsetof(RuleDef, design), .about = "The kind of vehicle that spots are made for."},
        {"lets_by", AS_TEXT, offsetof(RuleDef, lets_by),
         .about = "The kind that must get by without leaving its lane."},
        {0}}};

const Record PARKING_ROW_RECORD = {
    "byway.ParkingRow", "A spot is left out where a car could not get in, or would be in the way.",
    (const Field[]){{"style", AS_TEXT, offsetof(RowDef, style), "", .type = "\"parallel\"|\"angled\"|\"square\""},
                    {"lane?", AS_INTEGER, offsetof(RowDef, lane),
                     "That it lies in, counted from the left of the road as built.", 1, 100, NULL},
                    {"side?", AS_TEXT, offsetof(RowDef, side),
                     "Or it lies beyond this edge of the road, on open ground.", .type = "\"left\"|\"right\""},
                    {"on?", AS_TEXT, offsetof(RowDef, on), .about = "And then only on areas with this surface."},
                    {"share?", AS_NUMBER, offsetof(RowDef, share),
                     "Of its spots that are kept, evenly; all by default.", 0, 1, NULL},
                    {0}}};

#define PARKED_FIELDS                                                                                                  \
    {"vehicle", AS_ANYTHING, 0, "", .type = "byway.Vehicle"}, {                                                        \
        "spot", AS_TABLE, 0, "", .type = "byway.ParkingSpot"                                                           \
    }

const Record PARKED_RECORD = {
    EVENT_PREFIX "parked", "A car that was sent to park has done so.",
    (const Field[]){PARKED_FIELDS, {"searched", AS_NUMBER, .about = "The distance that it drove in search."}, {0}}};

const Record REPARKED_RECORD = {EVENT_PREFIX "reparked", "A parked car has been towed, for its spot has gone.",
                                (const Field[]){PARKED_FIELDS, {0}}};

int define_parking(lua_State *lua) {
    RuleDef def;
    definition_store(lua, "parking", &PARKING_RULE_RECORD, &def);
    return 0;
}

static void push_rule(lua_State *lua) {
    definition_push(lua, "parking", default_id(lua, "parking"));
}

/* One call of the rule. */
typedef struct {
    const char *name; /* of its function */
    Entity road;
    BayRows *rows;
    const BayOffer *offer;
    double cost;
} Question;

static BayRow row_read(lua_State *lua) {
    static const char *const sides[] = {"left", "right", NULL};
    RowDef def = {.share = 1};
    if (!lua_istable(lua, -1))
        raise_error(lua, "each of a parking rule's rows must be a table");
    record_read(lua, -1, &PARKING_ROW_RECORD, &def);
    if ((def.lane > 0) == (def.side != NULL))
        raise_error(lua, "a row of parking spots needs either a 'lane' or a 'side'");
    return (BayRow){.style = choice_read(lua, "'style'", def.style, BAY_STYLES),
                    .lane = def.lane - 1,
                    .side = def.side ? 1 - 2 * choice_read(lua, "'side'", def.side, sides) : 0,
                    .surface = def.on ? surface_read(lua, def.on).source : 0,
                    .share = def.share};
}

static int call_rows(lua_State *lua) {
    const Question *question = lua_touserdata(lua, 1);
    push_rule(lua);
    if (lua_getfield(lua, -1, "rows") == LUA_TNIL)
        return 0;
    handle_push(lua, HANDLE_ROAD, question->road, 0);
    lua_call(lua, 1, 1);
    int list = lua_gettop(lua);
    if (!lua_istable(lua, list) || lua_rawlen(lua, list) > MOST_ROWS)
        raise_error(lua, "a parking rule's 'rows' must give a list of up to %d rows", MOST_ROWS);
    for (int i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i++) {
        BayRow row = row_read(lua);
        array_push(question->rows, row);
        lua_settop(lua, list);
    }
    return 0;
}

static int call_cost(lua_State *lua) {
    Question *question = lua_touserdata(lua, 1);
    push_rule(lua);
    if (lua_getfield(lua, -1, "cost") == LUA_TNIL)
        return 0;
    lua_pushnumber(lua, question->offer->drive);
    lua_pushnumber(lua, question->offer->walk);
    lua_pushnumber(lua, question->offer->searched);
    lua_pushstring(lua, BAY_STYLES[question->offer->style]);
    lua_call(lua, 4, 1);
    if (!lua_isnil(lua, -1) && lua_type(lua, -1) != LUA_TNUMBER)
        raise_error(lua, "a parking rule's 'cost' must give a number or nil, not a %s", luaL_typename(lua, -1));
    question->cost = lua_isnil(lua, -1) ? INFINITY : lua_tonumber(lua, -1);
    return 0;
}

static int switch_off(lua_State *lua) {
    const Question *question = lua_touserdata(lua, 1);
    push_rule(lua);
    set_text(lua, question->name, NULL);
    return 0;
}

static void ask(Scripts *scripts, lua_CFunction call, Question *question) {
    Error error;
    if (!scripts_protect_rule(scripts, call, question, &error) && scripts_protect(scripts, switch_off, question, NULL))
        scripts_report(scripts, "this parking rule's function", error.message);
}

static void rows(void *context, Entity road, BayRows *wanted) {
    ask(context, call_rows, &(Question){.name = "rows", .road = road, .rows = wanted});
}

/* Without its function, drivers take the spot nearest their goal. */
static double cost(void *context, const BayOffer *offer) {
    Question question = {.name = "cost", .offer = offer, .cost = offer->walk};
    ask(context, call_cost, &question);
    return question.cost;
}

static int read_habits(lua_State *lua) {
    ParkingHabits *habits = lua_touserdata(lua, 1);
    push_rule(lua);
    *habits = (ParkingHabits){number_field(lua, -1, "look", 0), number_field(lua, -1, "sight", 0),
                              number_field(lua, -1, "patience", 0)};
    return 0;
}

static ParkingHabits habits(void *context) {
    ParkingHabits read = {.look = 50, .sight = 100, .patience = 20};
    scripts_protect(context, read_habits, &read, NULL);
    return read;
}

typedef struct {
    const Parker *parker;
    const char *event;
} Tidings;

static int raise_parked(lua_State *lua) {
    const Tidings *tidings = lua_touserdata(lua, 1);
    lua_newtable(lua);
    body_push(lua, tidings->parker->entity);
    lua_setfield(lua, -2, "vehicle");
    bay_push(lua, tidings->parker->bay);
    lua_setfield(lua, -2, "spot");
    if (strcmp(tidings->event, "parked") == 0)
        set_number(lua, "searched", tidings->parker->searched);
    timer_add(lua, traffic_of(lua)->steps, tidings->event);
    return 0;
}

static void tell(void *context, const Parker *parker, bool was_moved) {
    Tidings tidings = {parker, was_moved ? "reparked" : "parked"};
    Error error;
    if (event_wanted(context, tidings.event) && !scripts_protect(context, raise_parked, &tidings, &error))
        scripts_report(context, "this event", error.message);
}

void parking_attach(Scripts *scripts) {
    scripts->world->parking->rules = (ParkingRules){scripts, rows, habits, cost, tell};
}

Parking *open_parking(lua_State *lua) {
    Parking *parking = parking_of(lua);
    if (scripts_in_rule(scripts_of(lua)))
        return parking;
    settled_map(lua);
    if (!parking->is_open) {
        int top = lua_gettop(lua);
        RuleDef def = {0};
        push_rule(lua);
        record_read(lua, -1, &PARKING_RULE_RECORD, &def);
        int kind = kind_index(lua, def.design);
        parking->design = traffic_of(lua)->kinds.items[kind].traveller;
        if (parking->design.rig || traveller_is_narrow(&parking->design))
            raise_error(lua, "parking spots must be made for a car, which a %s is not", def.design);
        parking->widest = kind_body(lua, def.lets_by);
        parking->is_open = true;
        lua_settop(lua, top);
    }
    parking_meet_map(parking);
    return parking;
}
