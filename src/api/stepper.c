#include "api/stepper.h"

#include "api/budget.h"
#include "api/entry_lists.h"
#include "api/halting.h"
#include "api/screen.h"
#include "base/relay.h"
#include "base/threads.h"

/* These change nothing that a step reads, not even a cache. A handle's properties are as harmless. */
static const EntryList LOOKING[] = {
    {"byway", " time reloading definition settings set mods compiled read "},
    {"view", ALL_ENTRIES},
    {"draw", ALL_ENTRIES},
    {"watch", ALL_ENTRIES},
    {"window", ALL_ENTRIES},
    {"sound", ALL_ENTRIES},
    {"sketch", " line polygon circle dot path vehicle sweep route claims tint fluid zones "},
    {"map", " areas buildings building history nearest_node nearest_road survey bounds nodes roads junctions project "},
    {"traffic", " flows kept vehicles parked totals "},
    {"physics", " body vehicles props nearest totals "},
    {"walking", " get way count list near nearest revision totals "},
    {"ways", " passage convoys convoy crossings site "},
    {"parking", " spot_of stage_of car "},
    {"birds", " flocks flock bird trees "},
    {"fluid", " grid params emitters sample read account "},
    {"ground", " at history settings "},
    {"stats", " roads turns trips detectors "},
    {"ecs", " get has query exists "},
    {"saves", " status list recovery history "},
    {"byway.Road", ALL_ENTRIES},
    {"byway.Lane", " point allows shares_users "},
    {"byway.Junction", " approaching "},
    {"byway.Turn", " side_from yields_to demand "},
    {"byway.Detector", " between "},
};

/* Likewise, when they are given nothing to set. */
static const EntryList GETTING[] = {{"map", " instant driving_side "}};

/* What a call into the scripts has in hand. The step and the interface each have their own. */
typedef struct {
    lua_State *lua;
    Budget budget; /* only its call */
    int rules_running, culprit, loading;
    Screen *screen;
    bool drawing, stepping;
} Caller;

struct Stepper {
    Scripts *scripts;
    Relay *relay;
    Table looking, getting;
    Caller waiting; /* the one that does not have the scripts now */
    void (*step)(void *context);
    void *context;
    bool is_midstep;
    bool step_has_scripts;
    int map_revision; /* when the step began */
    int halted_mod;   /* in whose callback the step is halted, or NO_MOD */
};

static void change_hands(Stepper *stepper) {
    Scripts *scripts = stepper->scripts;
    Caller *other = &stepper->waiting;
    SWAP(scripts->lua, other->lua);
    budget_exchange_calls(scripts->budget, &other->budget);
    SWAP(scripts->rules_running, other->rules_running);
    SWAP(scripts->mods->culprit, other->culprit);
    SWAP(scripts->mods->loading, other->loading);
    SWAP(scripts->screen, other->screen);
    SWAP(scripts->drawing, other->drawing);
    SWAP(scripts->world->stepping, other->stepping);
    stepper->step_has_scripts = !stepper->step_has_scripts;
}

/* Once a step has edited the map, a look might derive something from it before its time. */
static void halt(Stepper *stepper, int mod) {
    const World *world = stepper->scripts->world;
    if (world->map->revision != stepper->map_revision || world->schedule.catching_up ||
        schedule_pending(&world->schedule))
        return;
    stepper->halted_mod = mod;
    change_hands(stepper);
    relay_offer(stepper->relay);
    change_hands(stepper);
    stepper->halted_mod = NO_MOD;
}

static void offer_halt(void *context) {
    Stepper *stepper = context;
    if (relay_is_wanted(stepper->relay))
        halt(stepper, NO_MOD);
}

static void take_step(void *context) {
    Stepper *stepper = context;
    Schedule *schedule = &stepper->scripts->world->schedule;
    stepper->map_revision = stepper->scripts->world->map->revision;
    change_hands(stepper);
    schedule->halting = (Halting){offer_halt, stepper};
    stepper->step(stepper->context);
    schedule->halting = (Halting){0};
    change_hands(stepper);
    stepper->is_midstep = false;
}

