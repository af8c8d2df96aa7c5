/* byway.sound. Outside the interface no call tells whether anybody is listening, so sound cannot change a world. */
#include "api/sound_api.h"

#include "api/budget.h"

enum { WORK_PER_CALL = 500 };

static const Record CUE_RECORD = {
    "byway.Cue", "With an x and a y, it is heard from there.",
    (const Field[]){{"x?", AS_NUMBER, offsetof(Cue, position.x), "", -1e7, 1e7, NULL},
                    {"y?", AS_NUMBER, offsetof(Cue, position.y), "", -1e7, 1e7, NULL},
                    {"z?", AS_NUMBER, offsetof(Cue, position.z), "Its height.", -1e4, 1e4, NULL},
                    {"pan?", AS_NUMBER, offsetof(Cue, pan), "From left to right, if it has no place.", -1, 1, NULL},
                    {"volume?", AS_NUMBER, offsetof(Cue, volume), "Times the sound's own.", 0, 4, NULL},
                    {"pitch?", AS_NUMBER, offsetof(Cue, pitch), "2 is an octave up, and half as long.", 0.05, 16, NULL},
                    {"delay?", AS_NUMBER, offsetof(Cue, delay), "In real seconds.", 0, 60, NULL},
                    {0}}};

/* NULL while nobody listens. */
static Mixer *mixer_of(lua_State *lua) {
    budget_charge(lua, WORK_PER_CALL);
    return scripts_of(lua)->rehearsing ? NULL : scripts_of(lua)->mixer;
}

static int play(lua_State *lua) {
    const char *id = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    Cue own = sound_cue(lua, id);
    Cue cue = {own.channel, .volume = 1, .pitch = 1, .position = {NAN, NAN, 0}};
    record_read(lua, 2, &CUE_RECORD, &cue);
    if (!isnan(cue.position.x) != !isnan(cue.position.y))
        raise_error(lua, "a sound's place needs both 'x' and 'y'");
    cue.volume *= own.volume;
    cue.reach = isnan(cue.position.x) ? 0 : own.reach;
    Mixer *mixer = mixer_of(lua);
    if (!mixer)
        return 0;
    sound_prepare(lua, mixer, id);
    mixer_play(mixer, id, &cue);
    return 0;
}

static int stop(lua_State *lua) {
    definition_push(lua, "sound", luaL_checkstring(lua, 1));
    Mixer *mixer = mixer_of(lua);
    if (mixer)
        mixer_stop(mixer, lua_tostring(lua, 1));
    return 0;
}

static int set_volume(lua_State *lua) {
    Channel channel = channel_read(lua, luaL_checkstring(lua, 1), true);
    double volume = finite_argument(lua, 2);
    luaL_argcheck(lua, volume >= 0 && volume <= 1, 2, "must be from 0 to 1");
    Mixer *mixer = mixer_of(lua);
    if (mixer)
        mixer_set_volume(mixer, channel, volume);
    return 0;
}

static int get_ear(lua_State *lua) {
    Vec3 position = ear_of(&screen_of(lua)->camera).position;
    return GIVE_NUMBERS(lua, position.x, position.y, position.z);
}

static int is_heard(lua_State *lua) {
    return give_boolean(lua, screen_of(lua) && scripts_of(lua)->mixer);
}

const Module SOUND_MODULE = {
    .name = "sound",
    .about = "Any script may play sounds. With nobody listening, its calls are checked and do nothing.",
    .entries =
        (const Entry[]){
            {"play", play, "sound: string; cue?: byway.Cue", "", "Once, unless 96 are already playing."},
            {"stop", stop, "sound: string", "", "Fades out every playing of it."},
            {"set_volume", set_volume,
             "channel: \"master\"|\"effects\"|\"engines\"|\"nature\"|\"music\"; volume: number", "",
             "From 0 to 1. The stock interface sets them all from the player's preferences."},
            {"ear", get_ear, "", "number; number; number", "For the interface: where sounds are heard from."},
            {"is_heard", is_heard, "", "boolean", "For the interface: whether there is a device, or a file to write."},
            {0}},
    .records = (const Record *const[]){&CUE_RECORD, NULL},
};
