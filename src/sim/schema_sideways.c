/* What a vehicle does off the middle of its track, in a save: shifts, passes and a rig's courses. */
#include "sim/schemas.h"

#define AN_ODOMETER WITHIN(LONGEST_TIME * 100)
#define AN_OFFSET WITHIN(1000)

static const SchemaField SHIFT_FIELDS[] = {
    FIELD(Shift, from, AN_OFFSET),      FIELD(Shift, to, AN_OFFSET),        FIELD(Shift, start, AN_ODOMETER),
    FIELD(Shift, length, AT_MOST(FAR)), FIELD(Shift, end, AN_ODOMETER),     FIELD(Shift, front, AT_MOST(1000)),
    FIELD(Shift, lag, AT_MOST(1000)),   FIELD(Shift, overshoot, AN_OFFSET), FIELD(Shift, bulge, AN_OFFSET),
};
DEFINE_SCHEMA(SHIFT, Shift);

static const SchemaField VISIT_FIELDS[] = {FIELD_AS(Visit, track, &TRACK_LINK), FIELD(Visit, until)};
DEFINE_SCHEMA(VISIT, Visit);

static const char *const STAGE_NAMES[] = {[PASS_NONE] = "none",
                                          [PASS_WANTED] = "wanted",
                                          [PASS_OUT] = "out",
                                          [PASS_GIVEN_UP] = "given_up",
                                          [PASS_BACK] = "back"};
static const Schema STAGE_CHOICE = CHOICE(STAGE_NAMES);

static const SchemaField PASS_FIELDS[] = {
    FIELD_AS(Pass, stage, &STAGE_CHOICE),       FIELD_AS(Pass, band, &BAND_SCHEMA),
    FIELD_AS(Pass, back, &SHIFT_SCHEMA),        FIELD_AS(Pass, overtaken, &ENTITY_SCHEMA),
    FIELD(Pass, waited, AT_MOST(LONGEST_TIME)),
};
DEFINE_SCHEMA(PASS, Pass);

static const SchemaField OVERTAKING_FIELDS[] = {FIELD_AS(Overtaking, by, &ENTITY_SCHEMA), FIELD(Overtaking, until),
                                                FIELD(Overtaking, speed)};
DEFINE_SCHEMA(OVERTAKING, Overtaking);

static const SchemaField STOP_FIELDS[] = {FIELD_AS(Stop, road, &ENTITY_SCHEMA), FIELD(Stop, share, AT_MOST(1)),
                                          FIELD(Stop, seconds)};
DEFINE_SCHEMA(STOP, Stop);

static bool check_line(Checker *checker, const void *value) {
    const Line *line = value;
    return checker_expect(checker,
                          line->knots.count > 1 && line->path.segments.count > 0 && line->to > line->from &&
                              line->to - line->from < FAR / 10,
                          "it has no length");
}

static const SchemaField LINE_FIELDS[] = {
    FIELD_AS(Line, path, &PATH_SCHEMA), FIELD(Line, from, AN_ODOMETER),
    FIELD(Line, to, AN_ODOMETER),       LIST(Line, knots, &DOUBLE_SCHEMA, AT_MOST(FAR)),
    FIELD(Line, settled, AN_ODOMETER),
};
DEFINE_SCHEMA(LINE, Line, .check = check_line);

static const SchemaField STAGE_FIELDS[] = {FIELD_AS(Stage, track, &TRACK_LINK), FIELD(Stage, base, AN_ODOMETER)};
DEFINE_SCHEMA(STAGE, Stage);

static const SchemaField COURSE_FIELDS[] = {
    FIELD(Course, number),
    FIELD_AS(Course, line, &LINE_SCHEMA),
    FIELD(Course, clear, AN_ODOMETER),
    LIST(Course, stages, &STAGE_SCHEMA),
    LIST(Course, trailers, &POSE_SCHEMA),
    LIST(Course, near, &TRACK_ID_LINK),
    UNSAVED(Course, survey),
};
DEFINE_SCHEMA(COURSE, Course);
