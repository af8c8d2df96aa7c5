/* byway.walking: people on foot. */
#include "api/walking_api.h"

#include "api/budget.h"
#include "api/plain.h"
#include "traffic/demand.h"

#define POINT_TYPE "number[]"
#define NO_WAY "no footway leads there"
#define MOST_DEVIATIONS 2.5 /* by which a walker's speed differs from its kind's */
#define WIDEST_SEARCH 1e4   /* m */
#define USUAL_RANGE 200.0   /* m */

enum { WORK_PER_WALKER = 100, WORK_PER_CORNER = 2, MOST_PLACE_TRIES = 200 };

typedef struct {
    const char *kind;
    double speed;
    bool stays;
} WalkDef;

#define TAG_FIELD                                                                                                      \
    { "tag?", AS_ANYTHING, 0, "Plain data, which comes back with the walker.", .type = "any" }
#define STAY_FIELD                                                                                                     \
    { "stay?", AS_BOOLEAN, offsetof(WalkDef, stays), .about = "It stands at its goal until it is sent on, or leaves." }

static const Record WALK_RECORD = {
    "byway.Walk", "A point is `{x, y}` or `{x, y, level}`, and may lie up to 300 m from a footway.",
    (const Field[]){
        {"from", AS_TABLE, 0, "It comes out there, or as near as is clear of vehicles.", .type = POINT_TYPE},
        {"to?", AS_TABLE, 0, "Without one it stays where it is.", .type = POINT_TYPE},
        {"id?", AS_ANYTHING, 0, "Of one who has walked before, or from `new_id`.", .type = "integer"},
        {"kind?", AS_TEXT, offsetof(WalkDef, kind), .about = "A walker's id."},
        {"speed?", AS_NUMBER, offsetof(WalkDef, speed), "By default its own, the same on every walk.", 0.1,
         FASTEST_WALKER, NULL},
        STAY_FIELD,
        TAG_FIELD,
        {0}}};

static const Record SEND_RECORD = {"byway.SendOptions", "", (const Field[]){STAY_FIELD, TAG_FIELD, {0}}};

static const Record WALKER_RECORD = {
    "byway.Walker", "As it was when it was asked for.",
    (const Field[]){{"id", AS_INTEGER, .about = "As in the trace."},
                    {"kind", AS_TEXT, .about = ""},
                    {"state", AS_TEXT, 0,
                     "It waits at a kerb, stays at its goal, and is indoors until it has come out.",
                     .type = "\"walking\"|\"waiting\"|\"crossing\"|\"staying\"|\"indoors\""},
                    {"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {"level", AS_INTEGER, .about = ""},
                    {"heading", AS_NUMBER, .about = ""},
                    {"speed", AS_NUMBER, .about = ""},
                    {"waited", AS_NUMBER, .about = "At this kerb."},
                    {"seconds", AS_NUMBER, .about = "Since this walk began."},
                    {"distance", AS_NUMBER, .about = "Likewise."},
                    {"tag?", AS_ANYTHING, 0, "", .type = "any"},
                    {0}}};

static const Record TOTALS_RECORD = {"byway.WalkingTotals", "Since the world began.",
                                     (const Field[]){{"started", AS_INTEGER, .about = "Walks."},
                                                     {"arrived", AS_INTEGER, .about = ""},
                                                     {"stranded", AS_INTEGER, .about = ""},
                                                     {"longest_wait", AS_NUMBER, .about = "At a kerb."},
                                                     {0}}};

static Walking *changeable_walking(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "walkers cannot be changed from within a rule; byway.after can ask for a call");
    return walking_of(lua);
}

static Whereabouts whereabouts_read(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    Whereabouts place = {point_read(lua, index, what), 0};
    Error error;
    if (!map_check_position(place.position, &error))
        raise_error(lua, "%s: %s", what, error.message);
    int is_integer = lua_rawgeti(lua, index, 3) == LUA_TNIL;
    lua_Integer level = is_integer ? 0 : lua_tointegerx(lua, -1, &is_integer);
    if (!is_integer || level < -DEEPEST_LEVEL || level > DEEPEST_LEVEL)
        raise_error(lua, "the level of %s must be a whole number from %d to %d", what, -DEEPEST_LEVEL, DEEPEST_LEVEL);
    lua_pop(lua, 1);
    place.level = (int)level;
    return place;
}

