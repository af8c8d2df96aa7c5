#include "unit.h"

#include "map/zone_store.h"

static const Zone MERGE = {.other_body = 2, 1.01F, 5.02F, 3.03F, 11.04F, 17.05F, -7.06F, .chain = 1};

TEST(rounding_only_grows_a_zone_and_by_little) {
    Zone zone = zone_rounded(MERGE);
    const double growths[] = {MERGE.from - zone.from,         zone.to - MERGE.to,
                              zone.lead - MERGE.lead,         MERGE.other_from - zone.other_from,
                              zone.other_to - MERGE.other_to, zone.other_lead - MERGE.other_lead};
    for (int i = 0; i < COUNT_OF(growths); i++)
        assert_true(growths[i] >= 0 && growths[i] < 0.016);
}

TEST(the_other_track_sees_a_zone_from_its_own_side) {
    ZoneStore store = {0};
    KeptZone kept = zone_store_keep(&store, &MERGE, 5, 40);
    KeptZone reversed = kept_zone_reversed(kept, &(Track){.id = 30});
    Zone own = zone_store_get(&store, kept);
    Zone theirs = zone_store_get(&store, reversed);
    assert_true(kept.other == 40 && own.other_body == 2 && own.chain == 1);
    assert_true(own.from == MERGE.from && own.to == MERGE.to && own.lead == MERGE.lead);
    assert_true(reversed.other == 30 && theirs.other_body == 5 && theirs.chain == -1);
    assert_true(theirs.from == MERGE.other_from && theirs.to == MERGE.other_to && theirs.lead == MERGE.other_lead);
    assert_true(theirs.other_from == MERGE.from && theirs.other_to == MERGE.to && theirs.other_lead == MERGE.lead);
    zone_store_free(&store);
}

TEST(like_zones_share_an_overlap_and_no_others_do) {
    enum { COUNT = 200000 };
    ZoneStore store = {0};
    for (int i = 0; i < COUNT; i++) {
        Zone zone = {.from = (float)i};
        assert_true(zone_store_get(&store, zone_store_keep(&store, &zone, 0, 1)).from == zone.from);
        zone_store_keep(&store, &zone, 0, 2);
    }
    assert_int_equal(store.overlaps.count, COUNT);
    zone_store_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_only_grows_a_zone_and_by_little),
        cmocka_unit_test(the_other_track_sees_a_zone_from_its_own_side),
        cmocka_unit_test(like_zones_share_an_overlap_and_no_others_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
