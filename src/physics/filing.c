#include "physics/filing.h"

#define GRID_CELL 32.0    /* m */
#define STRIKING_ROOM 0.5 /* m round a moving body, besides twice what it covers in a step */

Box filing_room(const Rigid *rigid) {
    double margin = rigid->resting ? 0 : STRIKING_ROOM + 2 * rigid_greatest_speed(rigid) * STEP_SECONDS;
    return box_grow(rigid_bounds(rigid), margin);
}

void filing_catch_up(Physics *physics) {
    Filing *filing = &physics->filing;
    if (filing->count == 0) {
        filing_free(filing);
        *filing = (Filing){.grid = {.cell_size = GRID_CELL}, .extent = box_empty()};
    }
    for (; filing->count < ecs_count(physics->rigids); filing->count++) {
        const Rigid *rigid = ecs_at(physics->rigids, filing->count);
        bool is_flat = physics_is_flat(physics, rigid->entity);
        if (is_flat || !rigid->resting || rigid_greatest_speed(rigid) > 0)
            array_push(&filing->strays, filing->count);
        if (is_flat)
            continue;
        grid_insert(&filing->grid, filing->count, filing_room(rigid));
        filing->extent = box_union(filing->extent, filing_room(rigid));
    }
}

void filing_note_change(Physics *physics, Entity entity) {
    const Rigid *rigid = physics_rigid(physics, entity);
    if (rigid && rigid - (const Rigid *)ecs_at(physics->rigids, 0) < physics->filing.count)
        physics->filing.count = 0;
}

IntArray filing_candidates(const Physics *physics, Box box) {
    const Filing *filing = &physics->filing;
    IntArray slots = {0};
    if (filing->count > 0) {
        array_each(slot, &filing->strays)
            array_push(&slots, *slot);
        grid_collect(&filing->grid, box, &slots);
        grid_distinct(&slots);
    }
    for (int slot = filing->count; slot < ecs_count(physics->rigids); slot++)
        array_push(&slots, slot);
    return slots;
}

void filing_free(Filing *filing) {
    grid_free(&filing->grid);
    array_free(&filing->strays);
}