static Footways *current_footways(lua_State *lua) {
    if (scripts_of(lua)->world->schedule.catching_up)
        raise_error(lua, "footways are not known while the map is being derived");
    Footways *footways = &walking_of(lua)->finder.footways;
    footways_meet_map(footways, settled_map(lua));
    return footways;
}

static void charge_search(lua_State *lua) {
    budget_note_errand(scripts_of(lua), WORK_PER_WALKER + WORK_PER_CORNER * walking_of(lua)->finder.work);
    walking_of(lua)->finder.work = 0;
}

static int new_id(lua_State *lua) {
    return give_integer(lua, (lua_Integer)++changeable_walking(lua)->traffic->demand->last_id);
}

static uint64_t id_read(lua_State *lua, const Walking *walking) {
    uint64_t last = walking->traffic->demand->last_id;
    if (lua_getfield(lua, 1, "id") == LUA_TNIL)
        return last + 1;
    lua_Integer id = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
    if (id < 1 || (uint64_t)id > last)
        raise_error(lua, "'id' must be one that `start` or `new_id` has given");
    if (walking_find(walking, (uint64_t)id))
        raise_error(lua, "walker %lld is out already; `send` gives it a new goal", (long long)id);
    return (uint64_t)id;
}

/* All that is random about a person follows from its id, so that it is the same each time that it comes out. */
static WalkerDef walker_def(lua_State *lua, const WalkDef *walk, uint64_t id) {
    Walking *walking = walking_of(lua);
    const char *kind = walk->kind ? walk->kind : default_id(lua, "walker");
    double spread;
    WalkerDef def = {.id = id, .tastes = walker_kind_tastes(lua, kind, &spread)};
    def.kind = walking_kind(walking, kind);
    Random random = random_stream(hash_integer(walking->traffic->seed, id), "walker");
    double radius = sqrt(2 * random_exponential(&random, 1));
    double deviations = clamp(radius * cos(random_between(&random, 0, 2 * M_PI)), -MOST_DEVIATIONS, MOST_DEVIATIONS);
    def.tastes.speed =
        walk->speed > 0 ? walk->speed : clamp(def.tastes.speed * (1 + spread * deviations), 0.1, FASTEST_WALKER);
    def.aside = (1 - 2 * square(random_share(&random))) * (walking->traffic->map->left_hand ? 1 : -1);
    return def;
}

static int start(lua_State *lua) {
    Walking *walking = changeable_walking(lua);
    WalkDef walk = {0};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &WALK_RECORD, &walk);
    if (walking->walkers.count == MOST_WALKERS)
        raise_error(lua, "no more than %d can walk at once", MOST_WALKERS);
    current_footways(lua);
    WalkerDef def = walker_def(lua, &walk, id_read(lua, walking));
    lua_getfield(lua, 1, "from");
    def.from = whereabouts_read(lua, -1, "'from'");
    bool has_goal = lua_getfield(lua, 1, "to") != LUA_TNIL;
    Whereabouts goal = has_goal ? whereabouts_read(lua, -1, "'to'") : def.from;
    lua_getfield(lua, 1, "tag");
    plain_copy(lua, -1, "a walker's tag");
    Walker *walker = walking_add(walking, &def);
    walker->stays = walk.stays || !has_goal;
    bool has_way = !has_goal || walking_send(walking, walker, goal);
    if (!has_way)
        walking_remove(walking, walker);
    else if (def.id > walking->traffic->demand->last_id)
        walking->traffic->demand->last_id = def.id;
    if (has_way)
        walker_set_tag(lua, def.id);
    charge_search(lua);
    return has_way ? give_integer(lua, (lua_Integer)def.id) : give_failure(lua, NO_WAY);
}

static Walker *walker_argument(lua_State *lua) {
    return walking_find(walking_of(lua), (uint64_t)luaL_checkinteger(lua, 1));
}

static int send(lua_State *lua) {
    Walking *walking = changeable_walking(lua);
    Whereabouts goal = whereabouts_read(lua, 2, "the goal");
    WalkDef walk = {0};
    record_read(lua, 3, &SEND_RECORD, &walk);
    bool has_tag = lua_istable(lua, 3) && lua_getfield(lua, 3, "tag") != LUA_TNIL;
    if (has_tag)
        plain_copy(lua, -1, "a walker's tag");
    current_footways(lua);
    Walker *walker = walker_argument(lua);
    if (!walker)
        return give_failure(lua, "that walker is not out");
    bool has_way = walking_send(walking, walker, goal);
    walker->stays = has_way ? walk.stays : walker->stays;
    if (has_way && has_tag)
        walker_set_tag(lua, walker->id);
    charge_search(lua);
    return has_way ? give_boolean(lua, true) : give_failure(lua, NO_WAY);
}

