/* Each bird's next state follows from the last state of all, and from luck of its own, so threads cannot change it. */
#include "flock/flight.h"

#include "base/threads.h"
#include "flock/senses.h"
#include "traffic/vehicle.h"

/* The accelerations, in m/s2, that a weight of 1 stands for. */
#define SEPARATION_PUSH 22.0
#define LEADER_PULL 4.5
#define COMPANY_PULL 12.0
#define FEAR_PUSH 60.0
#define WHIM_PUSH 5.0
#define SWERVE_PUSH 30.0
#define BAND_PUSH 8.0

/* The shares of a difference in velocity that are made up in a second. */
#define ALIGNMENT_RATE 2.2
#define PURPOSE_RATE 0.45
#define CHASE_RATE 1.2
#define CRUISE_RATE 0.9
#define LEVELLING_RATE 0.5
#define LANDING_RATE 5.0
#define BANKING_RATE 4.0

#define GREATEST_HURRY 4.0 /* times the pull of a leader who is just out of sight */
#define HOME_RANGE 60.0    /* m; a flock that roams turns back from further */
#define CHASE_LEAD 0.5     /* s ahead of its prey that a hunter aims */
#define BETTER_LEADER 0.7  /* a bird changes to one at less than this share of the distance */
#define LANDING_RANGE 30.0 /* m from its perch at which a bird leaves the flock */
#define FINAL_APPROACH 7.0 /* m, within which it no longer swerves */
#define GLIDE_SLOPE 0.5
#define LANDING_BRAKE 3.0 /* m/s2 */
#define TOUCHDOWN 0.25    /* m */
#define LEAP 4.0          /* m/s, at take-off */

typedef struct {
    const Flock *flock;
    const Habitat *habitat;
    const Flock *quarry;
    IntArray found;
    /* Of the bird in hand. */
    const Senses *senses;
    Random luck;
} Flight;

static Vec3 steer_towards(const Bird *bird, Vec3 target, double speed, double rate) {
    Vec3 wanted = vec3_scale(vec3_unit(vec3_subtract(target, bird->position)), speed);
    return vec3_scale(vec3_subtract(wanted, bird->velocity), rate);
}

static Vec3 keep_company(const Species *species, const Bird *bird, const Senses *senses) {
    Vec3 offset = vec3_scale(vec3_subtract(senses->centre, bird->position), 1 / species->sight);
    double pull = species->flocking == FLOCKING_CLASSIC ? COMPANY_PULL : LEADER_PULL;
    Vec3 cohesion = vec3_scale(vec3_limit(offset, GREATEST_HURRY), pull * species->cohesion);
    double share = lesser(ALIGNMENT_RATE * species->alignment, 1 / STEP_SECONDS);
    return vec3_advance(cohesion, vec3_subtract(senses->course, bird->velocity), share);
}

/* It looks at a sample of a large flock. */
static Vec3 chase(const Flight *flight, const Bird *bird) {
    enum { MOST_WATCHED = 256 };
    const BirdArray *prey = &flight->quarry->birds;
    const Bird *nearest = prey->items;
    for (int i = 1; i < prey->count && i < MOST_WATCHED; i++)
        if (vec3_distance_squared(prey->items[i].position, bird->position) <
            vec3_distance_squared(nearest->position, bird->position))
            nearest = &prey->items[i];
    const Species *species = &flight->flock->species;
    return steer_towards(bird, vec3_advance(nearest->position, nearest->velocity, CHASE_LEAD), species->top_speed,
                         CHASE_RATE * species->purpose);
}

static Vec3 pursue_errand(const Flight *flight, const Bird *bird) {
    const Flock *flock = flight->flock;
    if (flock->errand == ERRAND_ROAM && flight->quarry)
        return chase(flight, bird);
    if (flock->errand == ERRAND_ROAM && vec3_distance(bird->position, flock->goal) < HOME_RANGE)
        return (Vec3){0};
    return steer_towards(bird, flock->goal, flock->species.speed, PURPOSE_RATE * flock->species.purpose);
}

