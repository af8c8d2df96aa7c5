#include "map/line.h"

#define WHEELS_OVER 0.3 /* m that may mount a kerb, for the widths of real streets are mostly guessed */
#define BODY_OVER 1.1   /* m that may overhang one */
#define LOCK_OVER 1.06
#define SHARPEST_FOLD (80 * DEGREE)

void line_free(Line *line) {
    path_free(&line->path);
    array_free(&line->knots);
}

bool line_is_sound(LineFaults faults) {
    return faults.wheels <= WHEELS_OVER && faults.body <= BODY_OVER && faults.curvature <= LOCK_OVER &&
           faults.fold <= SHARPEST_FOLD;
}

static double knot_spacing(const Line *line) {
    return (line->to - line->from) / (line->knots.count - 1);
}

static int knot_before(const Line *line, double reading) {
    return (int)clamp((reading - line->from) / knot_spacing(line), 0, line->knots.count - 2);
}

double line_stretch(const Line *line, double reading) {
    const double *knot = &line->knots.items[knot_before(line, reading)];
    return (knot[1] - knot[0]) / knot_spacing(line);
}

double line_distance(const Line *line, double reading) {
    int knot = knot_before(line, reading);
    return line->knots.items[knot] + (reading - line->from - knot * knot_spacing(line)) * line_stretch(line, reading);
}

PoseArray line_poses(const Line *line, const Rig *rig, const Pose *trailers, int count) {
    PoseArray poses = {0};
    array_resize(&poses, count * (1 + rig->trailers.count));
    Pose dragged[MOST_TRAILERS];
    if (trailers)
        memcpy(dragged, trailers, (size_t)rig->trailers.count * sizeof *dragged);
    else
        rig_straighten(rig, path_pose(&line->path, 0, 0), dragged);
    for (int i = 0; i < count; i++) {
        double reading = line->from + (line->to - line->from) * i / (count - 1);
        poses.items[i] = path_pose(&line->path, line_distance(line, reading), 0);
        rig_drag(rig, poses.items[i], dragged);
        for (int part = 0; part < rig->trailers.count; part++)
            poses.items[(part + 1) * count + i] = dragged[part];
    }
    return poses;
}

Sweep line_sweep(const Line *line, const Rig *rig, Pose *trailers) {
    Sweep sweep = {.body = rig_outline(rig), .bounds = box_empty()};
    int count = 2 + (int)((line->to - line->from) / CELL_LENGTH);
    PoseArray poses = line_poses(line, rig, trailers, count);
    for (int part = 0; part <= rig->trailers.count; part++) {
        const Pose *own = poses.items + (size_t)part * (size_t)count;
        sweep_add_poses(&sweep, rig_part(rig, part), own, count, (line->to - line->from) / (count - 1));
        if (part > 0 && trailers)
            trailers[part - 1] = own[count - 1];
    }
    array_free(&poses);
    return sweep;
}

const Stage *stage_at(const StageArray *stages, double reading) {
    const Stage *stage = stages->items;
    while (stage < &array_last(stages) && stage[1].base <= reading)
        stage++;
    return stage;
}
