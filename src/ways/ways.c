#include "ways/ways.h"

#include "ways/convoys.h"
#include "ways/crossings.h"
#include "ways/passage.h"
#include "ways/patches.h"

Ways *ways_create(Schedule *schedule, Traffic *traffic) {
    Ways *ways = NEW(Ways);
    ways->traffic = traffic;
    schedule_add(schedule, &(System){"convoys", PHASE_TIDY, false, ways, convoys_step});
    schedule_add(schedule, &(System){"convoys' contacts", PHASE_MEASURE, false, ways, convoys_count_contacts});
    return ways;
}

void ways_free(Ways *ways) {
    array_each(passage, &ways->passages)
        passage_free(passage);
    array_each(crossing, &ways->crossings)
        array_free(&crossing->barriers);
    array_free(&ways->passages);
    array_free(&ways->convoys);
    array_free(&ways->crossings);
    free(ways);
}

Passage *ways_passage(const Ways *ways, int number) {
    array_each(passage, &ways->passages)
        if (passage->number == number)
            return passage;
    return NULL;
}

Convoy *ways_convoy(const Ways *ways, uint64_t id) {
    array_each(convoy, &ways->convoys)
        if (convoy->id == id)
            return convoy;
    return NULL;
}

int ways_keep_passage(Ways *ways, Passage *passage) {
    array_each(known, &ways->passages) {
        if (!passages_equal(known, passage))
            continue;
        passage_free(passage);
        known->users++;
        return known->number;
    }
    passage->number = ++ways->last_number;
    passage->users = 1;
    array_push(&ways->passages, *passage);
    ways->revision = 0;
    return passage->number;
}

static bool is_in_use(const Ways *ways, const Passage *passage) {
    if (passage->users > 0)
        return true;
    array_each(convoy, &ways->convoys)
        if (convoy->passage == passage->number)
            return true;
    return false;
}

static void forget_unused_passages(Ways *ways) {
    for (int i = ways->passages.count - 1; i >= 0; i--) {
        if (is_in_use(ways, &ways->passages.items[i]))
            continue;
        passage_free(&ways->passages.items[i]);
        array_remove(&ways->passages, i);
        ways->revision = 0;
    }
}

void ways_meet_map(Ways *ways) {
    const Map *map = ways->traffic->map;
    forget_unused_passages(ways);
    if (ways_are_surveyed(ways))
        return;
    ways->revision = map->revision + 1;
    ways->retired = map->retired.count;
    array_each(passage, &ways->passages)
        if (passage->patches.count == 0)
            patches_lay(map, passage);
    array_each(passage, &ways->passages)
        patches_find_contests(ways, passage);
    crossings_survey(ways);
    convoys_meet_map(ways);
}
