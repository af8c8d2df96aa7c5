/* Entities and their components, kept in sparse sets.
 *
 * An entity is an id with a generation, so a stale id is never mistaken for a new entity. A component is a plain
 * array of data, or a tag with no data. A query is a set of entities that is kept up to date as components come and go.
 * Adding or removing a component may move the other values of that component, so keep entities and not pointers. */
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it is no entity. */
typedef struct {
    uint32_t index, generation;
} Entity;

typedef ARRAY(Entity) EntityArray;

typedef struct Ecs Ecs;

/* Entities packed in an array, with the way back from an entity to its slot. */
typedef struct {
    EntityArray entities;
    IntArray slots; /* by entity index; -1 for those not in the set */
} EntitySet;

typedef struct {
    const char *name;
    size_t size;                 /* 0 for a tag */
    void (*release)(void *data); /* frees what a value owns; may be NULL */
} ComponentDef;

typedef struct {
    ComponentDef def;
    EntitySet members;
    char *values; /* in the order of members.entities */
    int capacity;
} Component;

enum { QUERY_TERMS = 4 };

/* Entities with every component of `all` and none of `none`. */
typedef struct {
    const Component *all[QUERY_TERMS];
    const Component *none[QUERY_TERMS];
} QueryDef;

Ecs *ecs_create(void);
void ecs_free(Ecs *ecs);
Component *ecs_register(Ecs *ecs, const ComponentDef *def);
/* The same terms give the same set, which lives as long as the ECS. */
const EntitySet *ecs_query(Ecs *ecs, const QueryDef *def);

Entity ecs_spawn(Ecs *ecs);
void ecs_destroy(Ecs *ecs, Entity entity);
bool ecs_alive(const Ecs *ecs, Entity entity);
/* Sets a component to a copy of `value`, which is NULL for a tag. */
void ecs_add(Ecs *ecs, Entity entity, Component *component, const void *value);
void ecs_remove(Ecs *ecs, Entity entity, Component *component);

/* Between these two, adds, removals and destructions are queued, so that sets can be walked safely. They nest. */
void ecs_defer(Ecs *ecs);
void ecs_flush(Ecs *ecs);

static inline bool entity_equal(Entity a, Entity b) {
    return a.index == b.index && a.generation == b.generation;
}

static inline bool entity_is_none(Entity entity) {
    return entity.generation == 0;
}

/* As saves have it. */
static inline uint64_t entity_bits(Entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

static inline int entity_set_slot(const EntitySet *set, Entity entity) {
    int slot = entity.index < (uint32_t)set->slots.count ? set->slots.items[entity.index] : -1;
    return slot >= 0 && set->entities.items[slot].generation == entity.generation ? slot : -1;
}

static inline bool ecs_has(const Component *component, Entity entity) {
    return entity_set_slot(&component->members, entity) >= 0;
}

/* NULL when the entity lacks the component or is gone. */
static inline void *ecs_get(const Component *component, Entity entity) {
    int slot = entity_set_slot(&component->members, entity);
    return slot < 0 ? NULL : component->values + (size_t)slot * component->def.size;
}

/* The value of the entity in that slot of its members. */
static inline void *ecs_at(const Component *component, int slot) {
    return component->values + (size_t)slot * component->def.size;
}

static inline int ecs_count(const Component *component) {
    return component->members.entities.count;
}

/* Loops with `value` pointing at each of a component's values. */
#define ecs_each(Type, value, component)                                                                               \
    for (__typeof__(Type) *value = (void *)(component)->values;                                                        \
         value && value < (__typeof__(value))(void *)(component)->values + ecs_count(component); value++)
