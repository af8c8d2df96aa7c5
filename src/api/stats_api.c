/* byway.stats: detectors and tallies. */
#include "api/handles.h"

#include "traffic/demand.h"
#include "traffic/survey.h"

typedef struct {
    double warmup, interval;
} SurveyOptions;

typedef struct {
    const char *direction, *name;
    double before_end;
} DetectorOptions;

static const Record SURVEY_RECORD = {
    "byway.SurveyOptions", "",
    (const Field[]){
        {"warmup?", AS_NUMBER, offsetof(SurveyOptions, warmup), "Seconds from now that are not counted.", 0, 1e8, NULL},
        {"interval?", AS_NUMBER, offsetof(SurveyOptions, interval), "Seconds to each row; by default, one row for all.",
         1, INFINITY, NULL},
        {0}}};

static const Record DETECTOR_RECORD = {
    "byway.DetectorOptions", "",
    (const Field[]){{"road", AS_ANYTHING, 0, "", .type = "byway.Road"},
                    {"direction?", AS_TEXT, offsetof(DetectorOptions, direction), "Forward by default.",
                     .type = "\"forward\"|\"backward\""},
                    {"before_end?", AS_NUMBER, offsetof(DetectorOptions, before_end),
                     "Metres from where the lanes end; a stop line is at 1.5.", 0, MAP_EXTENT, NULL},
                    {"name?", AS_TEXT, offsetof(DetectorOptions, name), .about = ""},
                    {"wakes?", AS_ANYTHING, 0, "Its junction is updated at each passage.", .type = "byway.Node"},
                    {0}}};

static const Record ROW_RECORD = {
    "byway.Row", "One subject in one interval.",
    (const Field[]){
        {"road?", AS_ANYTHING, 0, "Of a road, or that a turn comes from.", .type = "byway.Road"},
        {"forward?", AS_BOOLEAN, .about = "Along that road."},
        {"to?", AS_ANYTHING, 0, "That a turn leads to.", .type = "byway.Road"},
        {"flow?", AS_INTEGER, .about = "A flow's number."},
        {"name?", AS_TEXT, .about = "A flow's name, or `single` or `random` for other trips."},
        {"start", AS_NUMBER, .about = ""},
        {"stop", AS_NUMBER, .about = ""},
        {"vehicles", AS_INTEGER, .about = "That left it."},
        {"unfinished", AS_INTEGER, .about = "Still on it, or waiting to enter."},
        {"per_hour", AS_NUMBER, .about = ""},
        {"total_delay", AS_NUMBER, .about = ""},
        {"delay", AS_NUMBER, .about = "The mean, over those that came or those that left, whichever are more."},
        {"travel_time?", AS_NUMBER, .about = "The mean, over those that left."},
        {"queue_95", AS_NUMBER, .about = "The length that the queue exceeded 5% of the time."},
        {0}}};

static int start_survey(lua_State *lua) {
    SurveyOptions options = {0, INFINITY};
    record_read(lua, 1, &SURVEY_RECORD, &options);
    survey_begin(traffic_of(lua)->survey, traffic_time(traffic_of(lua)) + options.warmup, options.interval);
    return 0;
}

static void set_subject(lua_State *lua, Subject subject) {
    if (subject.kind == TALLY_FLOW) {
        if (subject.flow >= 0)
            set_integer(lua, "flow", subject.flow + 1);
        set_text(lua, "name", demand_flow_name(traffic_of(lua)->demand, subject.flow));
        return;
    }
    handle_push(lua, HANDLE_ROAD, subject.from.road, 0);
    lua_setfield(lua, -2, "road");
    set_boolean(lua, "forward", subject.from.forward);
    handle_push(lua, HANDLE_ROAD, subject.to.road, 0);
    lua_setfield(lua, -2, "to");
}

