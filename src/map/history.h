/* Undo and redo. All editing goes through changes: a change holds the other state of one thing, and applying it swaps
 * that with the map's. So an edit is undone by applying its changes backwards, and redone by applying them again. */
#pragma once

#include "map/map.h"

typedef enum { CHANGE_OF_NODE, CHANGE_OF_ROAD, CHANGE_OF_AREA, CHANGE_OF_BAN } ChangeSubject;

typedef struct {
    ChangeSubject subject;
    Entity entity;
    bool present; /* the thing exists in the state held here */
    bool quiet;   /* it needs no road works, for the ground stays as it is */
    Node node;
    Road road;
    Area area;
    int ban;
    Users users;
} MapChange;

typedef struct {
    char *name;
    ARRAY(MapChange) changes;
} Edit;

typedef struct History {
    ARRAY(Edit) edits;
    int done;  /* those after these can be redone */
    Edit open; /* being made */
    int depth; /* of edits within it */
} History;

/* How things stood when an edit began. */
typedef struct {
    int changes, things;
} EditMark;

/* Edits nest, and the outermost is what is undone. Changes outside any are not recorded. */
EditMark edit_begin(Map *map);
/* True when that ended the outermost, and something had changed. */
bool edit_commit(Map *map, const char *name);
/* Ends it, leaving the map as it was at the mark. */
void edit_cancel(Map *map, EditMark mark);

/* Each gives the edit's name, or NULL when there is none to take. No edit may be open. */
const char *map_undo(Map *map);
const char *map_redo(Map *map);

/* Applies the change, and takes it. */
void map_change(Map *map, MapChange change);
void history_free(History *history);
