/* What the files behind byway.sound share, and what the rest of src/api needs of them. */
#pragma once

#include "api/interface.h"

/* sounds.c */
int define_sound(lua_State *lua);
/* As the definition has it. */
Cue sound_cue(lua_State *lua, const char *id);
/* Gives the mixer the sound's clip, unless it has it. */
void sound_prepare(lua_State *lua, Mixer *mixer, const char *id);
Channel channel_read(lua_State *lua, const char *name, bool may_be_master);

/* listening.c */
int define_engine(lua_State *lua);
Ear ear_of(const Camera *camera);

extern const Record SOUND_RECORD, TONE_RECORD, ENGINE_RECORD;
extern const Module SOUND_MODULE;