static int list_rows(lua_State *lua, TallyKind kind) {
    const Traffic *traffic = traffic_of(lua);
    if (!traffic->survey->running)
        raise_error(lua, "nothing is counted until byway.stats.start() is called");
    lua_newtable(lua);
    array_each(tally, &traffic->survey->tallies) {
        if (tally->subject.kind != kind)
            continue;
        Reading reading = survey_read(traffic, tally);
        lua_newtable(lua);
        set_subject(lua, tally->subject);
        set_number(lua, "start", reading.start);
        set_number(lua, "stop", reading.end);
        set_integer(lua, "vehicles", reading.vehicles);
        set_integer(lua, "unfinished", reading.unfinished);
        set_number(lua, "per_hour", reading.per_hour);
        set_number(lua, "total_delay", reading.total_delay);
        set_number(lua, "delay", reading.mean_delay);
        if (reading.vehicles > 0)
            set_number(lua, "travel_time", reading.mean_travel_time);
        set_number(lua, "queue_95", reading.queue_95);
        append_to_list(lua);
    }
    return 1;
}

static int list_roads(lua_State *lua) {
    return list_rows(lua, TALLY_ROAD);
}

static int list_turns(lua_State *lua) {
    return list_rows(lua, TALLY_TURN);
}

static int list_trips(lua_State *lua) {
    return list_rows(lua, TALLY_FLOW);
}

static int add_detector(lua_State *lua) {
    static const char *const directions[] = {"backward", "forward", NULL};
    DetectorOptions options = {.direction = "forward", .name = ""};
    luaL_checktype(lua, 1, LUA_TTABLE);
    record_read(lua, 1, &DETECTOR_RECORD, &options);
    lua_getfield(lua, 1, "road");
    if (!handle_test(lua, -1, HANDLE_ROAD))
        raise_error(lua, "'road' must be a road");
    Detector detector = {.where = {check_road(lua, -1), choice_read(lua, "'direction'", options.direction, directions)},
                         .before_end = options.before_end};
    bool has_lane = false;
    array_each(lane, &map_road(settled_map(lua), detector.where.road)->lanes)
        has_lane =
            has_lane || ((*lane)->forward == detector.where.forward && (*lane)->path.length >= options.before_end);
    if (!has_lane)
        raise_error(lua, "no lane of this road runs %s for %g m", options.direction, options.before_end);
    if (lua_getfield(lua, 1, "wakes") != LUA_TNIL) {
        if (!handle_test(lua, -1, HANDLE_NODE))
            raise_error(lua, "'wakes' must be a node");
        detector.wakes = check_node(lua, -1);
    }
    detector.name = memory_copy_text(options.name);
    Survey *survey = traffic_of(lua)->survey;
    array_push(&survey->detectors, detector);
    return handle_push(lua, HANDLE_DETECTOR, (Entity){0}, survey->detectors.count - 1);
}

static Detector *self_detector(lua_State *lua) {
    const Survey *survey = traffic_of(lua)->survey;
    int64_t index = handle_check(lua, 1, HANDLE_DETECTOR)->index;
    if (index >= survey->detectors.count)
        raise_error(lua, "this detector does not exist");
    return &survey->detectors.items[index];
}

static int detector_count(lua_State *lua) {
    return give_integer(lua, self_detector(lua)->passages.count);
}

static int detector_passages(lua_State *lua) {
    const Detector *detector = self_detector(lua);
    lua_createtable(lua, detector->passages.count, 0);
    array_each(passage, &detector->passages) {
        lua_createtable(lua, 0, 3);
        set_number(lua, "time", passage->time);
        set_number(lua, "speed", passage->speed);
        set_text(lua, "kind", traffic_of(lua)->kinds.items[passage->kind].name);
        append_to_list(lua);
    }
    return 1;
}

static int list_detectors(lua_State *lua) {
    const Survey *survey = traffic_of(lua)->survey;
    lua_newtable(lua);
    for (int i = 0; i < survey->detectors.count; i++) {
        if (entity_is_none(survey->detectors.items[i].where.road))
            continue;
        handle_push(lua, HANDLE_DETECTOR, (Entity){0}, i);
        append_to_list(lua);
    }
    return 1;
}

