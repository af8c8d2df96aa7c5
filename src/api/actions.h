/* What the user does to a world between its steps, kept so that it can be done again. What scripts do of their own
 * accord, from a rule or a handler, is not kept, for they will do it again themselves. */
#pragma once

#include "api/entry_lists.h"
#include "api/state.h"

/* To keep one drops any that were yet to be done again. */
typedef struct {
    int list;          /* a reference; each is {step, call, arguments, things} */
    int done;          /* how many of them the present world has had */
    int logged;        /* how many of the map's edits have been seen */
    bool is_doing_one; /* again, or for a script, so what that does in its turn is not kept */
    Table entries;     /* that count as actions */
} Actions;

void actions_begin(Actions *actions, lua_State *lua);
void actions_end(const Actions *actions, lua_State *lua);

/* Whether what is done now counts as the user's doing. */
bool actions_are_kept(const Actions *actions, const Scripts *scripts);
/* Keeps the call of the function at 1, with the rest of the stack as its arguments, and nothing more until the end. */
void actions_begin_one(Actions *actions, lua_State *lua);
void actions_end_one(Actions *actions, lua_State *lua);
/* These two are for within an API function, before it runs. */
bool actions_include(const Actions *actions, lua_State *lua, const Entry *entry);
void actions_note_call(Actions *actions, lua_State *lua);
/* Keeps the edits that the map has logged since the last look, unless that is within a step. True if it kept any. */
bool actions_note_edits(Actions *actions, Scripts *scripts);

/* The world has been replaced by one that has had so many. */
void actions_go_back(Actions *actions, lua_State *lua, int done);
/* Does those that are due, and returns how many. One that can no longer be done is passed over. */
int actions_replay(Actions *actions, Scripts *scripts);
/* Appends to the list on top the time of each, from that time on. */
void actions_list_times(const Actions *actions, lua_State *lua, double from);
