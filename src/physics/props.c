#include "physics/props.h"

#include "physics/nearby.h"
#include "traffic/demand.h"

#define RESTORING_HEADWAY 3.0 /* s */

static Piece piece_of(const PropKind *kind, Motion motion) {
    return (Piece){.body = {kind->length / 2, kind->length / 2, kind->width}, .mass = kind->mass, .motion = motion};
}

static Motion standing_at(Pose pose) {
    return (Motion){.centre = pose.position, .heading = vec2_angle(pose.direction)};
}

int props_define_kind(Physics *physics, const PropKind *kind) {
    int index = 0;
    while (index < physics->prop_kinds.count && strcmp(physics->prop_kinds.items[index].name, kind->name) != 0)
        index++;
    if (index == physics->prop_kinds.count)
        array_push(&physics->prop_kinds, (PropKind){.name = memory_copy_text(kind->name)});
    PropKind *kept = &physics->prop_kinds.items[index];
    char *name = kept->name;
    *kept = *kind;
    kept->name = name;
    ecs_each(Prop, prop, physics->props) {
        if (prop->kind != index)
            continue;
        Rigid *rigid = physics_rigid(physics, prop->entity);
        rigid->round = kind->round;
        rigid->pieces.items[0] = piece_of(kind, rigid->pieces.items[0].motion);
        physics_note_move(physics, rigid);
    }
    return index;
}

Entity props_place(Physics *physics, int kind, Pose pose, int level) {
    Traffic *traffic = physics->traffic;
    const PropKind *traits = &physics->prop_kinds.items[kind];
    Rigid rigid = {.entity = ecs_spawn(traffic->ecs),
                   .id = ++traffic->demand->last_id,
                   .level = level,
                   .round = traits->round,
                   .resting = true};
    array_push(&rigid.pieces, piece_of(traits, standing_at(pose)));
    ecs_add(traffic->ecs, rigid.entity, physics->rigids, &rigid);
    ecs_add(traffic->ecs, rigid.entity, physics->props,
            &(Prop){.entity = rigid.entity, .kind = kind, .home = pose, .home_level = level});
    physics_note_move(physics, &rigid);
    return rigid.entity;
}

bool props_restore(Physics *physics, Entity entity) {
    Prop *prop = physics_prop(physics, entity);
    Piece piece = piece_of(&physics->prop_kinds.items[prop->kind], standing_at(prop->home));
    if (!nearby_is_clear(physics, &(Rigid){.level = prop->home_level, .pieces = {&piece, 1}},
                         (Wariness){.seconds = RESTORING_HEADWAY}))
        return false;
    prop->knocked = false;
    prop->fallen = false;
    Rigid *rigid = physics_rigid(physics, entity);
    rigid->pieces.items[0] = piece;
    rigid->level = prop->home_level;
    rigid->resting = true;
    physics_note_move(physics, rigid);
    return true;
}

void props_remove(Physics *physics, Entity entity) {
    physics_forget(physics, entity);
    ecs_destroy(physics->traffic->ecs, entity);
}
