/* Changing one value of a save, where each field of each record is as likely to be chosen as any other; and putting the
 * world that results through its paces. */
#pragma once

#include "api/saves.h"
#include "base/hash.h"
#include "paint/painter.h"
#include "sim/trace.h"

enum { STEPS_AFTER = 25 };

typedef struct {
    int start, end;
} Stretch;

typedef ARRAY(Stretch) Stretches;

typedef struct {
    Reader reader;
    const uint8_t *base;
    Table numbers; /* by field */
    ARRAY(Stretches) fields;
} Index;

static void index_value(Index *index, uint64_t field) {
    Reader *reader = &index->reader;
    int start = (int)(reader->at - index->base);
    Tag tag = reader_peek(reader);
    if (tag == TAG_LIST) {
        for (int left = take_list(reader); left > 0; left--)
            index_value(index, hash_integer(field, reader_peek(reader)));
    } else if (tag == TAG_RECORD) {
        int layout = take_record(reader);
        for (int i = 0; i < reader->layouts.items[layout].count; i++)
            index_value(index, hash_integer(field, (uint64_t)layout * MOST_FIELDS + (uint64_t)i));
    } else {
        reader_skip(reader);
    }
    if (table_get(&index->numbers, field) == TABLE_MISSING) {
        table_set(&index->numbers, field, index->fields.count);
        array_push(&index->fields, (Stretches){0});
    }
    array_push(&index->fields.items[table_get(&index->numbers, field)],
               (Stretch){start, (int)(reader->at - index->base)});
}

/* Free the index whether or not the document is sound. */
static bool index_make(Index *index, const Bytes *document) {
    *index = (Index){.base = document->items};
    if (!reader_open(&index->reader, document))
        return false;
    index_value(index, 0);
    return true;
}

static void index_free(Index *index) {
    array_each(field, &index->fields)
        array_free(field);
    array_free(&index->fields);
    table_free(&index->numbers);
    reader_free(&index->reader);
}

static void put_stretch(Writer *writer, const uint8_t *base, Stretch stretch) {
    for (int i = stretch.start; i < stretch.end; i++)
        array_push(&writer->values, base[i]);
}

static void put_other_list(Writer *writer, Reader *old, const uint8_t *base, Random *random) {
    int count = take_list(old);
    int chosen = random_below(random, count);
    int copies = random_below(random, 2) * 2;
    bool empties = count == 0 || random_below(random, 4) == 0;
    put_list(writer, empties ? 0 : count - 1 + copies);
    for (int i = 0; i < count && !empties; i++) {
        int start = (int)(old->at - base);
        reader_skip(old);
        for (int left = i == chosen ? copies : 1; left > 0; left--)
            put_stretch(writer, base, (Stretch){start, (int)(old->at - base)});
    }
}

static void put_other(Writer *writer, Reader *old, const uint8_t *base, Random *random) {
    static const double reals[] = {0, 1e-9, -1, 0.5, 90, 900, 9e3, 9e6, -9e6, 9e9, 1e300, INFINITY, -INFINITY, NAN};
    static const int64_t integers[] = {0, -1, -2, 1, 2, 7, 31, 255, 1000, 999999, INT_MAX / 2 - 1, INT_MAX, INT64_MIN};
    Tag tag = reader_peek(old);
    bool is_slight = random_below(random, 3) == 0;
    if (tag == TAG_LIST)
        put_other_list(writer, old, base, random);
    else if (tag == TAG_INTEGER && is_slight)
        put_integer(writer, (int64_t)((uint64_t)take_integer(old) + (uint64_t)random_below(random, 5) - 2));
    else if (tag == TAG_INTEGER || tag == TAG_NIL)
        put_integer(writer, integers[random_below(random, COUNT_OF(integers))]);
    else if (tag == TAG_FLOAT || tag == TAG_DOUBLE)
        put_real(writer, is_slight ? take_real(old) + random_between(random, -30, 30)
                                   : reals[random_below(random, COUNT_OF(reals))]);
    else if (tag == TAG_FALSE || tag == TAG_TRUE)
        put_boolean(writer, tag == TAG_FALSE);
    else
        put_text(writer, is_slight ? "other" : NULL);
}

static Bytes mutate(const Index *index, const Bytes *state, uint64_t seed) {
    Random random = random_stream(seed, "mutation");
    const Stretches *field = &index->fields.items[random_below(&random, index->fields.count)];
    Stretch chosen = field->items[random_below(&random, field->count)];
    Reader old = index->reader;
    old.at = state->items + chosen.start;
    Writer writer = {0};
    put_stretch(&writer, state->items, (Stretch){0, chosen.start});
    if (field->count > 1 && random_below(&random, 4) == 0)
        put_stretch(&writer, state->items, field->items[random_below(&random, field->count)]);
    else
        put_other(&writer, &old, state->items, &random);
    put_stretch(&writer, state->items, (Stretch){chosen.end, state->count});
    return writer.values;
}

/* The sampler, just before it edits its map. NULL on failure. */
static Scripts *open_sampler(Bytes *state, Error *error) {
    Scripts *scripts = scripts_create(&(ScriptsDef){.root = ".", .seed = 1, .quiet = true}, error);
    if (!scripts || !scripts_open(scripts, "tests/saves/sampler.lua", error))
        return NULL;
    for (long step = 0; step < steps_in(40); step++)
        world_step(scripts_world(scripts));
    return snapshot_take(scripts, false, state, &(int){0}, error) ? scripts : NULL;
}

static void paint_all(Map *map) {
    Layers layers = {.tolerance = 0.1};
    array_each(entity, &map->stale_picture->members.entities)
        paint_entity(&(Painter){map, &(Palette){.ground.layer = 0}, &layers}, *entity);
    layers_free(&layers);
}

/* In these steps the sampler edits its map and reads all its statistics. */
static bool run_and_save(Scripts *scripts, FILE *trace) {
    paint_all(scripts_world(scripts)->map);
    for (int step = 0; step < STEPS_AFTER; step++)
        world_step(scripts_world(scripts));
    trace_write_step(trace, scripts_world(scripts));
    Bytes again = {0};
    bool saves = snapshot_take(scripts, false, &again, &(int){0}, NULL);
    array_free(&again);
    return saves;
}
