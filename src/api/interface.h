/* What the files that bind the interface share. */
#pragma once

#include "api/screen.h"
#include "api/state.h"

extern const Module WATCH_MODULE, WINDOW_MODULE;

/* screen.c */
/* Each raises an error where there is none, or where it is not being drawn. */
Screen *screen_of(lua_State *lua);
Screen *drawn_screen(lua_State *lua);
Font *screen_font(const Screen *screen, FontWeight weight);
void screen_drop_labels(Screen *screen, int first);

/* callbacks.c */
/* A callback of one definition, and its arguments: an input, so many numbers, or the values in a parcel. */
typedef struct {
    const char *category, *id, *callback;
    const Input *input;
    double numbers[2];
    int number_count;
    int parcel; /* a reference to a list, whose first place then takes the result */
    int parcel_count;
    bool answer;
} Call;

/* In their order; with an input, from the last to the first until one takes it. */
void call_widgets(Screen *screen, Scripts *scripts, Call call);
int definition_call(lua_State *lua);
int definition_list(lua_State *lua);

/* window_api.c */
/* Lets the scripts use a path that the user has picked or dropped. */
void screen_offer(Screen *screen, Scripts *scripts, const char *path, bool for_writing);
int draw_postcard(lua_State *lua);

/* picker.c */
/* The scripts that show the file picker, or NULL when it is closed. */
Scripts *picker_scripts(const Screen *screen);
/* Closes it and tells whoever asked, if it has its answer. */
void picker_deliver(Screen *screen, Scripts *scripts);
void picker_close(Screen *screen);
int picker_open(lua_State *lua);
int picker_request(lua_State *lua);
int picker_list(lua_State *lua);
int picker_answer(lua_State *lua);
extern const Record PICK_RECORD;