static int leave(lua_State *lua) {
    Walking *walking = changeable_walking(lua);
    Walker *walker = walker_argument(lua);
    if (!walker)
        return give_boolean(lua, false);
    lua_pushnil(lua);
    walker_set_tag(lua, walker->id);
    walking_remove(walking, walker);
    return give_boolean(lua, true);
}

static int get(lua_State *lua) {
    const Walker *walker = walker_argument(lua);
    if (!walker)
        return give_nil(lua);
    walker_push(lua, walker);
    return 1;
}

static void append_point(lua_State *lua, Vec2 position, int level) {
    point_push(lua, position);
    lua_pushinteger(lua, level);
    append_to_list(lua);
    append_to_list(lua);
}

static int list_way(lua_State *lua) {
    const Walker *walker = walker_argument(lua);
    lua_newtable(lua);
    for (int leg = walker ? walker->leg : 0; walker && leg < walker->way.count; leg++)
        append_point(lua, walker->way.items[leg].position, walker->way.items[leg].level);
    budget_note_errand(scripts_of(lua), walker ? (int64_t)WORK_PER_WALKER * walker->way.count : 0);
    return 1;
}

static int count(lua_State *lua) {
    return give_integer(lua, walking_of(lua)->walkers.count);
}

static int list(lua_State *lua) {
    const Walking *walking = walking_of(lua);
    budget_note_errand(scripts_of(lua), walking->walkers.count);
    lua_createtable(lua, walking->walkers.count, 0);
    array_each(walker, &walking->walkers) {
        lua_pushinteger(lua, (lua_Integer)walker->id);
        append_to_list(lua);
    }
    return 1;
}

static double range_argument(lua_State *lua, int index) {
    double range = optional_finite(lua, index, USUAL_RANGE);
    luaL_argcheck(lua, range >= 0 && range <= WIDEST_SEARCH, index, "must be from 0 to 10000");
    return range;
}

static int list_near(lua_State *lua) {
    Vec2 point = point_arguments(lua, 1);
    double range = range_argument(lua, 3);
    Walking *walking = walking_of(lua);
    Heap *heap = &walking->finder.open;
    array_clear(heap);
    for (int i = 0; i < walking->walkers.count; i++) {
        double distance = vec2_distance(walking->walkers.items[i].position, point);
        if (distance <= range && walking->walkers.items[i].is_out)
            heap_push(heap, (HeapEntry){(float)distance, i});
    }
    budget_note_errand(scripts_of(lua), walking->walkers.count);
    lua_createtable(lua, heap->count, 0);
    while (heap->count > 0) {
        lua_pushinteger(lua, (lua_Integer)walking->walkers.items[heap_pop(heap).item].id);
        append_to_list(lua);
    }
    return 1;
}

static int estimate_time(lua_State *lua) {
    Whereabouts ends[] = {whereabouts_read(lua, 1, "'from'"), whereabouts_read(lua, 2, "'to'")};
    double spread;
    Tastes tastes = walker_kind_tastes(
        lua, lua_isnoneornil(lua, 3) ? default_id(lua, "walker") : luaL_checkstring(lua, 3), &spread);
    current_footways(lua);
    WalkEstimate estimate;
    bool has_way = wayfinder_find(&walking_of(lua)->finder, map_of(lua), ends, &tastes, NULL, &estimate);
    charge_search(lua);
    if (!has_way)
        return give_nil(lua);
    return GIVE_NUMBERS(lua, estimate.seconds, estimate.metres);
}

static int are_joined(lua_State *lua) {
    Whereabouts ends[] = {whereabouts_read(lua, 1, "'from'"), whereabouts_read(lua, 2, "'to'")};
    current_footways(lua);
    charge_search(lua);
    return give_boolean(lua, wayfinder_joins(&walking_of(lua)->finder, map_of(lua), ends));
}

static int give_foothold(lua_State *lua, const Footways *footways, Foothold hold) {
    if (hold.strip < 0)
        return give_nil(lua);
    lua_pushnumber(lua, hold.position.x);
    lua_pushnumber(lua, hold.position.y);
    lua_pushinteger(lua, footways->strips.items[hold.strip].level);
    lua_pushnumber(lua, hold.distance);
    return 4;
}

