#include "unit.h"

#include "base/random.h"
#include "ecs/schedule.h"

enum { CROWD = 60, KINDS = 3, CHANGES = 4000 };

typedef struct {
    Ecs *ecs;
    Component *number, *red, *blue;
} Stock;

static Stock stock_create(void) {
    Ecs *ecs = ecs_create();
    Stock stock = {ecs, .number = ecs_register(ecs, &(ComponentDef){.name = "number", .size = sizeof(int)})};
    stock.red = ecs_register(ecs, &(ComponentDef){.name = "red"});
    stock.blue = ecs_register(ecs, &(ComponentDef){.name = "blue"});
    return stock;
}

static Entity spawn_number(const Stock *stock, int number) {
    Entity entity = ecs_spawn(stock->ecs);
    ecs_add(stock->ecs, entity, stock->number, &number);
    return entity;
}

static int number_of(const Stock *stock, Entity entity) {
    const int *number = ecs_get(stock->number, entity);
    return number ? *number : -1;
}

TEST(a_stale_id_is_not_mistaken_for_the_entity_in_its_place) {
    Stock stock = stock_create();
    Entity old = spawn_number(&stock, 1);
    ecs_destroy(stock.ecs, old);
    Entity young = spawn_number(&stock, 2);
    assert_int_equal(young.index, old.index);
    assert_false(ecs_alive(stock.ecs, old));
    assert_false(ecs_alive(stock.ecs, (Entity){0}));
    assert_null(ecs_get(stock.number, old));
    ecs_remove(stock.ecs, old, stock.number);
    ecs_destroy(stock.ecs, old);
    assert_int_equal(number_of(&stock, young), 2);
    ecs_free(stock.ecs);
}

TEST(a_tag_is_there_once_however_often_it_is_added) {
    Stock stock = stock_create();
    Entity entity = ecs_spawn(stock.ecs);
    ecs_add(stock.ecs, entity, stock.red, NULL);
    ecs_add(stock.ecs, entity, stock.red, NULL);
    assert_int_equal(ecs_count(stock.red), 1);
    assert_false(ecs_has(stock.blue, entity));
    ecs_remove(stock.ecs, entity, stock.red);
    assert_false(ecs_has(stock.red, entity));
    ecs_free(stock.ecs);
}

/* What the ECS should hold for one entity. */
typedef struct {
    Entity entity;
    bool has[KINDS];
    int number;
} Record;

static void change_at_random(const Stock *stock, Record *record, Random *random) {
    Component *components[KINDS] = {stock->number, stock->red, stock->blue};
    int kind = random_below(random, KINDS);
    double action = random_share(random);
    if (action < 0.1) {
        ecs_destroy(stock->ecs, record->entity);
        *record = (Record){.entity = ecs_spawn(stock->ecs)};
    } else if (action < 0.4) {
        ecs_remove(stock->ecs, record->entity, components[kind]);
        record->has[kind] = false;
    } else {
        record->number = kind == 0 ? random_below(random, 1000) : record->number;
        ecs_add(stock->ecs, record->entity, components[kind], kind == 0 ? &record->number : NULL);
        record->has[kind] = true;
    }
}

static void assert_agreement(const Stock *stock, const EntitySet *query, const Record *records) {
    int matches = 0;
    for (const Record *record = records; record < records + CROWD; record++) {
        bool should_match = record->has[0] && record->has[1] && !record->has[2];
        matches += should_match;
        assert_int_equal(entity_set_slot(query, record->entity) >= 0, should_match);
        assert_int_equal(number_of(stock, record->entity), record->has[0] ? record->number : -1);
    }
    assert_int_equal(query->entities.count, matches);
}

TEST(values_and_a_cached_query_agree_with_plain_records) {
    Stock stock = stock_create();
    Random random = random_stream(1, "changes");
    Record records[CROWD];
    for (int i = 0; i < CROWD; i++)
        records[i] = (Record){.entity = ecs_spawn(stock.ecs)};
    for (int i = 0; i < CHANGES; i++)
        change_at_random(&stock, &records[random_below(&random, CROWD)], &random);
    QueryDef terms = {.all = {stock.number, stock.red}, .none = {stock.blue}};
    const EntitySet *query = ecs_query(stock.ecs, &terms);
    for (int i = 0; i < CHANGES; i++) {
        assert_agreement(&stock, query, records);
        change_at_random(&stock, &records[random_below(&random, CROWD)], &random);
    }
    assert_ptr_equal(ecs_query(stock.ecs, &terms), query);
    ecs_free(stock.ecs);
}

TEST(changes_made_while_walking_wait_for_the_outermost_flush) {
    Stock stock = stock_create();
    for (int i = 0; i < CROWD; i++)
        spawn_number(&stock, i);
    int total = 0;
    ecs_defer(stock.ecs);
    ecs_defer(stock.ecs);
    array_each(entity, &stock.number->members.entities) {
        total += number_of(&stock, *entity);
        ecs_destroy(stock.ecs, *entity);
        spawn_number(&stock, 1000);
    }
    ecs_flush(stock.ecs);
    assert_int_equal(total, CROWD * (CROWD - 1) / 2);
    assert_int_equal(number_of(&stock, stock.number->members.entities.items[0]), 0);
    ecs_flush(stock.ecs);
    assert_int_equal(ecs_count(stock.number), CROWD);
    ecs_each(int, number, stock.number)
        assert_int_equal(*number, 1000);
    ecs_free(stock.ecs);
}

