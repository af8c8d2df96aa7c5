#include "traffic/traffic.h"

#include "map/rig_fit.h"
#include "traffic/agenda.h"
#include "traffic/alarms.h"
#include "traffic/claims.h"
#include "traffic/contacts.h"
#include "traffic/courses.h"
#include "traffic/crew.h"
#include "traffic/demand.h"
#include "traffic/encounters.h"
#include "traffic/itinerary.h"
#include "traffic/jams.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/obstacles.h"
#include "traffic/outlook.h"
#include "traffic/passing.h"
#include "traffic/stops.h"
#include "traffic/survey.h"
#include "traffic/works.h"

static void add_systems(Traffic *traffic, Schedule *schedule) {
    const System systems[] = {
        {"junction rules", PHASE_CONTROL, false, traffic, alarms_ring},
        {"road works", PHASE_CONTROL, true, traffic, works_advance},
        {"agenda", PHASE_CLAIM, false, traffic, agenda_draw_up},
        {"revocations", PHASE_CLAIM, false, traffic, claims_revoke},
        {"lane changes", PHASE_CLAIM, false, traffic, lane_changes_decide},
        {"passing", PHASE_CLAIM, false, traffic, passing_decide},
        {"claims", PHASE_CLAIM, false, traffic, claims_request},
        {"stops", PHASE_DECIDE, false, traffic, stops_make},
        {"drivers", PHASE_DECIDE, false, traffic, motion_decide},
        {"motion", PHASE_MOVE, false, traffic, motion_advance},
        {"jams", PHASE_TIDY, false, traffic, jams_relieve},
        {"demand", PHASE_SPAWN, true, traffic, demand_serve},
        {"contacts", PHASE_MEASURE, false, traffic, contacts_count},
        {"survey", PHASE_MEASURE, false, traffic, survey_sample},
    };
    for (int i = 0; i < COUNT_OF(systems); i++)
        schedule_add(schedule, &systems[i]);
}

Traffic *traffic_create(Schedule *schedule, Map *map, uint64_t seed) {
    Traffic *traffic = NEW(Traffic);
    *traffic = (Traffic){.ecs = schedule->ecs, .map = map, .seed = seed};
    traffic->vehicles = ecs_register(traffic->ecs, &(ComponentDef){"vehicle", sizeof(Vehicle), vehicle_release});
    traffic->released = ecs_register(traffic->ecs, &(ComponentDef){"released", sizeof(Vehicle), vehicle_release});
    traffic->obstructions =
        ecs_register(traffic->ecs, &(ComponentDef){"obstruction", sizeof(Obstruction), obstruction_release});
    traffic->alarms = ecs_register(traffic->ecs, &(ComponentDef){.name = "alarm", .size = sizeof(double)});
    traffic->vigils = ecs_register(traffic->ecs, &(ComponentDef){"vigil", sizeof(Vigil), vigil_release});
    traffic->agenda = NEW(Agenda);
    traffic->crew = NEW(Crew);
    traffic->encounters = NEW(Encounters);
    traffic->contacts = NEW(Contacts);
    traffic->survey = NEW(Survey);
    traffic->works = works_create(traffic->ecs);
    traffic->demand = demand_create(seed);
    add_systems(traffic, schedule);
    return traffic;
}

static void extras_free(TrackExtras *extras) {
    if (!extras)
        return;
    array_free(&extras->blockages);
    array_free(&extras->sweepers);
    array_free(&extras->passers);
    free(extras);
}

void traffic_free(Traffic *traffic) {
    array_each(state, &traffic->tracks) {
        array_free(&state->holders);
        array_free(&state->expected);
        extras_free(state->extras);
    }
    array_each(kind, &traffic->kinds)
        free(kind->name);
    array_free(&traffic->tracks);
    array_free(&traffic->kinds);
    router_free(&traffic->router);
    agenda_free(traffic->agenda);
    crew_free(traffic->crew);
    encounters_free(traffic->encounters);
    contacts_free(traffic->contacts);
    survey_free(traffic->survey);
    free(traffic->works);
    demand_free(traffic->demand);
    free(traffic);
}

void traffic_meet_map(Traffic *traffic) {
    while (traffic->tracks.count < traffic->map->tracks.count)
        array_push(&traffic->tracks, (TrackState){0});
    if (schedule_pending(traffic->map->schedule) || traffic->map->schedule->catching_up)
        return;
    rigs_judge(traffic->map);
    if (traffic->map_revision == traffic->map->revision)
        return;
    traffic->map_revision = traffic->map->revision;
    outlooks_forget_all(traffic);
    obstacles_meet_map(traffic);
    courses_meet_map(traffic);
}

int traffic_define_kind(Traffic *traffic, const Kind *kind) {
    int index = 0;
    while (index < traffic->kinds.count && strcmp(traffic->kinds.items[index].name, kind->name) != 0)
        index++;
    if (index == traffic->kinds.count)
        array_push(&traffic->kinds, (Kind){.name = memory_copy_text(kind->name)});
    traffic->kinds.items[index].traveller = kind->traveller;
    traffic->kinds.items[index].wheelbase = kind->wheelbase;
    demand_forget_kind(traffic->demand, index);
    return index;
}

void traffic_set_aspect(const Traffic *traffic, Track *turn, Aspect aspect, Users early) {
    if ((turn->aspect == ASPECT_OPEN) != (aspect == ASPECT_OPEN) || turn->early != early)
        outlooks_note_track(traffic, turn);
    turn->aspect = aspect;
    turn->early = early;
}

/* A start that is taken back may be one that an older save never counted. */
static long count_on(long total, int count) {
    return total + count > 0 ? total + count : 0;
}

void traffic_count_start(Traffic *traffic, int kind, int count) {
    traffic->totals.spawned = count_on(traffic->totals.spawned, count);
    traffic->kinds.items[kind].spawned = count_on(traffic->kinds.items[kind].spawned, count);
}

void traffic_count_end(Traffic *traffic, int kind, Outcome outcome) {
    traffic->totals.arrived += outcome == OUTCOME_ARRIVED;
    traffic->kinds.items[kind].arrived += outcome == OUTCOME_ARRIVED;
    traffic->totals.diverted += outcome == OUTCOME_DIVERTED;
    traffic->totals.removed += outcome == OUTCOME_REMOVED;
}

void traffic_finish(Traffic *traffic, Vehicle *vehicle, Outcome outcome) {
    traffic_count_end(traffic, vehicle->trip.kind, outcome);
    traffic->rules.finish(traffic->rules.context, vehicle, outcome);
    traffic->rules.dismiss(traffic->rules.context, vehicle);
    survey_finish(traffic, vehicle, outcome);
    demand_note_finish(traffic->demand, vehicle);
    itinerary_abandon(traffic, vehicle);
    obstacles_remove(traffic, vehicle->entity);
    ecs_destroy(traffic->ecs, vehicle->entity);
}
