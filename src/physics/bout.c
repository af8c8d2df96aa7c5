#include "physics/bout.h"

#include <chipmunk/chipmunk.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define CORNER_RADIUS 0.25 /* m */
#define WALL_RADIUS 0.1    /* m */
#define OVERLAP_SLOP 0.01  /* m */
/* Chipmunk multiplies those of the two shapes: bodywork crumples, and gives back a fifth of the closing speed. */
#define ELASTICITY 0.45
#define SHAPE_FRICTION 0.6
#define FASTEST_SPIN 60.0           /* rad/s */
#define FOLDING_ANGLE (80 * DEGREE) /* between a trailer and what pulls it */

enum { SUBSTEPS = 20, SOLVER_ITERATIONS = 12 };

/* A piece of an actor, as Chipmunk holds it. */
typedef struct {
    Actor *actor;
    int index;
    cpBody *body;
} Member;

typedef struct {
    cpSpace *space;
    ARRAY(Member) members;
    ARRAY(cpShape *) shapes;
    ARRAY(cpConstraint *) joints;
} BoutStage;

static cpVect to_chipmunk(Vec2 vector) {
    return cpv(vector.x, vector.y);
}

static Vec2 from_chipmunk(cpVect vector) {
    return (Vec2){vector.x, vector.y};
}

/* A debug build of Chipmunk, as Debian's is, prints a banner to standard output with its first space. */
static cpSpace *create_space_quietly(void) {
    flockfile(stdout);
    fflush(stdout);
    int output = dup(STDOUT_FILENO);
    int nowhere = output < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    if (output >= 0) {
        dup2(output, STDOUT_FILENO);
        close(output);
    }
    funlockfile(stdout);
    return space;
}

static Piece *read_member(const Member *member) {
    Piece *piece = &member->actor->rigid.pieces.items[member->index];
    piece->motion =
        (Motion){from_chipmunk(cpBodyGetPosition(member->body)), from_chipmunk(cpBodyGetVelocity(member->body)),
                 angle_wrap(cpBodyGetAngle(member->body)), cpBodyGetAngularVelocity(member->body)};
    /* Wildly unequal masses can make the solver diverge, and Chipmunk aborts at a number that is not finite. */
    Motion *motion = &piece->motion;
    if (vec2_length(motion->velocity) > FASTEST_BODY)
        motion->velocity = vec2_scale(vec2_unit(motion->velocity), FASTEST_BODY);
    motion->spin = clamp(motion->spin, -FASTEST_SPIN, FASTEST_SPIN);
    return piece;
}

static void write_velocity(cpBody *body, const Motion *motion) {
    cpBodySetVelocity(body, to_chipmunk(motion->velocity));
    cpBodySetAngularVelocity(body, motion->spin);
}

static void meet_ground(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    (void)gravity;
    (void)damping;
    const Member *member = cpBodyGetUserData(body);
    Actor *actor = member->actor;
    Piece *piece = read_member(member);
    if (actor->role == ACTOR_PROP) {
        tyres_slide(piece, actor->chassis.grip, seconds);
    } else if (actor->active) {
        if (member->index == 0)
            tyres_steer(&actor->chassis, seconds);
        tyres_roll(&actor->chassis, &actor->rigid, member->index, seconds);
    } else {
        piece->motion.velocity = vec2_rotate(piece->motion.velocity, vec2_from_angle(piece->motion.spin * seconds));
    }
    write_velocity(body, &piece->motion);
}