static void count_release(void *value) {
    ++**(int **)value;
}

TEST(every_value_is_released_exactly_once) {
    Ecs *ecs = ecs_create();
    Component *owner = ecs_register(ecs, &(ComponentDef){"owner", sizeof(int *), count_release});
    enum { REPLACED, DESTROYED, TOO_LATE, LEFT_AT_THE_END, FATES };
    int releases[FATES] = {0};
    int *counters[FATES] = {&releases[0], &releases[1], &releases[2], &releases[3]};
    Entity entity = ecs_spawn(ecs);
    ecs_add(ecs, entity, owner, &counters[REPLACED]);
    ecs_add(ecs, entity, owner, &counters[DESTROYED]);
    ecs_add(ecs, ecs_spawn(ecs), owner, &counters[LEFT_AT_THE_END]);
    ecs_defer(ecs);
    ecs_destroy(ecs, entity);
    ecs_add(ecs, entity, owner, &counters[TOO_LATE]);
    ecs_flush(ecs);
    assert_int_equal(releases[LEFT_AT_THE_END], 0);
    ecs_free(ecs);
    for (int fate = 0; fate < FATES; fate++)
        assert_int_equal(releases[fate], 1);
}

/* A system or a catch-up that writes its letter in a log. */
typedef struct {
    char letter;
    char *log;
    const Stock *stock;
} Scribe;

static void write_letter(void *context) {
    const Scribe *scribe = context;
    scribe->log[strlen(scribe->log)] = scribe->letter;
}

TEST(systems_run_by_phase_and_then_as_added) {
    Schedule schedule = {.ecs = ecs_create()};
    char log[8] = "";
    Scribe scribes[] = {{'c', log, NULL}, {'a', log, NULL}, {'d', log, NULL}, {'b', log, NULL}};
    Phase phases[] = {PHASE_MOVE, PHASE_CONTROL, PHASE_MOVE, PHASE_DECIDE};
    for (int i = 0; i < COUNT_OF(scribes); i++)
        schedule_add(&schedule, &(System){.phase = phases[i], .context = &scribes[i], .run = write_letter});
    schedule_step(&schedule);
    assert_string_equal(log, "abcd");
    ecs_free(schedule.ecs);
    schedule_free(&schedule);
}

static void double_the_crowd(void *context) {
    const Stock *stock = context;
    ecs_each(int, number, stock->number)
        spawn_number(stock, *number);
}

TEST(a_system_sees_the_changes_of_those_before_it_but_not_its_own) {
    Stock stock = stock_create();
    Schedule schedule = {.ecs = stock.ecs};
    spawn_number(&stock, 1);
    for (int i = 0; i < 3; i++)
        schedule_add(&schedule, &(System){.context = &stock, .run = double_the_crowd});
    schedule_step(&schedule);
    assert_int_equal(ecs_count(stock.number), 8);
    schedule_free(&schedule);
    ecs_free(stock.ecs);
}

/* Refreshing what is red makes it blue. */
static long refresh(void *context, Entity entity) {
    const Scribe *scribe = context;
    write_letter(context);
    if (scribe->letter == 'r')
        ecs_add(scribe->stock->ecs, entity, scribe->stock->blue, NULL);
    return 10;
}

TEST(catching_up_keeps_to_its_order_and_stops_when_the_budget_is_spent) {
    Stock stock = stock_create();
    Schedule schedule = {.ecs = stock.ecs};
    char log[8] = "";
    schedule_add_catch_up(&schedule, &(CatchUp){"red", stock.red, &(Scribe){'r', log, &stock}, refresh});
    schedule_add_catch_up(&schedule, &(CatchUp){"blue", stock.blue, &(Scribe){'b', log, &stock}, refresh});
    for (int i = 0; i < 3; i++)
        ecs_add(stock.ecs, ecs_spawn(stock.ecs), stock.red, NULL);
    assert_false(schedule_catch_up(&schedule, 20));
    assert_string_equal(log, "rr");
    assert_false(schedule_catch_up(&schedule, 11));
    assert_string_equal(log, "rrrb");
    assert_true(schedule_catch_up(&schedule, BUDGET_UNLIMITED));
    assert_string_equal(log, "rrrbbb");
    assert_null(schedule_pending(&schedule));
    schedule_free(&schedule);
    ecs_free(stock.ecs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_is_not_mistaken_for_the_entity_in_its_place),
        cmocka_unit_test(a_tag_is_there_once_however_often_it_is_added),
        cmocka_unit_test(values_and_a_cached_query_agree_with_plain_records),
        cmocka_unit_test(changes_made_while_walking_wait_for_the_outermost_flush),
        cmocka_unit_test(every_value_is_released_exactly_once),
        cmocka_unit_test(systems_run_by_phase_and_then_as_added),
        cmocka_unit_test(a_system_sees_the_changes_of_those_before_it_but_not_its_own),
        cmocka_unit_test(catching_up_keeps_to_its_order_and_stops_when_the_budget_is_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
