/* What the files that bind the interface share. */
#pragma once

#include "api/screen.h"
#include "api/state.h"

/* Each raises an error where there is none, or where it is not being drawn. */
Screen *screen_of(lua_State *lua);
Screen *drawn_screen(lua_State *lua);
Font *screen_font(const Screen *screen, FontWeight weight);
void screen_drop_labels(Screen *screen, int first);

/* screen.c */
int definition_call(lua_State *lua);
int definition_list(lua_State *lua);
