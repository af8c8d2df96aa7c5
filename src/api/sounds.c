/* The definitions of sounds. Each is checked and paid for when it is defined, whether or not anybody listens, and is
 * made into a clip when it is first heard. */
#include "api/sound_api.h"

#include "api/budget.h"
#include "platform/speaker.h"

#define PENDING_KEY "byway.sound"
#define MOST_TONE_SECONDS 240.0
#define USUAL_REACH 10.0 /* m */

enum { MOST_TONES = 256 };

typedef struct {
    Cue cue;
    const char *file, *channel;
} SoundDef;

typedef struct {
    Tone tone;
    const char *wave;
} ToneDef;

const Record SOUND_RECORD = {
    "byway.Sound", "It has `tones` or a `file`.",
    (const Field[]){
        {"tones?", AS_TABLE, 0, "They are added together.", .type = "byway.Tone[]"},
        {"file?", AS_TEXT, offsetof(SoundDef, file), .about = "A WAV file in the mod's folder, of up to 180 s."},
        {"channel?", AS_TEXT, offsetof(SoundDef, channel), "Whose volume it follows; the first by default.",
         .type = "\"effects\"|\"engines\"|\"nature\"|\"music\""},
        {"volume?", AS_NUMBER, offsetof(SoundDef, cue.volume), "1 by default.", 0, 4, NULL},
        {"reach?", AS_NUMBER, offsetof(SoundDef, cue.reach), "Beyond which it grows fainter; 10 by default.", 0.1, 1e4,
         NULL},
        {0}}};

const Record TONE_RECORD = {
    "byway.Tone", "",
    (const Field[]){
        {"seconds", AS_NUMBER, offsetof(ToneDef, tone.seconds), "", 0.001, 30, NULL},
        {"start?", AS_NUMBER, offsetof(ToneDef, tone.start), "Within the sound.", 0, 30, NULL},
        {"wave?", AS_TEXT, offsetof(ToneDef, wave), "The first by default.",
         .type = "\"sine\"|\"triangle\"|\"square\"|\"saw\"|\"noise\""},
        {"pitch?", AS_NUMBER, offsetof(ToneDef, tone.pitch), "In hertz; 440 by default.", 1, 20000, NULL},
        {"to?", AS_NUMBER, offsetof(ToneDef, tone.to), "The pitch that it glides to.", 1, 20000, NULL},
        {"volume?", AS_NUMBER, offsetof(ToneDef, tone.volume), "0.5 by default.", 0, 4, NULL},
        {"attack?", AS_NUMBER, offsetof(ToneDef, tone.attack), "Seconds that it swells for; 0.004 by default.", 0, 30,
         NULL},
        {"decay?", AS_NUMBER, offsetof(ToneDef, tone.decay), "Seconds in which it halves; by default it holds.", 0.001,
         100, NULL},
        {"vibrato?", AS_NUMBER, offsetof(ToneDef, tone.vibrato), "The share by which its pitch wavers.", 0, 0.9, NULL},
        {"vibrato_rate?", AS_NUMBER, offsetof(ToneDef, tone.vibrato_rate), "In hertz; 6 by default.", 0, 1000, NULL},
        {"cutoff?", AS_NUMBER, offsetof(ToneDef, tone.cutoff), "The pitch above which it is dulled.", 10, 20000, NULL},
        {0}}};

Channel channel_read(lua_State *lua, const char *name, bool may_be_master) {
    const char *const names[] = {[CHANNEL_EFFECTS] = "effects",
                                 [CHANNEL_ENGINES] = "engines",
                                 [CHANNEL_NATURE] = "nature",
                                 [CHANNEL_MUSIC] = "music",
                                 [CHANNEL_MASTER] = may_be_master ? "master" : NULL,
                                 NULL};
    return choice_read(lua, "the channel", name, names);
}

/* From the list on top. Returns how many. */
static int tones_read(lua_State *lua, Tone tones[MOST_TONES]) {
    static const char *const waves[] = {"sine", "triangle", "square", "saw", "noise", NULL};
    lua_Unsigned count = lua_rawlen(lua, -1);
    if (count < 1 || count > MOST_TONES)
        raise_error(lua, "a sound has from 1 to %d tones", MOST_TONES);
    double seconds = 0;
    for (int i = 0; i < (int)count; i++) {
        ToneDef def = {{.pitch = 440, .attack = 0.004, .vibrato_rate = 6, .volume = 0.5}, waves[0]};
        if (lua_rawgeti(lua, -1, i + 1) != LUA_TTABLE)
            raise_error(lua, "tone %d must be a table", i + 1);
        record_read(lua, -1, &TONE_RECORD, &def);
        tones[i] = def.tone;
        tones[i].wave = choice_read(lua, "'wave'", def.wave, waves);
        tones[i].to = def.tone.to > 0 ? def.tone.to : def.tone.pitch;
        seconds += def.tone.seconds;
        lua_pop(lua, 1);
    }
    if (seconds > MOST_TONE_SECONDS)
        raise_error(lua, "the tones of a sound can last %g s in all, not %g", MOST_TONE_SECONDS, seconds);
    return (int)count;
}

