#include "walk/perils.h"

#include "ways/convoys.h"

#define FORESIGHT 1.0      /* s of its motion that an obstacle is allowed for */
#define FILING_PLAY 1.0    /* m that an obstacle may move before it is filed again */
#define OBSTACLE_CELL 16.0 /* m */

void perils_add(Walking *walking, int walker, const Slab *slab, PerilKind kind) {
    Notice *notice = &walking->notices.items[walker];
    array_push(&walking->perils, (Peril){*slab, kind, notice->perils});
    notice->perils = walking->perils.count - 1;
}

Slab perils_ground(const Obstacle *part) {
    Slab slab = part->slab;
    if (part->is_lasting && !part->is_claim && !part->is_barrier) {
        slab.half_length = greater(slab.half_length - (BERTH - TOUCHING), 0);
        slab.half_width = greater(slab.half_width - (BERTH - TOUCHING), 0);
    }
    Vec2 half_way = vec2_scale(part->velocity, FORESIGHT / 2);
    slab.centre = vec2_add(slab.centre, half_way);
    slab.half_length += fabs(vec2_dot(slab.direction, half_way));
    slab.half_width += fabs(vec2_cross(slab.direction, half_way));
    return slab;
}

/* Most obstacles are parked, so one is filed again only when it has left the box that it was filed with. */
static void file_obstacles(Walking *walking) {
    walking->obstacles.cell_size = OBSTACLE_CELL;
    int slot = 0;
    ecs_each(Obstruction, obstruction, walking->traffic->obstructions) {
        Box box = box_empty();
        array_each(part, &obstruction->parts) {
            double reach = part->slab.half_length + part->slab.half_width +
                           2 * FORESIGHT * (fabs(part->velocity.x) + fabs(part->velocity.y));
            box = box_union(box, box_around(part->slab.centre, reach + PERIL_RANGE));
        }
        if (slot == walking->obstacle_boxes.count)
            array_push(&walking->obstacle_boxes, box_empty());
        Box *filed = &walking->obstacle_boxes.items[slot++];
        if (box_is_empty(box) || (box_contains(*filed, box.low) && box_contains(*filed, box.high)))
            continue;
        if (!box_is_empty(*filed))
            grid_remove(&walking->obstacles, slot - 1, *filed);
        *filed = box_grow(box, FILING_PLAY);
        grid_insert(&walking->obstacles, slot - 1, *filed);
    }
}

void perils_of_obstacles(Walking *walking) {
    const Component *obstructions = walking->traffic->obstructions;
    if (ecs_count(obstructions) == 0 || walking->walkers.count == 0)
        return;
    file_obstacles(walking);
    for (int index = 0; index < walking->walkers.count; index++) {
        const Walker *walker = &walking->walkers.items[index];
        grid_find(&walking->obstacles, box_around(walker->position, 0), &walking->found);
        array_each(slot, &walking->found) {
            if (*slot >= ecs_count(obstructions))
                break;
            const Obstruction *obstruction = ecs_at(obstructions, *slot);
            array_each(part, &obstruction->parts) {
                Slab ground = perils_ground(part);
                if (level_bit(part->level) & walker_levels(walker) &&
                    slab_clearance(&ground, walker->position) < PERIL_RANGE)
                    perils_add(walking, index, &ground,
                               vec2_length(part->velocity) > MOVING || part->is_barrier ? PERIL_SHADOW : PERIL_STILL);
            }
        }
    }
}

static void cast_shadow(Walking *walking, const Patch *patch) {
    cells_find(&walking->far, box_grow(slab_bounds(&patch->slab), PERIL_RANGE), &walking->found);
    array_each(index, &walking->found) {
        const Walker *walker = &walking->walkers.items[*index];
        if ((level_bit(patch->levels[0]) | level_bit(patch->levels[1])) & walker_levels(walker) &&
            slab_clearance(&patch->slab, walker->position) < PERIL_RANGE)
            perils_add(walking, *index, &patch->slab, PERIL_SHADOW);
    }
}

void perils_of_convoys(Walking *walking) {
    array_each(convoy, &walking->ways->convoys) {
        PatchRun shadow = convoy_shadow(walking->ways, convoy);
        for (int i = shadow.first; i <= shadow.last && convoy->stage != CONVOY_WAITING; i++)
            cast_shadow(walking, &shadow.passage->patches.items[i]);
    }
}

bool perils_is_trodden(void *context, const Slab *slab, int level, bool clears) {
    Walking *walking = context;
    if (walking->walkers.count == 0)
        return false;
    walking_file(walking);
    cells_find(&walking->far, box_grow(slab_bounds(slab), 2 * PERIL_RANGE), &walking->found);
    bool is_trodden = false;
    array_each(index, &walking->found) {
        Walker *walker = &walking->walkers.items[*index];
        if (!walker->is_out || !(walker_levels(walker) & level_bit(level)) ||
            slab_clearance(slab, walker->position) > TOUCHING)
            continue;
        is_trodden = true;
        if (clears)
            walker->shooed = slab_sideways(slab, walker->position);
    }
    return is_trodden;
}