/* The steps keep Lua's main thread, as they have with no window. */
Stepper *stepper_create(Scripts *scripts) {
    Stepper *stepper = NEW(Stepper);
    *stepper = (Stepper){scripts, relay_create(threads_in_use()), .waiting = {scripts->lua, .culprit = NO_MOD},
                         .halted_mod = NO_MOD};
    scripts->lua = lua_newthread(scripts->lua);
    lua_rawsetp(stepper->waiting.lua, LUA_REGISTRYINDEX, stepper);
    stepper->looking = entries_gather(LOOKING, COUNT_OF(LOOKING));
    stepper->getting = entries_gather(GETTING, COUNT_OF(GETTING));
    scripts->stepper = stepper;
    return stepper;
}

void stepper_free(Stepper *stepper) {
    if (!stepper)
        return;
    Scripts *scripts = stepper->scripts;
    stepper_finish(stepper);
    relay_free(stepper->relay);
    table_free(&stepper->looking);
    table_free(&stepper->getting);
    scripts->lua = stepper->waiting.lua;
    scripts->stepper = NULL;
    lua_pushnil(scripts->lua);
    lua_rawsetp(scripts->lua, LUA_REGISTRYINDEX, stepper);
    free(stepper);
}

void stepper_begin(Stepper *stepper, void (*step)(void *context), void *context) {
    stepper->step = step;
    stepper->context = context;
    stepper->is_midstep = true;
    relay_begin(stepper->relay, take_step, stepper);
}

bool stepper_run(Stepper *stepper, double deadline) {
    return relay_run(stepper->relay, deadline);
}

void stepper_finish(Stepper *stepper) {
    relay_run(stepper->relay, INFINITY);
}

bool stepper_is_midstep(const Stepper *stepper) {
    return stepper->is_midstep;
}

void stepper_release(Stepper *stepper) {
    relay_resume(stepper->relay);
}

void stepper_reclaim(Stepper *stepper) {
    relay_halt(stepper->relay);
}

/* Vehicles are whole while systems only decide, and after the last system. Otherwise a script is called for one that is
 * being made or moved, and so is one that another script has caused to be called. */
static bool should_halt_in_script(const Scripts *scripts, int depth_in_system) {
    const Stepper *stepper = scripts->stepper;
    if (!stepper || !stepper->step_has_scripts || !relay_is_wanted(stepper->relay) || !scripts->budget->in_step)
        return false;
    const System *system = scripts->world->schedule.running;
    return system ? system->phase <= PHASE_DECIDE && scripts->budget->depth <= depth_in_system
                  : scripts->rules_running == 0;
}

void halting_note_callback(Scripts *scripts) {
    if (should_halt_in_script(scripts, 0) && scripts->budget->depth <= 1)
        halt(scripts->stepper, NO_MOD);
}

void halting_note_code(Scripts *scripts, int mod) {
    Stepper *stepper = scripts->stepper;
    if (should_halt_in_script(scripts, 1))
        halt(stepper, mod);
    else if (stepper && stepper->halted_mod == mod && scripts->screen && scripts->screen->is_acting)
        stepper_finish(stepper);
}

static bool only_looks(const Stepper *stepper, const Entry *entry, int arguments) {
    return entries_include(&stepper->looking, entry) || (arguments == 0 && entries_include(&stepper->getting, entry));
}

void halting_note_call(lua_State *lua, const Entry *entry) {
    Stepper *stepper = scripts_of(lua)->stepper;
    if (stepper && stepper->is_midstep && !stepper->step_has_scripts && !only_looks(stepper, entry, lua_gettop(lua)))
        stepper_finish(stepper);
}

bool halting_is_in_callback(const Scripts *scripts) {
    return scripts->stepper && scripts->stepper->halted_mod != NO_MOD;
}