static Vec3 cruise(const Species *species, const Bird *bird) {
    double speed = vec3_length(bird->velocity);
    Vec3 thrust = vec3_scale(bird->velocity, CRUISE_RATE * (species->speed - speed) / greater(speed, 1));
    double z = bird->position.z;
    double astray = clamp(z, species->lowest, greater(species->highest, species->lowest)) - z;
    thrust.z += clamp(astray, -BAND_PUSH, BAND_PUSH) - LEVELLING_RATE * bird->velocity.z;
    return thrust;
}

/* A zigzag between -1 and 1. */
static double wave(double metres, double wavelength) {
    double turns = fabs(metres) / wavelength;
    return 4 * fabs(turns - (double)(long)turns - 0.5) - 1;
}

/* Half is the bird's own, and half it shares with those about it, which folds a large flock into sheets. */
static Vec3 whim(Random *luck, Vec3 place) {
    uint64_t bits = random_bits(luck);
    Vec3 own = {(int16_t)bits, (int16_t)(bits >> 16), (int16_t)(bits >> 32)};
    Vec3 shared = {wave(place.y + place.z, 67), wave(place.x - place.z, 59), wave(place.x + 0.6 * place.y, 79)};
    return vec3_advance(shared, own, 1.0 / INT16_MAX);
}

/* Among leaders, only one who has none in the air minds the errand: the rest get there by following. */
static Vec3 steer_in_flock(Flight *flight, const Bird *bird) {
    const Species *species = &flight->flock->species;
    const Senses *senses = flight->senses;
    Vec3 wish = vec3_advance(cruise(species, bird), senses->crowding, SEPARATION_PUSH * species->separation);
    wish = vec3_advance(wish, senses->fright, FEAR_PUSH * species->fear);
    wish = vec3_advance(wish, whim(&flight->luck, bird->position), WHIM_PUSH * species->whim);
    if (senses->has_company)
        wish = vec3_add(wish, keep_company(species, bird, senses));
    if (!senses->has_company || species->flocking == FLOCKING_CLASSIC || flight->quarry)
        wish = vec3_add(wish, pursue_errand(flight, bird));
    return wish;
}

/* Down a slope that ends at its perch, and ever more slowly. */
static Vec3 steer_to_perch(const Flight *flight, const Bird *bird) {
    double distance = vec3_distance(bird->position, bird->perch);
    double across = vec2_distance(vec3_flat(bird->position), vec3_flat(bird->perch));
    Vec3 target = vec3_above(vec3_flat(bird->perch), bird->perch.z + GLIDE_SLOPE * across);
    double speed = lesser(flight->flock->species.speed, lesser(sqrt(2 * LANDING_BRAKE * distance), 2 * distance));
    return steer_towards(bird, target, speed, LANDING_RATE);
}

/* Keeping clear of things comes before all else. */
static Vec3 steer(Flight *flight, const Bird *bird) {
    double agility = flight->flock->species.agility;
    bool is_landing = bird->activity == BIRD_LANDING;
    Vec3 wish = vec3_limit(is_landing ? steer_to_perch(flight, bird) : steer_in_flock(flight, bird), agility);
    if (is_landing && vec2_distance(vec3_flat(bird->position), vec3_flat(bird->perch)) < FINAL_APPROACH)
        return wish;
    Vec3 swerve = habitat_swerve(flight->habitat, bird->position, bird->velocity, &flight->found);
    if (vec3_dot(swerve, swerve) == 0)
        return wish;
    swerve = vec3_limit(swerve, 1);
    return vec3_limit(vec3_advance(vec3_scale(wish, 1 - 0.7 * vec3_length(swerve)), swerve, SWERVE_PUSH), agility);
}

/* However it is steered, it goes into no building: it skims a roof, and at a wall it stops and climbs. */
static Vec3 clear_of_buildings(Flight *flight, Vec3 from, Vec3 to) {
    double roof = to.z < flight->habitat->tallest ? habitat_roof(flight->habitat, vec3_flat(to), &flight->found) : 0;
    if (to.z >= roof)
        return to;
    if (from.z >= roof)
        return vec3_above(vec3_flat(to), roof);
    return vec3_above(vec3_flat(from), from.z + LEAP * STEP_SECONDS);
}

