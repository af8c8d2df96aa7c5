/* The functions of `sim` with which a test works the interface, in an unseen window of 1280 by 720 pixels. */
#pragma once

#include "api/binding.h"

int user_click(lua_State *lua);
int user_hover(lua_State *lua);
int user_drag(lua_State *lua);
int user_scroll(lua_State *lua);
int user_press(lua_State *lua);
int user_type(lua_State *lua);
int user_drop(lua_State *lua);
int user_sees(lua_State *lua);
int user_frame(lua_State *lua);

#define USER_TARGET "string|any[]|table<string, number>|byway.Node|byway.Junction|byway.Vehicle"
#define USER_HOW "how?: {button?: string, clicks?: integer, shift?: boolean, control?: boolean, alt?: boolean}"

// clang-format off
#define USER_ENTRIES                                                                                                   \
    {"click", user_click, "target: " USER_TARGET "; " USER_HOW, "",                                                    \
     "Clicks a label, `{x, y}` in the world, a handle, `{screen_x = x, screen_y = y}`, or `{\"label\", share}` of "    \
     "the way across a control. The camera moves to a place that is out of sight."},                                   \
    {"hover", user_hover, "target: " USER_TARGET "; " USER_HOW, "", "Moves the pointer there."},                       \
    {"drag", user_drag, "from: " USER_TARGET "; to: " USER_TARGET "; " USER_HOW, "",                                   \
     "Presses, moves in a few steps, and lets go."},                                                                   \
    {"scroll", user_scroll, "target: " USER_TARGET "; notches: number", "",                                            \
     "Turns the wheel there, away from the user."},                                                                    \
    {"press", user_press, "key: string", "", "Presses a key, such as `escape` or `ctrl+z`."},                          \
    {"type", user_type, "text: string", "", "Types text, a key at a time."},                                           \
    {"drop", user_drop, "path: string", "", "Drops a file on the window."},                                            \
    {"sees", user_sees, "text: string", "string?", "The whole of the topmost text on show that has this in it."},      \
    {"frame", user_frame, "seconds?: number", "",                                                                      \
     "Lets the interface run for a frame; the world does not step. `sim.run(60, sim.frame)` runs both. After this "    \
     "or any of the above, the test may use `byway.view`."}
// clang-format on