static int detector_number(lua_State *lua) {
    return give_integer(lua, self_detector(lua) - traffic_of(lua)->survey->detectors.items + 1);
}

static int detector_name(lua_State *lua) {
    return give_text(lua, self_detector(lua)->name);
}

static int detector_line(lua_State *lua) {
    const Detector *detector = self_detector(lua);
    const Road *road = map_road(settled_map(lua), detector->where.road);
    const Track *sides[2] = {0};
    for (int i = 0; road && i < road->lanes.count; i++) {
        const Track *lane = road->lanes.items[i];
        if (lane->forward != detector->where.forward)
            continue;
        sides[LEFT] = sides[LEFT] && sides[LEFT]->position < lane->position ? sides[LEFT] : lane;
        sides[RIGHT] = sides[RIGHT] && sides[RIGHT]->position > lane->position ? sides[RIGHT] : lane;
    }
    if (!sides[LEFT] || !sides[RIGHT])
        return give_nil(lua);
    lua_newtable(lua);
    for (int side = LEFT; side <= RIGHT; side++) {
        const Track *lane = sides[side];
        double distance = greater(lane->path.length - detector->before_end, 0);
        point_push(lua, path_pose(&lane->path, distance, lane->width / (side == LEFT ? 2 : -2)).position);
        append_to_list(lua);
    }
    return 1;
}

/* Those of one step are in no order among themselves. */
static int detector_between(lua_State *lua) {
    const Detector *detector = self_detector(lua);
    double from = finite_argument(lua, 2);
    double to = finite_argument(lua, 3);
    int count = 0;
    double speeds = 0;
    for (int i = detector->passages.count - 1; i >= 0 && detector->passages.items[i].time >= from - STEP_SECONDS; i--) {
        const Detection *passage = &detector->passages.items[i];
        bool is_within = passage->time >= from && passage->time < to;
        count += is_within;
        speeds += is_within ? passage->speed : 0;
    }
    lua_pushinteger(lua, count);
    if (count == 0)
        return 1;
    lua_pushnumber(lua, speeds / count);
    return 2;
}

static int detector_remove(lua_State *lua) {
    self_detector(lua)->where.road = (Entity){0};
    return 0;
}

const Class DETECTOR_CLASS = {
    "byway.Detector", "Counts front bumpers across the lanes of one direction.",
    (const Entry[]){{"number", detector_number, NULL, "integer", "In the order in which they were added."},
                    {"name", detector_name, NULL, "string", ""},
                    {"line", detector_line, NULL, "number[][]?", "Its two ends, unless its road is gone."},
                    {"count", detector_count, NULL, "integer", ""},
                    {"passages", detector_passages, NULL, "{time: number, speed: number, kind: string}[]", ""},
                    {"between", detector_between, "from: number; to: number", "integer; number?",
                     "How many passed between those times, and their mean speed."},
                    {"remove", detector_remove, "", "", "It counts no more, and keeps what it has counted."},
                    {0}}};

const Module STATS_MODULE = {
    .name = "stats",
    .about = "A junction's delay counts with the road that leads to it.",
    .entries = (const Entry[]){{"start", start_survey, "options?: byway.SurveyOptions", "", "Starts counting afresh."},
                               {"roads", list_roads, "", "byway.Row[]", "By road and direction."},
                               {"turns", list_turns, "", "byway.Row[]", "By road and the next road."},
                               {"trips", list_trips, "", "byway.Row[]", "Whole trips, by flow."},
                               {"detector", add_detector, "options: byway.DetectorOptions", "byway.Detector",
                                "Adds a detector."},
                               {"detectors", list_detectors, "", "byway.Detector[]", ""},
                               {0}},
    .records = (const Record *const[]){&SURVEY_RECORD, &ROW_RECORD, &DETECTOR_RECORD, NULL},
    .classes = (const Class *const[]){&DETECTOR_CLASS, NULL},
};