static int push_samples(lua_State *lua) {
    const Samples *samples = lua_touserdata(lua, 1);
    lua_pushlstring(lua, (const char *)samples->items, (size_t)samples->count * sizeof(float));
    return 1;
}

static void push_recording(lua_State *lua, const char *path) {
    lua_pushcfunction(lua, file_read);
    lua_pushstring(lua, path);
    lua_call(lua, 1, 1);
    size_t size;
    const char *bytes = lua_tolstring(lua, -1, &size);
    budget_charge(lua, (int64_t)size / BYTES_PER_UNIT);
    Samples samples;
    Error error;
    if (!wav_decode(bytes, size, &samples, &error))
        raise_error(lua, "cannot read %s: %s", path, error.message);
    lua_pushcfunction(lua, push_samples);
    lua_pushlightuserdata(lua, &samples);
    int status = lua_pcall(lua, 1, 1, 0);
    array_free(&samples);
    if (status != LUA_OK)
        lua_error(lua);
}

/* Pushes the tones as a string, so that a script cannot change them once they are paid for. */
static void push_score(lua_State *lua) {
    Tone tones[MOST_TONES];
    int count = tones_read(lua, tones);
    for (int i = 0; i < count; i++)
        budget_charge(lua, (int64_t)((tones[i].seconds + tones[i].start / 8) * SAMPLE_RATE / BYTES_PER_UNIT));
    lua_pushlstring(lua, (const char *)tones, (size_t)count * sizeof(Tone));
}

/* By id, as a string: its samples or its tones. Scripts cannot reach these categories. */
static void push_sources(lua_State *lua, bool of_files) {
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, of_files ? "sound samples" : "sound tones");
    lua_remove(lua, -2);
}

/* Pops the source of the sound whose id is at 1. */
static void keep_source(lua_State *lua, bool is_file) {
    push_sources(lua, !is_file);
    set_text(lua, lua_tostring(lua, 1), NULL);
    push_sources(lua, is_file);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, lua_tostring(lua, 1));
}

/* Pushes it, and returns whether it is a file's. */
static bool push_source(lua_State *lua, const char *id) {
    push_sources(lua, true);
    if (lua_getfield(lua, -1, id) == LUA_TSTRING)
        return true;
    push_sources(lua, false);
    lua_getfield(lua, -1, id);
    return false;
}

/* Pushes that of the definition at 2, and returns whether it is a file's. */
static bool make_source(lua_State *lua) {
    bool has_file = lua_getfield(lua, 2, "file") == LUA_TSTRING;
    bool has_tones = lua_getfield(lua, 2, "tones") == LUA_TTABLE;
    if (has_file && !has_tones)
        push_recording(lua, lua_tostring(lua, -2));
    else if (has_tones && !has_file)
        push_score(lua);
    else if (!has_file && lua_getfield(lua, 2, "extends") == LUA_TSTRING)
        return push_source(lua, lua_tostring(lua, -1));
    else
        raise_error(lua, "a sound needs either 'tones' or a 'file'");
    return has_file;
}

int define_sound(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_getfield(lua, 2, "channel") == LUA_TSTRING)
        channel_read(lua, lua_tostring(lua, -1), false);
    bool is_file = make_source(lua);
    /* Storing a definition clears the stack. */
    lua_setfield(lua, LUA_REGISTRYINDEX, PENDING_KEY);
    definition_store(lua, "sound", &SOUND_RECORD, NULL);
    lua_getfield(lua, LUA_REGISTRYINDEX, PENDING_KEY);
    keep_source(lua, is_file);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, PENDING_KEY);
    if (scripts_of(lua)->mixer)
        mixer_forget_clip(scripts_of(lua)->mixer, lua_tostring(lua, 1));
    return 0;
}

Cue sound_cue(lua_State *lua, const char *id) {
    SoundDef def = {{.volume = 1, .pitch = 1, .reach = USUAL_REACH}, .channel = "effects"};
    definition_push(lua, "sound", id);
    record_read(lua, -1, &SOUND_RECORD, &def);
    def.cue.channel = channel_read(lua, def.channel, false);
    lua_pop(lua, 1);
    return def.cue;
}

void sound_prepare(lua_State *lua, Mixer *mixer, const char *id) {
    if (mixer_has_clip(mixer, id))
        return;
    bool is_file = push_source(lua, id);
    size_t size;
    const char *source = lua_tolstring(lua, -1, &size);
    Samples samples = {0};
    if (is_file) {
        array_resize(&samples, (int)(size / sizeof(float)));
        memcpy(samples.items, source, size);
    }
    for (size_t offset = 0; !is_file && offset < size; offset += sizeof(Tone)) {
        Tone tone;
        memcpy(&tone, source + offset, sizeof tone);
        tone_add(&samples, &tone);
    }
    mixer_keep_clip(mixer, id, &samples);
}
