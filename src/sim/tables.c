#include "sim/tables.h"

#include "base/folders.h"
#include "base/quoting.h"
#include "base/replace.h"
#include "traffic/demand.h"
#include "traffic/survey.h"

#define READING_COLUMNS "start,stop,vehicles,unfinished,per_hour,total_delay,delay,travel_time"
#define HOUR 3600.0 /* s */

static void put_text(FILE *file, const char *text) {
    quote_csv(file, text);
    fputc(',', file);
}

static const char *compass_heading(const Road *road, bool forward) {
    static const char *const points[] = {"east", "north-east", "north", "north-west",
                                         "west", "south-west", "south", "south-east"};
    Vec2 chord = vec2_subtract(array_last(&road->points), road->points.items[0]);
    return points[lround(vec2_angle(vec2_scale(chord, forward ? 1 : -1)) / (M_PI / 4) + COUNT_OF(points)) %
                  COUNT_OF(points)];
}

static void put_carriageway(FILE *file, const World *world, Carriageway way) {
    const Road *road = map_road(world->map, way.road);
    fprintf(file, "%u,", way.road.index);
    if (road && road->source_id)
        fprintf(file, "%lld", (long long)road->source_id);
    fputc(',', file);
    put_text(file, road ? road->name : NULL);
    fprintf(file, "%s,", road ? compass_heading(road, way.forward) : "");
}

static void put_tally(FILE *file, const World *world, const Tally *tally) {
    Subject subject = tally->subject;
    if (subject.kind == TALLY_FLOW) {
        fprintf(file, subject.flow >= 0 ? "%d," : ",", subject.flow + 1);
        put_text(file, demand_flow_name(world->traffic->demand, subject.flow));
    } else {
        put_carriageway(file, world, subject.from);
    }
    if (subject.kind == TALLY_TURN)
        put_carriageway(file, world, subject.to);
    Reading reading = survey_read(world->traffic, tally);
    fprintf(file, "%g,%g,%d,%d,%.1f,%.1f,%.2f,", reading.start, reading.end, reading.vehicles, reading.unfinished,
            reading.per_hour, reading.total_delay, reading.mean_delay);
    if (reading.vehicles > 0)
        fprintf(file, "%.2f", reading.mean_travel_time);
    fprintf(file, subject.kind == TALLY_FLOW ? "\n" : ",%g\n", reading.queue_95);
}

static void put_detector(FILE *file, const World *world, const Detector *detector) {
    const Survey *survey = world->traffic->survey;
    double start = survey->start;
    while (start < world_time(world)) {
        double stop = lesser(start + survey->interval, world_time(world));
        int count = 0;
        double speeds = 0;
        array_each(passage, &detector->passages) {
            bool within = passage->time >= start && passage->time < stop;
            count += within;
            speeds += within ? passage->speed : 0;
        }
        put_text(file, detector->name);
        put_carriageway(file, world, detector->where);
        fprintf(file, "%g,%g,%d,%.1f,", start, stop, count, count * HOUR / (stop - start));
        fprintf(file, count ? "%.2f\n" : "\n", speeds / greater(count, 1));
        start = stop;
    }
}

enum { DETECTOR_TABLE = TALLY_FLOW + 1 };

static const struct {
    const char *name, *header;
} TABLES[] = {
    [TALLY_ROAD] = {"roads", "road,osm_id,name,heading," READING_COLUMNS ",queue_95"},
    [TALLY_TURN] = {"turns",
                    "from_road,from_osm_id,from_name,from_heading,to_road,to_osm_id,to_name,to_heading," READING_COLUMNS
                    ",queue_95"},
    [TALLY_FLOW] = {"trips", "flow,name," READING_COLUMNS},
    [DETECTOR_TABLE] = {"detectors", "detector,road,osm_id,name,heading,start,stop,vehicles,per_hour,mean_speed"},
};

static void name_table(char *path, const char *folder, int table) {
    path_compose(path, "%s/%s.csv", folder, TABLES[table].name);
}

static void put_table(FILE *file, const World *world, int table) {
    fprintf(file, "%s\n", TABLES[table].header);
    array_each(tally, &world->traffic->survey->tallies)
        if ((int)tally->subject.kind == table)
            put_tally(file, world, tally);
    array_each(detector, &world->traffic->survey->detectors)
        if (table == DETECTOR_TABLE)
            put_detector(file, world, detector);
    fflush(file);
}

bool tables_prepare(const char *folder, Error *error) {
    char path[PATH_MAX];
    bool sound = folder_make(folder, error);
    for (int table = 0; table < COUNT_OF(TABLES) && sound; table++) {
        name_table(path, folder, table);
        sound = replace_is_possible(path, error);
    }
    return sound;
}

/* None is replaced until all are written, so that a full disk cannot leave the tables of two runs side by side. */
bool tables_write(const World *world, const char *folder, Error *error) {
    char path[PATH_MAX];
    Draft *drafts[COUNT_OF(TABLES)] = {0};
    bool sound = true;
    for (int table = 0; table < COUNT_OF(TABLES) && sound; table++) {
        name_table(path, folder, table);
        drafts[table] = draft_open(path, error);
        if (drafts[table])
            put_table(draft_file(drafts[table]), world, table);
        sound = drafts[table] && draft_is_sound(drafts[table], error);
    }
    for (int table = 0; table < COUNT_OF(TABLES); table++) {
        if (sound)
            sound = draft_keep(drafts[table], KEEP_SURELY, error);
        else
            draft_discard(drafts[table]);
    }
    return sound;
}
