/* Entities and components in a save. Entities keep their ids, and components their order. A query's order is lost. */
#pragma once

#include "ecs/ecs.h"
#include "save/schema.h"

/* It must come before any component, and a reader's context must point to a struct that begins with the `Ecs *`. */
extern const Schema ECS_SCHEMA;
/* Any entity: none, one that lives, or one that is gone. */
extern const Schema ENTITY_SCHEMA;

void entity_write(Writer *writer, const Schema *schema, const void *value);
void entity_read(Reader *reader, const Schema *schema, void *value);
void component_write(Writer *writer, const Schema *schema, const void *value);
void component_read(Reader *reader, const Schema *schema, void *value);
bool component_check(Checker *checker, const Schema *schema, const void *value);

/* An entity of which more is asked. */
#define ENTITY_SUCH_THAT(its_check)                                                                                    \
    { .kind = SCHEMA_CUSTOM, .size = sizeof(Entity), .write = entity_write, .read = entity_read, .check = (its_check) }

/* For a `Component *` that is registered already. The schema of its values is NULL for a tag. */
#define COMPONENT(Type, member, value_schema, ...)                                                                     \
    FIELD_AS(Type, member,                                                                                             \
             (&(const Schema){.kind = SCHEMA_CUSTOM,                                                                   \
                              .size = sizeof(Component *),                                                             \
                              .item = (value_schema),                                                                  \
                              .write = component_write,                                                                \
                              .read = component_read,                                                                  \
                              .check_within = component_check}),                                                       \
             __VA_ARGS__)
