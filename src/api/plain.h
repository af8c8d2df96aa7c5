/* Plain data: numbers, texts, booleans, handles, and tables of those, which may share parts and hold themselves. */
#pragma once

#include "api/state.h"

/* Pushes a record of every table that can be reached from the one at `index`, as it is now. */
void plain_remember(lua_State *lua, int index);
/* Makes each of those tables as it was again. */
void plain_recall(lua_State *lua, int record);
/* Makes the table at `into` equal to the one at `from`, which is used up. Tables that both have in the same place keep
 * the identity that they have in `into`. */
void plain_pour(lua_State *lua, int into, int from);
/* Pushes a copy that shares no table with the value at `index`. If `what` names it, it must be plain. */
void plain_copy(lua_State *lua, int index, const char *what);

typedef struct {
    bool (*replace)(lua_State *lua, void *context); /* true if it has replaced the value on top */
    void *context;
} Conversion;

/* As plain_copy, but each value is first offered to the conversion. Keys are not. */
void plain_copy_converting(lua_State *lua, int index, const char *what, Conversion conversion);
/* Of the table at `index`, whatever its past. It is 0 for one that holds nothing but empty tables. */
uint64_t plain_digest(lua_State *lua, int index);
