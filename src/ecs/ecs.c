#include "ecs/ecs_state.h"

#include <assert.h>

enum { FIRST_CAPACITY = 4 };

typedef struct Query {
    QueryDef def;
    EntitySet matches;
} Query;

typedef enum { CHANGE_ADD, CHANGE_REMOVE, CHANGE_DESTROY } ChangeKind;

typedef struct DeferredChange {
    ChangeKind kind;
    Entity entity;
    Component *component;
    void *value;
} Change;

static void set_insert(EntitySet *set, Entity entity) {
    while ((uint32_t)set->slots.count <= entity.index)
        array_push(&set->slots, -1);
    set->slots.items[entity.index] = set->entities.count;
    array_push(&set->entities, entity);
}

/* The last entity takes the freed slot. */
static void set_erase(EntitySet *set, int slot) {
    Entity erased = set->entities.items[slot];
    Entity last = array_last(&set->entities);
    set->entities.items[slot] = last;
    set->slots.items[last.index] = slot;
    set->slots.items[erased.index] = -1;
    set->entities.count--;
}

static void set_free(EntitySet *set) {
    array_free(&set->entities);
    array_free(&set->slots);
}

static void release(const Component *component, void *value) {
    if (component->def.release)
        component->def.release(value);
}

static void query_update(Query *query, Entity entity) {
    bool matches = true;
    for (int i = 0; i < QUERY_TERMS; i++) {
        matches = matches && (!query->def.all[i] || ecs_has(query->def.all[i], entity));
        matches = matches && (!query->def.none[i] || !ecs_has(query->def.none[i], entity));
    }
    int slot = entity_set_slot(&query->matches, entity);
    if (matches && slot < 0)
        set_insert(&query->matches, entity);
    if (!matches && slot >= 0)
        set_erase(&query->matches, slot);
}

static void update_queries(Ecs *ecs, Entity entity) {
    array_each(query, &ecs->queries)
        query_update(*query, entity);
}

Ecs *ecs_create(void) {
    return NEW(Ecs);
}

static void free_component(Component *component) {
    for (int slot = 0; slot < ecs_count(component); slot++)
        release(component, ecs_at(component, slot));
    set_free(&component->members);
    free(component->values);
    free(component);
}

void ecs_free(Ecs *ecs) {
    assert(ecs->defer_depth == 0);
    array_each(component, &ecs->components)
        free_component(*component);
    array_each(query, &ecs->queries) {
        set_free(&(*query)->matches);
        free(*query);
    }
    array_free(&ecs->generations);
    array_free(&ecs->free_indices);
    array_free(&ecs->components);
    array_free(&ecs->queries);
    array_free(&ecs->changes);
    free(ecs);
}

static void grow(Component *component) {
    size_t size = component->def.size;
    component->capacity += component->capacity / 2 + FIRST_CAPACITY;
    component->values =
        memory_move_aligned(component->values, (size_t)ecs_count(component) * size, (size_t)component->capacity, size);
}

Component *ecs_register(Ecs *ecs, const ComponentDef *def) {
    Component *component = NEW(Component);
    component->def = *def;
    grow(component);
    array_push(&ecs->components, component);
    return component;
}

const EntitySet *ecs_query(Ecs *ecs, const QueryDef *def) {
    assert(def->all[0]);
    array_each(known, &ecs->queries)
        if (memcmp(&(*known)->def, def, sizeof *def) == 0)
            return &(*known)->matches;
    Query *query = NEW(Query);
    query->def = *def;
    array_each(entity, &def->all[0]->members.entities)
        query_update(query, *entity);
    array_push(&ecs->queries, query);
    return &query->matches;
}

Entity ecs_spawn(Ecs *ecs) {
    if (ecs->free_indices.count == 0) {
        array_push(&ecs->free_indices, (uint32_t)ecs->generations.count);
        array_push(&ecs->generations, 0);
    }
    uint32_t index = ecs->free_indices.items[--ecs->free_indices.count];
    return (Entity){index, ++ecs->generations.items[index]};
}

bool ecs_alive(const Ecs *ecs, Entity entity) {
    return entity.generation % 2 == 1 && entity.index < (uint32_t)ecs->generations.count &&
           ecs->generations.items[entity.index] == entity.generation;
}

static void add_now(Ecs *ecs, Entity entity, Component *component, const void *value) {
    int slot = entity_set_slot(&component->members, entity);
    if (slot >= 0) {
        release(component, ecs_at(component, slot));
    } else {
        slot = ecs_count(component);
        if (slot == component->capacity)
            grow(component);
        set_insert(&component->members, entity);
        update_queries(ecs, entity);
    }
    if (value)
        memcpy(ecs_at(component, slot), value, component->def.size);
}

static void remove_now(Ecs *ecs, Entity entity, Component *component) {
    int slot = entity_set_slot(&component->members, entity);
    if (slot < 0)
        return;
    release(component, ecs_at(component, slot));
    memmove(ecs_at(component, slot), ecs_at(component, ecs_count(component) - 1), component->def.size);
    set_erase(&component->members, slot);
    update_queries(ecs, entity);
}

static void destroy_now(Ecs *ecs, Entity entity) {
    if (!ecs_alive(ecs, entity))
        return;
    array_each(component, &ecs->components)
        remove_now(ecs, entity, *component);
    ecs->generations.items[entity.index]++;
    array_push(&ecs->free_indices, entity.index);
}

void ecs_add(Ecs *ecs, Entity entity, Component *component, const void *value) {
    assert(ecs_alive(ecs, entity));
    assert((value != NULL) == (component->def.size > 0));
    if (ecs->defer_depth == 0) {
        add_now(ecs, entity, component, value);
        return;
    }
    void *copy = value ? memcpy(memory_zeroed(1, component->def.size), value, component->def.size) : NULL;
    array_push(&ecs->changes, (Change){CHANGE_ADD, entity, component, copy});
}

void ecs_remove(Ecs *ecs, Entity entity, Component *component) {
    if (ecs->defer_depth == 0)
        remove_now(ecs, entity, component);
    else
        array_push(&ecs->changes, (Change){CHANGE_REMOVE, entity, component, NULL});
}

void ecs_destroy(Ecs *ecs, Entity entity) {
    if (ecs->defer_depth == 0)
        destroy_now(ecs, entity);
    else
        array_push(&ecs->changes, (Change){CHANGE_DESTROY, entity, NULL, NULL});
}

static void apply(Ecs *ecs, const Change *change) {
    if (change->kind == CHANGE_DESTROY)
        destroy_now(ecs, change->entity);
    else if (change->kind == CHANGE_REMOVE)
        remove_now(ecs, change->entity, change->component);
    else if (ecs_alive(ecs, change->entity))
        add_now(ecs, change->entity, change->component, change->value);
    else
        release(change->component, change->value);
    free(change->value);
}

void ecs_defer(Ecs *ecs) {
    ecs->defer_depth++;
}

void ecs_flush(Ecs *ecs) {
    assert(ecs->defer_depth > 0);
    if (--ecs->defer_depth > 0)
        return;
    array_each(change, &ecs->changes)
        apply(ecs, change);
    array_clear(&ecs->changes);
}
