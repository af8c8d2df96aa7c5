/* Kinds of walker, and the calls that walking makes into them. */
#include "api/walking_api.h"

#include "api/events.h"
#include "api/handles.h"
#include "api/storage.h"

typedef struct {
    Tastes tastes;
    double spread;
    const char *look;
} WalkerKindDef;

#define TASTE(name, about, low, high)                                                                                  \
    { #name "?", AS_NUMBER, offsetof(WalkerKindDef, tastes.name), about, low, high, NULL }

const Record WALKER_KIND_RECORD = {
    "byway.WalkerKind", "",
    (const Field[]){
        TASTE(speed, "The mean, alone on the level; 1.34 by default.", 0.2, 4),
        {"spread?", AS_NUMBER, offsetof(WalkerKindDef, spread), "The standard deviation of that, as a share of it.", 0,
         0.25, NULL},
        {"pace?", AS_FUNCTION, 0, "The share of its speed that it keeps among so many people to a square metre.",
         .type = "fun(density: number): number"},
        {"cross?", AS_FUNCTION, 0,
         "Asked twice a second at a kerb. On true, drivers who can stop do, and it crosses once the rest have gone by.",
         .type = "fun(offer: byway.CrossingOffer): boolean"},
        TASTE(rough, "How many times as long a metre seems on a verge.", 1, 100),
        TASTE(shared, "Likewise along a lane, among traffic.", 1, 100),
        TASTE(gap_delay, "The seconds that it expects to wait for each metre of a 50 km/h road to cross.", 0, 1000),
        TASTE(marked_delay, "Likewise at a painted crossing.", 0, 1000),
        TASTE(signal_delay, "Likewise at signals.", 0, 1000),
        {"look?", AS_TEXT, offsetof(WalkerKindDef, look), .about = "A look's id."},
        {"colours?", AS_TABLE, 0, "Each walker wears one of them.", .type = "string[]"},
        {0}}};

const Record CROSSING_OFFER_RECORD = {
    "byway.CrossingOffer", "From a kerb to the next place where one can stand clear.",
    (const Field[]){
        {"length", AS_NUMBER, .about = ""},
        {"seconds", AS_NUMBER, .about = "Until this walker would be across."},
        {"gap", AS_NUMBER, .about = "Seconds until the next vehicle that is not stopping; infinite for none."},
        {"waited", AS_NUMBER, .about = "By whoever has been longest at either end."},
        {"queued", AS_NUMBER,
         .about = "How long a driver who is about to go over it, or would but for walkers, has stood on its lane."},
        {"speed_limit", AS_NUMBER, .about = ""},
        {"marked", AS_BOOLEAN, .about = "It is painted on the road."},
        {"signal?", AS_TEXT, 0, "For the traffic that comes straight over it, where there are signals.",
         .type = "\"open\"|\"closing\"|\"closed\""},
        {0}}};

const Record WALKER_ARRIVED_RECORD = {
    EVENT_PREFIX "walker_arrived", "A walk has ended. Unless it was to stay, the walker has gone.",
    (const Field[]){{"id", AS_INTEGER, .about = ""},
                    {"tag?", AS_ANYTHING, 0, "", .type = "any"},
                    {"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {"level", AS_INTEGER, .about = ""},
                    {"seconds", AS_NUMBER, .about = "That the walk took."},
                    {"distance", AS_NUMBER, .about = ""},
                    {"stranded", AS_BOOLEAN, .about = "No way was left, so it went indoors where it was."},
                    {0}}};

int define_walker(lua_State *lua) {
    WalkerKindDef def = {0};
    definition_read(lua, "walker", &WALKER_KIND_RECORD, &def);
    if (def.look)
        definition_push(lua, "look", def.look);
    definition_keep(lua, "walker");
    return 0;
}

Tastes walker_kind_tastes(lua_State *lua, const char *kind, double *spread) {
    WalkerKindDef def = {.tastes = {.speed = 1.34, .rough = 1, .shared = 1}};
    definition_push(lua, "walker", kind);
    record_read(lua, -1, &WALKER_KIND_RECORD, &def);
    lua_pop(lua, 1);
    *spread = def.spread;
    return def.tastes;
}

void walker_push(lua_State *lua, const Walker *walker) {
    static const char *const states[] = {[GAIT_WALKING] = "walking",
                                         [GAIT_WAITING] = "waiting",
                                         [GAIT_ASKING] = "waiting",
                                         [GAIT_CROSSING] = "crossing",
                                         [GAIT_STAYING] = "staying"};
    mod_state_push_part(lua, WALKER_TAGS);
    lua_newtable(lua);
    lua_rawgeti(lua, -2, (lua_Integer)walker->id);
    lua_setfield(lua, -2, "tag");
    lua_remove(lua, -2);
    set_integer(lua, "id", (lua_Integer)walker->id);
    set_text(lua, "kind", walking_of(lua)->kinds.items[walker->kind].name);
    set_text(lua, "state", walker->is_out ? states[walker->gait] : "indoors");
    set_number(lua, "x", walker->position.x);
    set_number(lua, "y", walker->position.y);
    set_integer(lua, "level", walker->level);
    set_number(lua, "heading", vec2_angle(walker->direction));
    set_number(lua, "speed", walker_speed(walker));
    set_number(lua, "waited", walker->waited);
    set_number(lua, "seconds", traffic_time(traffic_of(lua)) - walker->started);
    set_number(lua, "distance", walker->distance);
}

void walker_set_tag(lua_State *lua, uint64_t id) {
    mod_state_push_part(lua, WALKER_TAGS);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)id);
    lua_pop(lua, 1);
}