static void add_shape(BoutStage *stage, cpShape *shape, cpGroup group) {
    cpShapeSetElasticity(shape, ELASTICITY);
    cpShapeSetFriction(shape, SHAPE_FRICTION);
    cpShapeSetFilter(shape, cpShapeFilterNew(group, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    array_push(&stage->shapes, cpSpaceAddShape(stage->space, shape));
}

static void add_joint(BoutStage *stage, cpConstraint *joint) {
    array_push(&stage->joints, cpSpaceAddConstraint(stage->space, joint));
}

static void hitch(BoutStage *stage, const Member *trailer) {
    const Piece *piece = &trailer->actor->rigid.pieces.items[trailer->index];
    const Piece *puller = piece - 1;
    cpVect on_puller = cpv(piece->hitch - piece_balance(puller), 0);
    cpVect on_trailer = cpv(piece->wheelbase - piece_balance(piece), 0);
    cpBody *ahead = trailer[-1].body;
    cpBodySetAngle(trailer->body, cpBodyGetAngle(ahead) + angle_wrap(piece->motion.heading - puller->motion.heading));
    add_joint(stage, cpPivotJointNew2(ahead, trailer->body, on_puller, on_trailer));
    add_joint(stage, cpRotaryLimitJointNew(ahead, trailer->body, -FOLDING_ANGLE, FOLDING_ANGLE));
}

static void add_member(BoutStage *stage, Member *member, cpGroup group) {
    const Piece *piece = &member->actor->rigid.pieces.items[member->index];
    cpBody *body = cpSpaceAddBody(stage->space, cpBodyNew(piece->mass, piece_inertia(piece)));
    member->body = body;
    cpBodySetUserData(body, member);
    cpBodySetVelocityUpdateFunc(body, meet_ground);
    cpBodySetPosition(body, to_chipmunk(piece->motion.centre));
    cpBodySetAngle(body, piece->motion.heading);
    write_velocity(body, &piece->motion);
    if (member->index > 0)
        hitch(stage, member);
    double length = piece_length(piece);
    double width = piece->body.width;
    double corner = lesser(CORNER_RADIUS, lesser(length, width) / 4);
    add_shape(stage,
              member->actor->rigid.round ? cpCircleShapeNew(body, width / 2, cpvzero)
                                         : cpBoxShapeNew(body, length - 2 * corner, width - 2 * corner, corner),
              group);
}

/* NULL for a wall. */
static Actor *actor_of(const cpBody *body) {
    const Member *member = cpBodyGetUserData(body);
    return member ? member->actor : NULL;
}

static bool is_flat(const Actor *actor) {
    return actor->fallen && actor->flattens;
}

/* Traffic keeps clear of traffic by itself, and what lay together at rest may stay so. */
static bool can_meet(const Actor *one, const Actor *other) {
    if (!one || !other) {
        const Actor *at_wall = one ? one : other;
        return at_wall && at_wall->active && at_wall->rigid.level == 0;
    }
    if (one->rigid.level != other->rigid.level || is_flat(one) || is_flat(other))
        return false;
    return one->active || other->active || (one->role == ACTOR_TRAFFIC) != (other->role == ACTOR_TRAFFIC);
}

static void strike(Actor *actor, const Actor *by, double speed) {
    if (!actor)
        return;
    double jolt = by ? speed / (1 + rigid_mass(&actor->rigid) / rigid_mass(&by->rigid)) : speed;
    actor->fallen |= actor->role == ACTOR_PROP && jolt > actor->toppling;
    actor->active |= actor->role != ACTOR_TRAFFIC || !by || by->role != ACTOR_PROP;
}

static int number_of(const Bout *bout, const Actor *actor) {
    return actor ? (int)(actor - bout->actors.items) : TOUCHED_WALL;
}

/* The one of that pair, which is `fresh` itself if they have not met before. */
static Touch *find_touch(Bout *bout, Touch fresh) {
    array_each(known, &bout->touches) {
        int flipped = known->actors[0] != fresh.actors[0];
        if (known->actors[flipped] == fresh.actors[0] && known->actors[!flipped] == fresh.actors[1])
            return known;
    }
    array_push(&bout->touches, fresh);
    return &array_last(&bout->touches);
}

static cpBool judge_contact(cpArbiter *arbiter, cpSpace *space, cpDataPointer data) {
    (void)space;
    Bout *bout = data;
    cpBody *bodies[2];
    cpArbiterGetBodies(arbiter, &bodies[0], &bodies[1]);
    Actor *actors[2] = {actor_of(bodies[0]), actor_of(bodies[1])};
    if (!can_meet(actors[0], actors[1]))
        return cpFalse;
    cpContactPointSet contact = cpArbiterGetContactPointSet(arbiter);
    cpVect point = cpvlerp(contact.points[0].pointA, contact.points[contact.count - 1].pointB, 0.5);
    const double onward[2] = {cpvdot(cpBodyGetVelocityAtWorldPoint(bodies[0], point), contact.normal),
                              -cpvdot(cpBodyGetVelocityAtWorldPoint(bodies[1], point), contact.normal)};
    int first = !actors[0] || (actors[1] && onward[1] > onward[0]);
    Touch touch = {.point = from_chipmunk(point), .speed = greater(onward[0] + onward[1], 0)};
    for (int i = 0; i < 2; i++) {
        strike(actors[i], actors[!i], touch.speed);
        touch.actors[i != first] = number_of(bout, actors[i]);
    }
    Touch *known = find_touch(bout, touch);
    known->speed = greater(known->speed, touch.speed);
    return cpTrue;
}

/* A light prop can pass on a heavy blow, so it is the impulse that unseats a vehicle. */
static void weigh_contact(cpArbiter *arbiter, cpSpace *space, cpDataPointer data) {
    (void)space;
    Bout *bout = data;
    cpBody *bodies[2];
    cpArbiterGetBodies(arbiter, &bodies[0], &bodies[1]);
    Actor *actors[2] = {actor_of(bodies[0]), actor_of(bodies[1])};
    Touch *touch = find_touch(bout, (Touch){.actors = {number_of(bout, actors[0]), number_of(bout, actors[1])}});
    touch->impulse += cpvlength(cpArbiterTotalImpulse(arbiter));
    for (int i = 0; i < 2; i++)
        if (actors[i] && touch->impulse > CRASHING_JOLT * rigid_mass(&actors[i]->rigid))
            actors[i]->active = true;
}

static void set_stage(BoutStage *stage, Bout *bout) {
    stage->space = bout->greeted ? cpSpaceNew() : create_space_quietly();
    bout->greeted = true;
    cpSpaceSetIterations(stage->space, SOLVER_ITERATIONS);
    cpSpaceSetCollisionSlop(stage->space, OVERLAP_SLOP);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(stage->space);
    handler->preSolveFunc = judge_contact;
    handler->postSolveFunc = weigh_contact;
    handler->userData = bout;
    array_each(actor, &bout->actors)
        for (int i = 0; i < actor->rigid.pieces.count; i++)
            array_push(&stage->members, (Member){.actor = actor, .index = i});
    array_each(member, &stage->members)
        add_member(stage, member, (cpGroup)(member->actor - bout->actors.items) + 1);
    cpBody *ground = cpSpaceGetStaticBody(stage->space);
    array_each(wall, &bout->walls)
        add_shape(stage, cpSegmentShapeNew(ground, to_chipmunk(wall->ends[0]), to_chipmunk(wall->ends[1]), WALL_RADIUS),
                  CP_NO_GROUP);
}

static void clear_stage(BoutStage *stage) {
    cpSpaceFree(stage->space);
    array_each(joint, &stage->joints)
        cpConstraintFree(*joint);
    array_each(shape, &stage->shapes)
        cpShapeFree(*shape);
    array_each(member, &stage->members)
        cpBodyFree(member->body);
    array_free(&stage->joints);
    array_free(&stage->shapes);
    array_free(&stage->members);
}

void bout_step(Bout *bout) {
    BoutStage stage = {0};
    set_stage(&stage, bout);
    for (int i = 0; i < SUBSTEPS; i++)
        cpSpaceStep(stage.space, STEP_SECONDS / SUBSTEPS);
    array_each(member, &stage.members)
        read_member(member);
    clear_stage(&stage);
}

void bout_clear(Bout *bout) {
    array_each(actor, &bout->actors)
        rigid_release(&actor->rigid);
    array_clear(&bout->actors);
    array_clear(&bout->walls);
    array_clear(&bout->touches);
}

void bout_free(Bout *bout) {
    bout_clear(bout);
    array_free(&bout->actors);
    array_free(&bout->walls);
    array_free(&bout->touches);
}
