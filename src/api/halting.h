/* Where scripts meet a stepper. With none, each of these does nothing. */
#pragma once

#include "api/state.h"

/* Before the core calls a script. A step may be halted here. */
void halting_note_callback(Scripts *scripts);
/* While a mod's code runs. A step may be halted here, and a click or a key waits for one that was halted in that mod.
 */
void halting_note_code(Scripts *scripts, int mod);
/* Before an API function runs. Unless it only looks, it waits for a halted step to end. */
void halting_note_call(lua_State *lua, const Entry *entry);
/* Whether the interface may be seeing a callback's work half done. */
bool halting_is_in_callback(const Scripts *scripts);