typedef struct {
    const Walker *walker;
    const char *callback;
    const CrossingOffer *offer;
    double density;
    double answer;
} Question;

static void push_offer(lua_State *lua, const CrossingOffer *offer) {
    lua_newtable(lua);
    set_number(lua, "length", offer->length);
    set_number(lua, "seconds", offer->seconds);
    set_number(lua, "gap", offer->gap);
    set_number(lua, "waited", offer->waited);
    set_number(lua, "queued", offer->queued);
    set_number(lua, "speed_limit", offer->speed_limit);
    set_boolean(lua, "marked", offer->is_marked);
    set_text(lua, "signal", offer->is_signalled ? ASPECTS[offer->aspect] : NULL);
}

/* False when a save has outlived the mod that defined it. */
static bool push_kind(lua_State *lua, const Walker *walker) {
    push_shelf(lua, SHELF_DEFINITIONS);
    return lua_getfield(lua, -1, "walker") == LUA_TTABLE &&
           lua_getfield(lua, -1, walking_of(lua)->kinds.items[walker->kind].name) == LUA_TTABLE;
}

static int put_question(lua_State *lua) {
    Question *question = lua_touserdata(lua, 1);
    if (!push_kind(lua, question->walker) || lua_getfield(lua, -1, question->callback) != LUA_TFUNCTION)
        return 0;
    lua_pushvalue(lua, -1);
    if (question->offer)
        push_offer(lua, question->offer);
    else
        lua_pushnumber(lua, question->density);
    lua_call(lua, 1, 1);
    if (!question->offer && (lua_type(lua, -1) != LUA_TNUMBER || isnan(lua_tonumber(lua, -1))))
        raise_error(lua, NO_PLACE "%s: this function must return a number", function_place(lua, lua_gettop(lua) - 1));
    question->answer = question->offer ? lua_toboolean(lua, -1) : lua_tonumber(lua, -1);
    return 0;
}

static int switch_off(lua_State *lua) {
    const Question *question = lua_touserdata(lua, 1);
    if (push_kind(lua, question->walker))
        set_text(lua, question->callback, NULL);
    return 0;
}

/* With no callback, or one that fails, the answer stays as it is given. */
static double ask(Scripts *scripts, Question question) {
    Error error;
    if (!scripts_protect_rule(scripts, put_question, &question, &error)) {
        scripts_report(scripts, question.offer ? "this walker's cross" : "this walker's pace", error.message);
        scripts_protect(scripts, switch_off, &question, NULL);
    }
    return question.answer;
}

static double pace(void *context, const Walker *walker, double density) {
    return ask(context, (Question){walker, "pace", .density = density, .answer = 1});
}

static bool judge_crossing(void *context, const Walker *walker, const CrossingOffer *offer) {
    return ask(context, (Question){walker, "cross", offer, .answer = offer->gap > offer->seconds}) != 0;
}

typedef struct {
    const Walker *walker;
    bool is_stranded;
} Arrival;

static int note_arrival(lua_State *lua) {
    const Arrival *arrival = lua_touserdata(lua, 1);
    if (event_wanted(scripts_of(lua), "walker_arrived")) {
        walker_push(lua, arrival->walker);
        set_boolean(lua, "stranded", arrival->is_stranded);
        timer_add(lua, traffic_of(lua)->steps, "walker_arrived");
    }
    if (arrival->walker->is_done) {
        lua_pushnil(lua);
        walker_set_tag(lua, arrival->walker->id);
    }
    return 0;
}

static void arrive(void *context, const Walker *walker, bool is_stranded) {
    Error error;
    if (!scripts_protect(context, note_arrival, &(Arrival){walker, is_stranded}, &error))
        scripts_report(context, "a walker's arrival", error.message);
}

void walkers_attach(Scripts *scripts) {
    scripts->world->walking->rules = (WalkingRules){scripts, pace, judge_crossing, arrive};
}
