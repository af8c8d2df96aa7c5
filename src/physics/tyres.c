/* Each axle is one tyre at its middle. Its sideways force grows with the slip angle, and is solved implicitly, so that
 * at walking pace it is the rolling constraint of a vehicle on tracks. Both forces share one circle of grip. */
#include "physics/tyres.h"

#define STEERING_RATE 1.6 /* rad/s */
/* Sideways force over load, for each radian of slip. The rear holds better, so a vehicle runs wide and does not spin.
 */
#define FRONT_STIFFNESS 14.0
#define REAR_STIFFNESS 22.0
#define ROLLING_FRICTION 0.012
#define COASTING_FRICTION 0.05 /* with the throttle shut, for the engine holds it back */
#define FRONT_BRAKING 1.0      /* share of its grip that full braking asks of an axle */
#define REAR_BRAKING 0.8
#define REVERSING_SPEED 6.0 /* m/s at most */
#define LEAST_LOAD_SHARE 0.15

typedef struct {
    double ahead; /* m from the centre */
    double steer; /* rad */
    double load;  /* kg */
    double stiffness;
    double thrust;   /* N */
    double friction; /* against rolling, as a share of its weight */
    bool locked;
} Axle;

void tyres_steer(Chassis *chassis, double seconds) {
    double wanted = clamp(chassis->controls.steer, -chassis->lock, chassis->lock);
    chassis->steer += clamp(wanted - chassis->steer, -STEERING_RATE * seconds, STEERING_RATE * seconds);
}

/* The change of speed along `direction` for each unit of impulse there. */
static double compliance(const Piece *piece, Vec2 arm, Vec2 direction) {
    return 1 / piece->mass + square(vec2_cross(arm, direction)) / piece_inertia(piece);
}

static void push_axle(Piece *piece, const Axle *axle, double grip, double seconds) {
    Motion *motion = &piece->motion;
    Vec2 arm = vec2_scale(vec2_from_angle(motion->heading), axle->ahead);
    Vec2 rolling = vec2_from_angle(motion->heading + axle->steer);
    Vec2 velocity = motion_velocity_at(motion, arm);
    double speed = vec2_dot(velocity, rolling);
    double weight = axle->load * GRAVITY * seconds;
    double most = grip * weight;
    double give = axle->locked ? 0 : fabs(speed) / (axle->stiffness * weight);
    Vec2 impulse = {-speed / compliance(piece, arm, rolling),
                    -vec2_cross(rolling, velocity) / (compliance(piece, arm, vec2_left(rolling)) + give)};
    if (!axle->locked) {
        double drag = axle->friction * weight;
        impulse = (Vec2){axle->thrust * seconds + clamp(impulse.x, -drag, drag), clamp(impulse.y, -most, most)};
    }
    if (vec2_length(impulse) > most)
        impulse = vec2_scale(vec2_unit(impulse), most);
    impulse = vec2_rotate(impulse, rolling);
    motion->velocity = vec2_advance(motion->velocity, impulse, 1 / piece->mass);
    motion->spin += vec2_cross(arm, impulse) / piece_inertia(piece);
}

/* The kilograms that rest on its steered axle or its hitch. */
static double front_load(const Piece *piece) {
    return piece->mass * clamp(piece_balance(piece) / piece->wheelbase, LEAST_LOAD_SHARE, 1 - LEAST_LOAD_SHARE);
}

static double engine_thrust(const Chassis *chassis, const Rigid *rigid) {
    double throttle = chassis->controls.throttle;
    double top_speed = throttle < 0 ? -lesser(chassis->top_speed, REVERSING_SPEED) : chassis->top_speed;
    double haste = clamp(piece_speed(&rigid->pieces.items[0]) / top_speed, 0, 1);
    return throttle * chassis->acceleration * (1 - square(haste)) * rigid_mass(rigid);
}

void tyres_roll(const Chassis *chassis, Rigid *rigid, int index, double seconds) {
    Piece *piece = &rigid->pieces.items[index];
    const Controls *controls = &chassis->controls;
    double idle = controls->throttle == 0 ? COASTING_FRICTION : ROLLING_FRICTION;
    double braking = controls->brake * chassis->grip;
    Axle rear = {.ahead = -piece_balance(piece),
                 .load =
                     piece->mass - front_load(piece) + (index + 1 < rigid->pieces.count ? front_load(piece + 1) : 0),
                 .stiffness = REAR_STIFFNESS,
                 .friction = idle + REAR_BRAKING * braking,
                 .locked = controls->handbrake};
    if (index == 0) {
        Axle front = {.ahead = piece->wheelbase - piece_balance(piece),
                      .steer = chassis->steer,
                      .load = front_load(piece),
                      .stiffness = FRONT_STIFFNESS,
                      .friction = idle + FRONT_BRAKING * braking};
        double thrust = engine_thrust(chassis, rigid) / (front.load + rear.load);
        front.thrust = thrust * front.load;
        rear.thrust = thrust * rear.load;
        push_axle(piece, &front, chassis->grip, seconds);
    }
    push_axle(piece, &rear, chassis->grip, seconds);
}

void tyres_slide(Piece *piece, double friction, double seconds) {
    Motion *motion = &piece->motion;
    double rim_speed = fabs(motion->spin) * sqrt(piece_inertia(piece) / piece->mass);
    double speed = vec2_length((Vec2){vec2_length(motion->velocity), rim_speed});
    double kept = speed > 0 ? greater(1 - friction * GRAVITY * seconds / speed, 0) : 0;
    motion->velocity = vec2_scale(motion->velocity, kept);
    motion->spin *= kept;
}
