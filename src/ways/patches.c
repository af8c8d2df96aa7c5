#include "ways/patches.h"

#include "ways/passage.h"

#define SIDE_ROOM 0.1 /* m */
#define END_ROOM 0.3  /* m by which patches overlap, for the corners of a body on a bend */
#define IN_LINE 0.3   /* m between two lines that count as one */
#define SAME_WAY 0.9  /* the cosine of the angle between them */
#define CREEPING 0.5  /* m/s */

static void widen(const Passage *passage, Band *bands, const Part *part, double rear) {
    int steps = 1 + (int)((part->body.front + part->body.back) / PATCH_LENGTH);
    for (int step = 0; step <= steps; step++) {
        double along = (part->body.front + part->body.back) * step / steps - part->body.back;
        Pose middle = path_pose(&passage->path, rear + along, 0);
        Vec2 point = vec2_advance(part->pose.position, part->pose.direction, along);
        Band band = band_around(vec2_cross(middle.direction, vec2_subtract(point, middle.position)), part->body.width);
        int last = patch_at(passage, rear + along + PATCH_LENGTH / 2);
        for (int i = patch_at(passage, rear + along - PATCH_LENGTH / 2); i <= last; i++)
            bands[i] = band_hull(bands[i], band);
    }
}

static void lay_slabs(const Map *map, Passage *passage) {
    const Rig *rig = map_rig(map, passage->rig);
    Band *bands = memory_resize(NULL, (size_t)passage->patches.count, sizeof *bands);
    for (int i = 0; i < passage->patches.count; i++)
        bands[i] = band_around(0, rig->unit.width);
    for (int i = patch_at(passage, passage->halts.items[0]); i <= passage->patches.count; i++) {
        Part parts[MOST_BODIES];
        double nose = clamp(i * PATCH_LENGTH, passage->halts.items[0], passage->path.length);
        for (int part = passage_parts(map, passage, nose, parts) - 1; part >= 0; part--)
            widen(passage, bands, &parts[part], nose - rig_bogie_lag(rig, part));
    }
    double body = rig->unit.front + rig->unit.back;
    for (int i = 0; i < passage->patches.count; i++) {
        double distance = (i + 0.5) * PATCH_LENGTH;
        Band band = bands[i];
        Pose pose = path_pose(&passage->path, distance, (band.low + band.high) / 2);
        passage->patches.items[i] = (Patch){
            {pose.position, pose.direction, PATCH_LENGTH / 2 + END_ROOM, (band.high - band.low) / 2 + SIDE_ROOM},
            .levels = {passage_stint_at(passage, distance)->level,
                       passage_level(passage, distance - body, distance + body)}};
    }
    free(bands);
}

/* A body turns by the bend between its bogies, however the line wavers there. */
static double speed_at(const Passage *passage, const Rig *rig, double distance) {
    double turn = fabs(path_total_turn(&passage->path, distance - rig->wheelbase / 2, distance + rig->wheelbase / 2));
    double limit = lesser(passage_stint_at(passage, distance)->speed_limit, passage->handling.top_speed);
    return turn > 0 ? lesser(limit, sqrt(passage->handling.bend_acceleration * rig->wheelbase / turn)) : limit;
}

static void lay_speeds(const Map *map, Passage *passage) {
    Patch *patches = passage->patches.items;
    int count = passage->patches.count;
    int beneath = 1 + (int)(convoy_length(map, passage) / PATCH_LENGTH);
    for (int i = 0; i < count; i++)
        patches[i].speed = speed_at(passage, map_rig(map, passage->rig), (i + 0.5) * PATCH_LENGTH);
    for (int i = count - 1; i >= 0; i--) {
        for (int behind = i - 1; behind >= 0 && behind >= i - beneath; behind--)
            patches[i].speed = lesser(patches[i].speed, patches[behind].speed);
        if (i + 1 < count)
            patches[i].speed = lesser(
                patches[i].speed, sqrt(square(patches[i + 1].speed) + 2 * passage->handling.braking * PATCH_LENGTH));
    }
}

void patches_lay(const Map *map, Passage *passage) {
    array_resize(&passage->patches, 1 + (int)(passage->path.length / PATCH_LENGTH));
    lay_slabs(map, passage);
    lay_speeds(map, passage);
    for (int i = 0; i < passage->patches.count; i++) {
        if (i % PATCHES_IN_BLOCK == 0)
            array_push(&passage->blocks, box_empty());
        Box *block = &array_last(&passage->blocks);
        *block = box_union(*block, slab_bounds(&passage->patches.items[i].slab));
    }
}

/* The first patch of the run that touches the other, or one beyond the run. */
static int next_touching(PatchRun run, const Patch *other) {
    Box bounds = slab_bounds(&other->slab);
    int i = run.first;
    while (i <= run.last) {
        const Patch *patch = &run.passage->patches.items[i];
        if (!box_overlaps(run.passage->blocks.items[i / PATCHES_IN_BLOCK], bounds))
            i += PATCHES_IN_BLOCK - i % PATCHES_IN_BLOCK;
        else if (slabs_touch(&patch->slab, &other->slab) &&
                 (patch_is_on_level(patch, other->levels[0]) || patch_is_on_level(patch, other->levels[1])))
            break;
        else
            i++;
    }
    return i;
}

bool patches_touch(PatchRun own, PatchRun other) {
    for (int i = own.first; i <= own.last; i++)
        if (next_touching(other, &own.passage->patches.items[i]) <= other.last)
            return true;
    return false;
}

/* Where two lines converge, two convoys could each have a nose in the other's way. */
static bool is_contested(const Patch *patch, const Passage *other) {
    PatchRun rest = {other, 0, other->patches.count - 1};
    bool touches = false;
    bool is_in_line = false;
    for (; (rest.first = next_touching(rest, patch)) <= rest.last; rest.first++) {
        const Slab *slab = &other->patches.items[rest.first].slab;
        if (vec2_dot(slab->direction, patch->slab.direction) < SAME_WAY)
            return true;
        touches = true;
        is_in_line |= fabs(vec2_cross(slab->direction, vec2_subtract(patch->slab.centre, slab->centre))) < IN_LINE;
    }
    return touches && !is_in_line;
}

void patches_find_contests(const Ways *ways, Passage *passage) {
    array_each(patch, &passage->patches) {
        patch->bars_standing = false;
        array_each(other, &ways->passages)
            patch->bars_standing = patch->bars_standing || is_contested(patch, other);
    }
}

double patches_seconds_to(const Passage *passage, int halt) {
    const Handling *handling = &passage->handling;
    double from = passage->halts.items[halt - 1];
    double length = passage->halts.items[halt] - from;
    int steps = 1 + (int)(length / PATCH_LENGTH);
    double stride = length / steps;
    double seconds = 0;
    double speed = 0;
    for (int step = 1; step <= steps; step++) {
        double next = lesser(sqrt(square(speed) + 2 * handling->acceleration * stride),
                             sqrt(2 * handling->braking * stride * (steps - step)));
        next = lesser(next, passage->patches.items[patch_at(passage, from + step * stride)].speed);
        seconds += stride / greater((speed + next) / 2, CREEPING);
        speed = next;
    }
    return seconds;
}
