/* A save whose checksums are right but whose values are wrong is refused, or else runs. Each trial changes one value.
 * TRIALS and FIRST_TRIAL choose which are made. */
#include "unit.h"

#include "api/handles.h"
#include "save_mutation.h"

enum { USUAL_TRIALS = 80 };

static long number_from(const char *variable, long usual) {
    return getenv(variable) ? strtol(getenv(variable), NULL, 10) : usual;
}

TEST(a_save_with_a_wrong_value_is_refused_or_runs) {
    Error error;
    Bytes sound = {0};
    Scripts *scripts = open_sampler(&sound, &error);
    if (!scripts)
        fail_msg("%s", error.message);
    Index index;
    assert_true(index_make(&index, &sound));
    FILE *trace = fopen("/dev/null", "w");
    long first = number_from("FIRST_TRIAL", 0);
    long trials = number_from("TRIALS", USUAL_TRIALS);
    int outcomes[3] = {0}; /* refused, derived afresh, and taken as it is */
    for (long trial = first; trial < first + trials; trial++) {
        if (getenv("TRIALS"))
            fprintf(stderr, "trial %ld\n", trial);
        Bytes wrong = mutate(&index, &sound, (uint64_t)trial);
        Restoration outcome;
        bool opens = snapshot_restore(scripts, &wrong, &(RestoreDef){.format = SAVE_FORMAT}, &outcome, &error);
        outcomes[opens ? 2 - outcome.afresh : 0]++;
        assert_true(!opens || run_and_save(scripts, trace));
        array_free(&wrong);
    }
    assert_true(trials < USUAL_TRIALS || (outcomes[0] > 0 && outcomes[1] > 0 && outcomes[2] > 0));
    fclose(trace);
    index_free(&index);
    array_free(&sound);
    scripts_free(scripts);
}

TEST(a_save_that_lists_a_missing_profile_is_refused) {
    Error error;
    Scripts *scripts = scripts_create(&(ScriptsDef){.root = ".", .seed = 1, .quiet = true}, &error);
    assert_non_null(scripts);
    Map *map = scripts_world(scripts)->map;
    Bytes wrong = {0};
    array_push(&map->profiles, NULL);
    assert_true(snapshot_take(scripts, false, &wrong, &(int){0}, &error));
    map->profiles.count--;
    assert_false(snapshot_restore(scripts, &wrong, &(RestoreDef){.format = SAVE_FORMAT}, &(Restoration){0}, &error));
    array_free(&wrong);
    scripts_free(scripts);
}

TEST(a_vehicle_that_has_waited_less_than_no_time_to_pass_is_put_back_afresh) {
    Error error;
    Bytes wrong = {0};
    Scripts *scripts = open_sampler(&wrong, &error);
    assert_non_null(scripts);
    array_free(&wrong);
    traffic_vehicles(scripts_world(scripts)->traffic)->pass.waited = -1;
    assert_true(snapshot_take(scripts, false, &wrong, &(int){0}, &error));
    Restoration outcome;
    assert_true(snapshot_restore(scripts, &wrong, &(RestoreDef){.format = SAVE_FORMAT}, &outcome, &error));
    assert_true(outcome.afresh);
    array_free(&wrong);
    scripts_free(scripts);
}

/* A save may name an entity that never lived, with any bits at all. */
TEST(the_last_entity_that_could_be_named_has_a_number_and_no_record) {
    Error error;
    Scripts *scripts = scripts_create(&(ScriptsDef){.root = ".", .seed = 1, .quiet = true}, &error);
    assert_non_null(scripts);
    Entity last = {UINT32_MAX, UINT32_MAX};
    assert_int_equal(handle_owner_number(&(Handle){.type = HANDLE_JUNCTION, .entity = last}), -1);
    junction_record_push(scripts->lua, last);
    assert_true(lua_isnil(scripts->lua, -1));
    scripts_free(scripts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_with_a_wrong_value_is_refused_or_runs),
        cmocka_unit_test(a_save_that_lists_a_missing_profile_is_refused),
        cmocka_unit_test(a_vehicle_that_has_waited_less_than_no_time_to_pass_is_put_back_afresh),
        cmocka_unit_test(the_last_entity_that_could_be_named_has_a_number_and_no_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