static int find_nearest(lua_State *lua) {
    Whereabouts place = whereabouts_read(lua, 1, "the point");
    double range = range_argument(lua, 2);
    Footways *footways = current_footways(lua);
    Foothold hold = footways_nearest(footways, place.position, place.level, range, ANY_ISLAND);
    budget_note_errand(scripts_of(lua),
                       WORK_PER_WALKER +
                           (int64_t)square(lesser(range, 3 * hold.distance + range * (hold.strip < 0)) / 10));
    return give_foothold(lua, footways, hold);
}

/* Strips are drawn evenly and kept in proportion to their length, which makes it even by length. */
static int find_anywhere(lua_State *lua) {
    Random random = random_stream(hash_integer(traffic_of(lua)->seed, (uint64_t)luaL_checkinteger(lua, 1)), "footways");
    Footways *footways = current_footways(lua);
    Foothold hold = {.strip = -1};
    for (int try = 0; try < MOST_PLACE_TRIES && hold.strip < 0 && footways->strips.count > 0; try++) {
        int index = random_below(&random, footways->strips.count);
        const Strip *strip = &footways->strips.items[index];
        double distance = random_between(&random, 0, LONGEST_STRIP);
        if (!strip->is_crossing && !strip->is_rough && distance < strip->length)
            hold = (Foothold){
                index,
                vec2_lerp(strip_end(footways, strip, START), strip_end(footways, strip, END), distance / strip->length),
                0};
    }
    budget_note_errand(scripts_of(lua), WORK_PER_WALKER);
    return give_foothold(lua, footways, hold) > 1 ? (lua_pop(lua, 1), 3) : 1;
}

static int revision(lua_State *lua) {
    return give_integer(lua, map_of(lua)->revision);
}

static int totals(lua_State *lua) {
    const WalkingTotals *all = &walking_of(lua)->totals;
    lua_newtable(lua);
    set_integer(lua, "started", all->started);
    set_integer(lua, "arrived", all->arrived);
    set_integer(lua, "stranded", all->stranded);
    set_number(lua, "longest_wait", all->longest_wait);
    return 1;
}

const Module WALKING_MODULE = {
    "walking", "People on foot. A walker is known by its id, and each walk ends with the event `walker_arrived`.",
    (const Entry[]){
        {"start", start, "walk: byway.Walk", "integer?; string?", "Its id, or nil and why not."},
        {"send", send, "id: integer; to: number[]; options?: byway.SendOptions", "boolean?; string?",
         "Gives one who is out a new goal. Its old walk ends with no event, and it keeps its tag unless given "
         "another."},
        {"leave", leave, "id: integer", "boolean", "It goes at once, with no event. False if it was not out."},
        {"new_id", new_id, "", "integer", "For somebody who has yet to walk."},
        {"get", get, "id: integer", "byway.Walker?", "Nil unless it is on a walk, or staying."},
        {"way", list_way, "id: integer", "number[][]", "The points that it has yet to pass."},
        {"count", count, "", "integer", "How many there are."},
        {"list", list, "", "integer[]", "Their ids, in order."},
        {"near", list_near, "x: number; y: number; range: number", "integer[]", "Nearest first."},
        {"time", estimate_time, "from: number[]; to: number[]; kind?: string", "number?; number?",
         "The seconds and metres of a walk, with the usual waits at crossings; nil if there is no way."},
        {"joined", are_joined, "from: number[]; to: number[]", "boolean", "Whether there is a way, at far less cost."},
        {"nearest", find_nearest, "point: number[]; range?: number", "number?; number?; integer?; number?",
         "The x, y, level and distance of the middle of the nearest footway, within 200 m by default."},
        {"anywhere", find_anywhere, "luck: integer", "number?; number?; integer?",
         "The x, y and level of a point on the paved footways, drawn evenly by length. The same luck gives the same."},
        {"revision", revision, "", "integer", "Changes whenever the footways may have."},
        {"totals", totals, "", "byway.WalkingTotals", "How the walks have gone."},
        {0}},
    (const Record *const[]){&WALK_RECORD, &SEND_RECORD, &WALKER_RECORD, &TOTALS_RECORD, &WALKER_KIND_RECORD,
                            &CROSSING_OFFER_RECORD, NULL},
    NULL};
