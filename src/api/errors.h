/* What a script's error says: the place, the argument, the way there, and the mod to blame. */
#pragma once

#include "api/mods.h"

/* The message handler of every call from the core. It also keeps the traceback and notes the mod at fault. */
int errors_describe(lua_State *lua);
/* A message handler that only names a wrong argument of the API. It leaves just the message on the stack. */
int errors_name_argument(lua_State *lua);
/* Adds the last error's traceback to it, for when the scripts will not outlive the error. */
void errors_add_traceback(const Scripts *scripts, Error *error);
/* Raises an error about the argument at `index`, or a plain one if that is no argument of an API function. */
int raise_argument(lua_State *lua, int index, const char *message) __attribute__((noreturn));
