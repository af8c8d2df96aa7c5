#include "physics/rigid.h"

Pose piece_axle(const Piece *piece) {
    Vec2 direction = vec2_from_angle(piece->motion.heading);
    return (Pose){vec2_advance(piece->motion.centre, direction, -piece_balance(piece)), direction};
}

Slab piece_slab(const Piece *piece) {
    return (Slab){piece->motion.centre, vec2_from_angle(piece->motion.heading), piece_length(piece) / 2,
                  piece->body.width / 2};
}

double piece_inertia(const Piece *piece) {
    return piece->mass * (square(piece_length(piece)) + square(piece->body.width)) / 12;
}

void piece_roll(Piece *piece, Pose axle, double speed, double spin) {
    Vec2 arm = vec2_scale(axle.direction, piece_balance(piece));
    Motion motion = {axle.position, vec2_scale(axle.direction, speed), vec2_angle(axle.direction), spin};
    piece->motion =
        (Motion){vec2_add(axle.position, arm), motion_velocity_at(&motion, arm), motion.heading, motion.spin};
}

Rigid rigid_copy(const Rigid *rigid) {
    Rigid copy = *rigid;
    memset(&copy.pieces, 0, sizeof copy.pieces);
    array_each(piece, &rigid->pieces)
        array_push(&copy.pieces, *piece);
    return copy;
}

void rigid_release(void *data) {
    array_free(&((Rigid *)data)->pieces);
}

int rigid_parts(const Rigid *rigid, double steer, Part parts[MOST_BODIES]) {
    for (int i = 0; i < rigid->pieces.count; i++) {
        const Piece *piece = &rigid->pieces.items[i];
        parts[i] = (Part){.pose = piece_axle(piece),
                          .body = piece->body,
                          .speed = piece_speed(piece),
                          .steer = i == 0 ? steer : 0,
                          .level = rigid->level};
    }
    return rigid->pieces.count;
}

double rigid_mass(const Rigid *rigid) {
    double mass = 0;
    for (int i = 0; i < rigid->pieces.count; i++)
        mass += rigid->pieces.items[i].mass;
    return mass;
}

Vec2 rigid_momentum(const Rigid *rigid) {
    Vec2 momentum = {0};
    for (int i = 0; i < rigid->pieces.count; i++)
        momentum = vec2_advance(momentum, rigid->pieces.items[i].motion.velocity, rigid->pieces.items[i].mass);
    return momentum;
}

double rigid_greatest_speed(const Rigid *rigid) {
    double speed = 0;
    for (int i = 0; i < rigid->pieces.count; i++) {
        const Piece *piece = &rigid->pieces.items[i];
        double corner = vec2_length((Vec2){piece_length(piece), piece->body.width}) / 2;
        speed = greater(speed, vec2_length(piece->motion.velocity) + fabs(piece->motion.spin) * corner);
    }
    return speed;
}

Box rigid_bounds(const Rigid *rigid) {
    Box bounds = box_empty();
    for (int i = 0; i < rigid->pieces.count; i++) {
        Slab slab = piece_slab(&rigid->pieces.items[i]);
        bounds = box_union(bounds, slab_bounds(&slab));
    }
    return bounds;
}

bool rigid_touches(const Rigid *rigid, const Slab *slab) {
    for (int i = 0; i < rigid->pieces.count; i++) {
        Slab own = piece_slab(&rigid->pieces.items[i]);
        if (slabs_touch(&own, slab))
            return true;
    }
    return false;
}

void rigid_rest(Rigid *rigid) {
    rigid->resting = true;
    for (int i = 0; i < rigid->pieces.count; i++) {
        rigid->pieces.items[i].motion.velocity = (Vec2){0};
        rigid->pieces.items[i].motion.spin = 0;
    }
}
