/* Kinds of bird. */
#include "api/birds_api.h"

#define NUMBER(name, about, low, high)                                                                                 \
    { #name "?", AS_NUMBER, offsetof(BirdDef, species.name), about, low, high, NULL }
#define WEIGHT(name, about) NUMBER(name, "A weight, 1 by default: " about, 0, 20)

typedef struct {
    Species species;
    const char *flocking, *hunts, *call;
} BirdDef;

static const char *const FLOCKINGS[] = {[FLOCKING_BY_LEADERS] = "leaders", [FLOCKING_CLASSIC] = "classic", NULL};

const Record BIRD_KIND_RECORD = {
    "byway.BirdKind", "What is left out is as a starling has it.",
    (const Field[]){
        {"flocking?", AS_TEXT, offsetof(BirdDef, flocking), "Whether it heeds one leader, or all within its sight.",
         .type = "\"leaders\"|\"classic\""},
        WEIGHT(separation, "keeping apart."),
        WEIGHT(cohesion, "keeping together."),
        WEIGHT(alignment, "flying the same way."),
        WEIGHT(purpose, "making for the goal, or the prey."),
        WEIGHT(fear, "fleeing."),
        WEIGHT(whim, "straying at random."),
        NUMBER(speed, "At which it cruises.", 1, 50),
        NUMBER(top_speed, "", 1, 80),
        NUMBER(agility, "Its greatest acceleration.", 5, 100),
        NUMBER(spacing, "Within which it shies from another.", 0.1, 20),
        NUMBER(sight, "Within which a classic bird heeds others. Cohesion pulls the less, the longer it is.", 0.5, 30),
        NUMBER(lowest, "The height above which it likes to fly.", 0, 1000),
        NUMBER(highest, "And below which.", 0, 1000),
        NUMBER(shyness, "How near a moving vehicle may come.", 0, 100),
        {"hunts?", AS_TEXT, offsetof(BirdDef, hunts), .about = "The kind that it chases while it roams."},
        NUMBER(menace, "How near those let it come.", 0, 100),
        {"octree_depth?", AS_INTEGER, offsetof(BirdDef, species.octree_depth),
         "12 by default. At 0, each bird looks at every other.", 0, OCTREE_DEEPEST, NULL},
        {"call?", AS_TEXT, offsetof(BirdDef, call), .about = "A sound's id."},
        NUMBER(wingspan, "", 0.05, 10),
        {"colour?", AS_COLOUR, offsetof(BirdDef, species.colour), .about = ""},
        {0}}};

int define_bird(lua_State *lua) {
    BirdDef def = {.flocking = FLOCKINGS[0]};
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_getfield(lua, 2, "flocking") == LUA_TSTRING)
        choice_read(lua, "'flocking'", lua_tostring(lua, -1), FLOCKINGS);
    definition_read(lua, "bird", &BIRD_KIND_RECORD, &def);
    if (def.call)
        definition_push(lua, "sound", def.call);
    definition_keep(lua, "bird");
    return 0;
}

static void take_fields(lua_State *lua, Flock *flock, int index, BirdDef def) {
    record_read(lua, index, &BIRD_KIND_RECORD, &def);
    def.species.flocking = choice_read(lua, "'flocking'", def.flocking, FLOCKINGS);
    if (def.hunts && def.hunts != flock->prey) {
        definition_push(lua, "bird", def.hunts);
        lua_pop(lua, 1);
    }
    char *prey = def.hunts ? memory_copy_text(def.hunts) : NULL;
    free(flock->prey);
    flock->prey = prey;
    flock->species = def.species;
}

void flock_tune(lua_State *lua, Flock *flock, int index) {
    take_fields(lua, flock, index, (BirdDef){flock->species, FLOCKINGS[flock->species.flocking], flock->prey, NULL});
}

void birds_refresh(lua_State *lua) {
    array_each(flock, &scripts_of(lua)->world->sky->flocks) {
        definition_push(lua, "bird", flock->kind);
        take_fields(lua, flock, -1, (BirdDef){species_usual(), FLOCKINGS[0], NULL, NULL});
        lua_pop(lua, 1);
    }
}

void species_push(lua_State *lua, const Flock *flock) {
    BirdDef def = {.species = flock->species};
    lua_newtable(lua);
    for (const Field *field = BIRD_KIND_RECORD.fields; field->name; field++) {
        if (field->storage != AS_NUMBER)
            continue;
        lua_pushlstring(lua, field->name, strcspn(field->name, "?"));
        lua_pushnumber(lua, *(const double *)(const void *)((const char *)&def + field->offset));
        lua_rawset(lua, -3);
    }
    set_text(lua, "flocking", FLOCKINGS[flock->species.flocking]);
    set_text(lua, "hunts", flock->prey);
    set_integer(lua, "octree_depth", flock->species.octree_depth);
}
