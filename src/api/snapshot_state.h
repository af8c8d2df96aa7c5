/* What taking a snapshot and restoring one agree on. The document is a list of the world, the scripts' notes, and one
 * table of Lua's values, which has the world's shelves by name, `drivers`, `layouts`, `profiles` and `finished`. */
#pragma once

#include "api/snapshot.h"
#include "save/schema.h"

enum { SNAPSHOT_PARTS = 3 };

/* A junction is known by its first node where the map is derived afresh. */
typedef struct {
    Entity junction, node;
} JunctionNote;

typedef struct {
    TextArray user_groups, names;
    Random random;
    bool side_is_final, has_projection;
    OsmProjection projection;
    ARRAY(JunctionNote) junctions;
} ScriptNotes;

extern const Schema SCRIPT_NOTES_SCHEMA;

typedef struct {
    Shelf shelf;
    const char *name;
} SavedShelf;

/* Those that are saved just as they are. It ends with a zeroed one. */
extern const SavedShelf SAVED_SHELVES[];

/* From the table of values at that index. Raises an error if they are not sound, or a definition is missing. */
void restore_shelves(lua_State *lua, int values);
