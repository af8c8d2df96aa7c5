/* Edits as scripts make them: which are recorded for undo, and the log from which they can be made again. */
#pragma once

#include "api/state.h"
#include "map/history.h"
#include "map/lookup.h"

/* One call of an editing function of byway.map. */
typedef struct {
    Map *map;
    EditMark mark;
    int arguments;
    bool is_recorded;
} EditCall;

/* Raises an error while the map may not change. */
Map *changeable_map(lua_State *lua);
/* Once its arguments have been checked: between this and one of the next two, nothing may raise an error. */
EditCall edit_call_begin(lua_State *lua, int arguments);
/* Logs the call under the function's name. `name` is what an undo is called, unless it is part of a larger edit. */
void edit_call_end(lua_State *lua, const EditCall *call, const char *function, const char *name);
/* Takes back what the call has done, and raises the error. */
void edit_call_fail(lua_State *lua, const EditCall *call, const Error *error) __attribute__((noreturn));

/* Pushes the list of all edits so far, which belongs to the world. */
void edit_log_push(lua_State *lua);
/* Makes the logged edit at `index` again. */
void edit_apply(lua_State *lua, int index);

/* Replaces the value on top with a deep copy, and returns 1. So that a script can change one part alone, the copy
 * shares no tables within itself, unless it is vast or holds itself. */
int give_copy(lua_State *lua);

int edit_as_one(lua_State *lua);
int edit_undo(lua_State *lua);
int edit_redo(lua_State *lua);
int edit_history(lua_State *lua);
int edit_log(lua_State *lua);
int edit_make_again(lua_State *lua);
int edit_instant(lua_State *lua);
extern const Record EDIT_RECORD, HISTORY_RECORD;

/* road_options.c */
/* Reads the options at `index` over `road`. What it lends is left on the stack. */
void road_options_read(lua_State *lua, int index, RoadDef *road);
/* From the list at `index`, into memory that Lua owns and that is left on the stack. */
const Vec2 *points_read(lua_State *lua, int index, int *count);
/* From the list on top, which has `least` or `most` numbers. Returns their count. */
int numbers_read(lua_State *lua, const char *complaint, int least, int most, double *numbers);

extern const Record ROAD_RECORD;

/* map_edits.c */
int map_add_node_call(lua_State *lua);
int map_add_road_call(lua_State *lua);
int map_remove_call(lua_State *lua);
int map_change_call(lua_State *lua);
int map_move_call(lua_State *lua);
int map_merge_call(lua_State *lua);
int map_split_call(lua_State *lua);
int map_reverse_call(lua_State *lua);
int map_junction_call(lua_State *lua);
int map_ban_call(lua_State *lua);
int map_unban_call(lua_State *lua);
int map_clear_call(lua_State *lua);
extern const Record NODE_RECORD;

/* map_queries.c */
/* As the road and the share of its length; nil for no road. */
int give_road_point(lua_State *lua, RoadPoint point);
int map_nearest_node(lua_State *lua);
int map_nearest_road(lua_State *lua);
int map_survey(lua_State *lua);
int map_fingerprint(lua_State *lua);
extern const Record SURVEY_RECORD, CROSSING_RECORD;