static void move(Flight *flight, Bird *bird, Vec3 acceleration) {
    Vec3 velocity =
        vec3_limit(vec3_advance(bird->velocity, acceleration, STEP_SECONDS), flight->flock->species.top_speed);
    Vec3 to = clear_of_buildings(flight, bird->position, vec3_advance(bird->position, velocity, STEP_SECONDS));
    to = (Vec3){clamp(to.x, -MAP_EXTENT, MAP_EXTENT), clamp(to.y, -MAP_EXTENT, MAP_EXTENT),
                clamp(to.z, 0, HIGHEST_FLIGHT)};
    double turning = vec2_cross(bird_heading(bird), vec3_flat(acceleration));
    bird->turning += (turning - bird->turning) * BANKING_RATE * STEP_SECONDS;
    bird->velocity = vec3_limit(vec3_scale(vec3_subtract(to, bird->position), 1 / STEP_SECONDS), FASTEST_BIRD);
    bird->position = to;
}

/* It looks at the nearest senior beside it, or else at one by chance, so that its leader stays close. */
static int choose_leader(Flight *flight, const Bird *bird, int index) {
    const Bird *birds = flight->flock->birds.items;
    int rival =
        flight->senses->senior != NO_LEADER ? flight->senses->senior : random_below(&flight->luck, bird_seniors(index));
    double present = vec3_distance_squared(flight->senses->centre, bird->position);
    return vec3_distance_squared(birds[rival].position, bird->position) < square(BETTER_LEADER) * present
               ? rival
               : bird->leader;
}

/* A warning passes only to those that sit, so that a flock cannot keep itself alarmed. */
static void take_alarm(const Flight *flight, Bird *bird) {
    const Senses *senses = flight->senses;
    bool sits = bird->activity == BIRD_PERCHED;
    bool is_frightened = vec3_dot(senses->fright, senses->fright) > 0 || (sits && senses->is_warned);
    bird->alarm = greater(bird->alarm - STEP_SECONDS, 0);
    if (!is_frightened || flight->flock->species.fear == 0)
        return;
    if (sits)
        bird->velocity = vec3_above(vec2_scale(vec2_unit(vec3_flat(senses->fright)), LEAP / 2), LEAP);
    bird->alarm = ALARM_SECONDS;
    bird->activity = BIRD_FLYING;
}

static void mind_perch(Bird *bird) {
    if (bird->activity == BIRD_FLYING && bird->alarm == 0 &&
        vec2_distance(vec3_flat(bird->position), vec3_flat(bird->perch)) < LANDING_RANGE)
        bird->activity = BIRD_LANDING;
    if (bird->activity == BIRD_LANDING && vec3_distance(bird->position, bird->perch) < TOUCHDOWN)
        *bird = (Bird){bird->perch, .perch = bird->perch, .leader = bird->leader, .activity = BIRD_PERCHED};
}

static void fly(Flight *flight, Bird *bird, int index) {
    take_alarm(flight, bird);
    if (flight->flock->errand == ERRAND_SETTLE)
        mind_perch(bird);
    if (bird->activity == BIRD_PERCHED)
        return;
    if (index > 0 && flight->flock->species.flocking == FLOCKING_BY_LEADERS)
        bird->leader = choose_leader(flight, bird, index);
    move(flight, bird, steer(flight, bird));
}

typedef struct {
    Flock *flock;
    const Habitat *habitat;
    const Flock *quarry;
    uint64_t luck;
} FlightJob;

static void fly_birds(void *context, int first, int end) {
    const FlightJob *job = context;
    Flock *flock = job->flock;
    Flight flight = {.flock = flock, .habitat = job->habitat, .quarry = job->quarry};
    for (int i = first; i < end; i++) {
        flight.senses = &flock->senses.items[i];
        flight.luck = (Random){hash_scramble(job->luck + (uint64_t)i)};
        flock->next.items[i] = flock->birds.items[i];
        fly(&flight, &flock->next.items[i], i);
    }
    array_free(&flight.found);
}

void flight_step(Flock *flock, const Habitat *habitat, const Flock *quarry) {
    FlightJob job = {flock, habitat, quarry, random_bits(&flock->random)};
    array_resize(&flock->next, flock->birds.count);
    threads_split(flock->birds.count, flock_shares(flock), fly_birds, &job);
    BirdArray last = flock->birds;
    flock->birds = flock->next;
    flock->next = last;
}
