#include "app/app.h"

#include "traffic/demand.h"

#include <inttypes.h>

static const char *const OWN_KEYS[] = {"seconds",
                                       "steps",
                                       "vehicle_updates",
                                       "wall_seconds",
                                       "spawned",
                                       "arrived",
                                       "diverted",
                                       "removed",
                                       "collisions",
                                       "arrived_by_kind",
                                       "on_road",
                                       "waiting",
                                       "longest_wait",
                                       "mean_speed",
                                       "script_errors",
                                       "hash",
                                       "map",
                                       NULL};

typedef struct {
    int roads, junctions, signals, signal_controllers, roundabouts, buildings;
    double drivable_km, reachable_km;
} MapSummary;

/* An imported file's signals, roundabouts and buildings are counted as the file has them. */
static MapSummary summarise_map(Scripts *scripts) {
    const World *world = scripts_world(scripts);
    const ImportFacts *import = &world->import;
    MapSummary summary = {.signal_controllers = scripts_count_junctions(scripts, "signals"),
                          .reachable_km = scripts_reachable_metres(scripts) / 1000};
    double metres = import->drivable_metres - import->drawn_metres;
    ecs_each(Road, road, world->map->roads) {
        summary.roads += road->profile->users != 0;
        metres += road->profile->users ? road->length : 0;
    }
    ecs_each(Junction, junction, world->map->junctions)
        summary.junctions += junction->arms.count > 2;
    ecs_each(Area, area, world->map->areas)
        summary.buildings += area->height > 0;
    summary.drivable_km = greater(metres, 0) / 1000;
    summary.reachable_km = lesser(summary.reachable_km, summary.drivable_km);
    summary.signals = import->imported ? import->signals : summary.signal_controllers;
    summary.roundabouts = import->imported ? import->roundabouts : scripts_count_junctions(scripts, "roundabouts");
    summary.buildings = import->imported ? import->buildings : summary.buildings;
    return summary;
}

static void print_arrivals_by_kind(FILE *file, const Traffic *traffic) {
    const char *separator = "";
    fputs("\"arrived_by_kind\":{", file);
    array_each(kind, &traffic->kinds) {
        if (kind->spawned + kind->arrived == 0)
            continue;
        fprintf(file, "%s\"%s\":%ld", separator, kind->name, kind->arrived);
        separator = ",";
    }
    fputs("},", file);
}

static void print_json(FILE *file, Scripts *scripts, const MapSummary *map, Effort effort, uint64_t hash,
                       const char *own) {
    const World *world = scripts_world(scripts);
    const Traffic *traffic = world->traffic;
    const TrafficTotals *totals = &traffic->totals;
    fprintf(file, "{\"seconds\":%.10g,\"steps\":%ld,\"vehicle_updates\":%ld,\"wall_seconds\":%.6f,", world_time(world),
            traffic->steps, effort.vehicle_updates, effort.wall_seconds);
    fprintf(file, "\"spawned\":%ld,\"arrived\":%ld,\"diverted\":%ld,\"removed\":%ld,\"collisions\":%ld,",
            totals->spawned, totals->arrived, totals->diverted, totals->removed, totals->collisions);
    print_arrivals_by_kind(file, traffic);
    fprintf(file, "\"on_road\":%d,\"waiting\":%d,\"longest_wait\":%.1f,\"mean_speed\":%.3f,",
            world_count_travellers(world), demand_waiting(traffic->demand, world_time(world)), totals->longest_wait,
            traffic_mean_speed(traffic));
    fputs(own, file);
    fprintf(file, "\"script_errors\":%d,\"hash\":\"%016" PRIx64 "\",", scripts_error_count(scripts), hash);
    fprintf(file, "\"map\":{\"roads\":%d,\"junctions\":%d,\"signals\":%d,\"signal_controllers\":%d,\"roundabouts\":%d,",
            map->roads, map->junctions, map->signals, map->signal_controllers, map->roundabouts);
    fprintf(file, "\"buildings\":%d,\"driving_side\":\"%s\",\"drivable_km\":%.3f,\"reachable_km\":%.3f}}\n",
            map->buildings, world->map->left_hand ? "left" : "right", map->drivable_km, map->reachable_km);
}

static void print_words(FILE *file, Scripts *scripts, const MapSummary *map, Effort effort, uint64_t hash,
                        const char *own) {
    const World *world = scripts_world(scripts);
    const TrafficTotals *totals = &world->traffic->totals;
    fprintf(file, "%s: %.1f km of street, %.1f km reachable, driving on the %s\n",
            world->title ? world->title : "The map", map->drivable_km, map->reachable_km,
            world->map->left_hand ? "left" : "right");
    fprintf(file, "%.10g s simulated in %.2f s: %ld started, %ld arrived, %ld diverted, %ld removed, %ld collisions\n",
            world_time(world), effort.wall_seconds, totals->spawned, totals->arrived, totals->diverted, totals->removed,
            totals->collisions);
    fprintf(file, "Mean speed %.1f km/h, longest wait %.0f s, hash %016" PRIx64 "\n",
            3.6 * traffic_mean_speed(world->traffic), totals->longest_wait, hash);
    fputs(own, file);
    if (world->credit)
        fprintf(file, "%s\n", world->credit);
}

void summary_print(FILE *file, Scripts *scripts, Effort effort, bool json) {
    uint64_t hash = world_hash(scripts_world(scripts));
    MapSummary map = summarise_map(scripts);
    char *own = scripts_summary(scripts, OWN_KEYS, json);
    (json ? print_json : print_words)(file, scripts, &map, effort, hash, own);
    free(own);
}
