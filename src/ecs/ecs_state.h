/* What an ECS holds. Only src/ecs uses this. */
#pragma once

#include "ecs/ecs.h"

struct Ecs {
    ARRAY(uint32_t) generations; /* odd while the entity lives */
    ARRAY(uint32_t) free_indices;
    ARRAY(Component *) components;
    ARRAY(struct Query *) queries;
    ARRAY(struct DeferredChange) changes;
    int defer_depth;
};
