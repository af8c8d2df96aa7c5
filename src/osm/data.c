#include "osm/data.h"

void osm_free(OsmData *data) {
    array_free(&data->nodes);
    array_free(&data->ways);
    array_free(&data->relations);
    array_free(&data->remarks);
    arena_free(&data->arena);
    *data = (OsmData){0};
}

const char *osm_tag(OsmTags tags, const char *key) {
    array_each(tag, &tags)
        if (strcmp(tag->key, key) == 0)
            return tag->value;
    return NULL;
}

bool osm_tag_is(OsmTags tags, const char *key, const char *value) {
    const char *found = osm_tag(tags, key);
    return found && strcmp(found, value) == 0;
}
