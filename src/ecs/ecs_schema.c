#include "ecs/ecs_schema.h"

#include "ecs/ecs_state.h"

#include <assert.h>

static bool check_free_indices(Checker *checker, const void *value) {
    const Ecs *ecs = value;
    bool *listed = NEW_MANY(bool, ecs->generations.count);
    bool sound = true;
    array_each(index, &ecs->free_indices) {
        sound = sound && *index < (uint32_t)ecs->generations.count && !listed[*index] &&
                ecs->generations.items[*index] % 2 == 0;
        if (sound)
            listed[*index] = true;
    }
    free(listed);
    return checker_expect(checker, sound, "an entity is both free and in use");
}

static const SchemaField ECS_FIELDS[] = {
    LIST(Ecs, generations, &UINT_SCHEMA, .high = INT32_MAX),
    LIST(Ecs, free_indices, &UINT_SCHEMA),
    UNSAVED(Ecs, components),
    UNSAVED(Ecs, queries),
    UNSAVED(Ecs, changes),
    UNSAVED(Ecs, defer_depth),
};
DEFINE_SCHEMA(ECS, Ecs, .check = check_free_indices);

void entity_write(Writer *writer, const Schema *schema, const void *value) {
    (void)schema;
    const Entity *entity = value;
    if (entity_is_none(*entity))
        put_nil(writer);
    else
        put_integer(writer, (int64_t)entity_bits(*entity));
}

void entity_read(Reader *reader, const Schema *schema, void *value) {
    (void)schema;
    uint64_t bits = take_nil(reader) ? 0 : (uint64_t)take_integer(reader);
    *(Entity *)value = bits >> 32 ? (Entity){(uint32_t)bits, (uint32_t)(bits >> 32)} : (Entity){0};
}

const Schema ENTITY_SCHEMA = ENTITY_SUCH_THAT(NULL);

/* A list of each entity, followed by its value if it has one. */
void component_write(Writer *writer, const Schema *schema, const void *value) {
    const Component *component = any_pointer(value);
    assert(component->def.size == (schema->item ? schema->item->size : 0));
    put_list(writer, (schema->item ? 2 : 1) * ecs_count(component));
    array_each(entity, &component->members.entities) {
        entity_write(writer, NULL, entity);
        if (schema->item)
            schema_write(writer, schema->item, ecs_get(component, *entity));
    }
}

void component_read(Reader *reader, const Schema *schema, void *value) {
    Ecs *ecs = any_pointer(reader->context);
    Component *component = any_pointer(value);
    int stride = schema->item ? 2 : 1;
    int count = take_list(reader);
    if (count % stride != 0)
        reader_fail(reader, "an entity has no value");
    reader_afford(reader, (size_t)count / (size_t)stride, 2 * (component->def.size + sizeof(Entity)));
    reader_afford(reader, count > 0 ? (size_t)ecs->generations.count : 0, sizeof(int));
    void *blank = schema->item ? memory_zeroed(1, component->def.size) : NULL;
    for (int i = 0; i < count && !reader->failed; i += stride) {
        Entity entity;
        entity_read(reader, NULL, &entity);
        if (!ecs_alive(ecs, entity) || ecs_has(component, entity)) {
            reader_fail(reader, "an entity does not exist, or is listed twice");
            break;
        }
        ecs_add(ecs, entity, component, blank);
        if (schema->item)
            schema_read(reader, schema->item, ecs_get(component, entity));
    }
    free(blank);
}

bool component_check(Checker *checker, const Schema *schema, const void *value) {
    const Component *component = any_pointer(value);
    array_each(entity, &component->members.entities)
        if (schema->item && !schema_check(checker, schema->item, ecs_get(component, *entity)))
            return false;
    return true;
}
