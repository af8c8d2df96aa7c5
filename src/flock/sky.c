#include "flock/sky.h"

#include "flock/flight.h"
#include "flock/senses.h"

#define HARMLESS_SPEED 1.5 /* m/s */
#define VEHICLE_LEAD 0.5   /* s; birds fear the place where a vehicle is about to be */

static void run_sky(void *context) {
    sky_step(context);
}

Sky *sky_create(Schedule *schedule, const Physics *physics) {
    Sky *sky = NEW(Sky);
    sky->physics = physics;
    sky->random = random_stream(physics->traffic->seed, "birds");
    schedule_add(schedule, &(System){"birds", PHASE_MEASURE, .immediate = true, .context = sky, .run = run_sky});
    return sky;
}

void sky_free(Sky *sky) {
    habitat_free(&sky->habitat);
    array_each(flock, &sky->flocks)
        flock_free(flock);
    array_free(&sky->flocks);
    array_free(&sky->scares);
    array_free(&sky->vehicles);
    array_free(&sky->found);
    array_free(&sky->listed);
    free(sky);
}

Flock *sky_flock(const Sky *sky, const char *name) {
    array_each(flock, &sky->flocks)
        if (strcmp(flock->name, name) == 0)
            return flock;
    return NULL;
}

Flock *sky_add_flock(Sky *sky, const char *name) {
    Flock fresh = {.name = memory_copy_text(name),
                   .random = random_stream(hash_text(sky->physics->traffic->seed, "flock"), name)};
    Flock *old = sky_flock(sky, name);
    if (old)
        sky_remove_flock(sky, old);
    array_push(&sky->flocks, fresh);
    return &array_last(&sky->flocks);
}

void sky_remove_flock(Sky *sky, Flock *flock) {
    int index = (int)(flock - sky->flocks.items);
    flock_free(flock);
    array_remove(&sky->flocks, index);
}

int sky_count_birds(const Sky *sky) {
    int count = 0;
    array_each(flock, &sky->flocks)
        count += flock->birds.count;
    return count;
}

const Habitat *sky_habitat(Sky *sky) {
    habitat_survey(&sky->habitat, sky->physics->traffic->map);
    return &sky->habitat;
}

static void note_vehicles(Sky *sky, const Component *vehicles) {
    array_each(entity, &vehicles->members.entities) {
        Part parts[MOST_BODIES];
        if (physics_parts(sky->physics, *entity, parts) == 0 || fabs(parts->speed) < HARMLESS_SPEED || parts->level < 0)
            continue;
        double ahead = parts->body.front + VEHICLE_LEAD * parts->speed;
        array_push(&sky->vehicles, vec3_above(vec2_advance(parts->pose.position, parts->pose.direction, ahead), 0));
    }
}

static bool hunts(const Flock *hunters, const Flock *prey) {
    return hunters != prey && hunters->prey && strcmp(hunters->prey, prey->kind) == 0;
}

static void frighten(Sky *sky, Flock *flock) {
    array_each(scare, &sky->scares)
        senses_frighten(flock, scare->position, scare->reach, &sky->found);
    if (flock->octree.cells.items->bounds.low.z < flock->species.shyness)
        array_each(vehicle, &sky->vehicles)
            senses_frighten(flock, *vehicle, flock->species.shyness, &sky->found);
    array_each(hunters, &sky->flocks) {
        if (!hunts(hunters, flock))
            continue;
        array_each(hunter, &hunters->birds)
            if (hunter->activity == BIRD_FLYING)
                senses_frighten(flock, hunter->position, hunters->species.menace, &sky->found);
    }
}

/* The flock whose first bird is nearest to the hunters' first; NULL if they have no prey. */
static const Flock *quarry_of(const Sky *sky, const Flock *hunters) {
    const Flock *nearest = NULL;
    double least = INFINITY;
    array_each(prey, &sky->flocks) {
        double distance = vec3_distance(prey->birds.items->position, hunters->birds.items->position);
        if (distance < least && hunts(hunters, prey)) {
            least = distance;
            nearest = prey;
        }
    }
    return nearest;
}

static void age_scares(Sky *sky) {
    for (int i = sky->scares.count - 1; i >= 0; i--) {
        sky->scares.items[i].seconds -= STEP_SECONDS;
        if (sky->scares.items[i].seconds < STEP_SECONDS / 2)
            array_remove(&sky->scares, i);
    }
}

void sky_step(Sky *sky) {
    array_clear(&sky->vehicles);
    if (sky->flocks.count > 0) {
        note_vehicles(sky, sky->physics->traffic->vehicles);
        if (!physics_is_asleep(sky->physics))
            note_vehicles(sky, sky->physics->vehicles);
        sky_habitat(sky);
    }
    array_each(flock, &sky->flocks) {
        senses_take(flock);
        frighten(sky, flock);
    }
    array_each(flock, &sky->flocks)
        flight_step(flock, &sky->habitat, quarry_of(sky, flock));
    age_scares(sky);
}
