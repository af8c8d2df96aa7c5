/* Events, and all else that calls scripts outside the rules: timers, and systems that run every so often. Handlers are
 * code, so a reload replaces them. They run between steps, and so may change the map and ask for traffic. */
#pragma once

#include "api/mods.h"

/* Whether any script listens, and so whether it is worth making the event's table. */
bool event_wanted(const Scripts *scripts, const char *name);
/* Pops the event's table and gives it to each handler: at once, or from within a rule or a step, when the step ends.
 * A handler's error is reported and not raised. */
void event_raise(lua_State *lua, const char *name);

/* Adds the function at `function` to a list of handlers, and leaves its record on the stack. `what` names it in an
 * error. */
void handler_add(lua_State *lua, const char *list, const char *what, int function);
/* Pops a value, and calls each handler of the list that is due with it. */
void handlers_call(lua_State *lua, const char *list);
/* Drops the handlers of the world's script, with the world. */
void handlers_forget_world(lua_State *lua);
/* Adds the function at `function` as one that runs every so many seconds. `id` may be NULL. */
void system_add(lua_State *lua, const char *id, double seconds, int function);
/* Stops any system of that id. */
void system_retire(lua_State *lua, const char *id);
void systems_run(lua_State *lua);
/* Raises an error unless a script may use the name for an event. */
const char *event_name_check(lua_State *lua, int index);

int event_listen(lua_State *lua);
int event_emit(lua_State *lua);
int event_every(lua_State *lua);
int define_event(lua_State *lua);
extern const Record EVENT_KIND_RECORD;

/* timers.c */
/* Pops a value, and raises the event with it once the world has made that many steps. Returns the timer's number. */
lua_Integer timer_add(lua_State *lua, long step, const char *name);
void timers_fire(lua_State *lua);
int timer_after(lua_State *lua);
int timer_cancel(lua_State *lua);

/* event_list.c */
/* The events of the core, each as the record "byway.event.NAME". Ends with NULL. */
extern const Record *const EVENT_RECORDS[];
#define EVENT_PREFIX "byway.event."
/* Has the world call the scripts around each step. */
void events_attach(Scripts *scripts);
/* Before its handle is told. */
void events_note_finish(Scripts *scripts, const Vehicle *vehicle);
