#include "physics/step.h"

#include "physics/berths.h"
#include "physics/casting.h"
#include "physics/free_vehicles.h"

#define RESTING_SPEED 0.03 /* m/s */
#define SCRAPE_SECONDS 2.0 /* apart, after which two bodies can crash again */
#define GENTLEST_CRASH 0.5 /* m/s; less is only leaning, unless it unseats a vehicle */

static bool any_kind_has_pilot(const Physics *physics) {
    array_each(build, &physics->builds)
        if (build->pilot)
            return true;
    return false;
}

static void free_newcomers(Physics *physics) {
    const Traffic *traffic = physics->traffic;
    array_clear(&physics->listed);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        if (vehicle->trip.started == traffic_time(traffic) && physics_build(physics, vehicle->trip.kind).pilot)
            array_push(&physics->listed, vehicle->entity);
    array_each(entity, &physics->listed) {
        Build build = physics_build(physics, traffic_vehicle(traffic, *entity)->trip.kind);
        free_vehicle_take(physics, *entity);
        free_vehicle_set_pilot(physics, *entity, build.pilot);
    }
}

void step_pilots(void *context) {
    Physics *physics = context;
    if (any_kind_has_pilot(physics))
        free_newcomers(physics);
    if (physics_is_asleep(physics))
        return;
    array_clear(&physics->listed);
    ecs_each(FreeVehicle, vehicle, physics->vehicles)
        if (vehicle->pilot)
            array_push(&physics->listed, vehicle->entity);
    physics->piloting = true;
    array_each(entity, &physics->listed) {
        const FreeVehicle *vehicle = physics_vehicle(physics, *entity);
        if (vehicle && vehicle->pilot && physics->rules.pilot)
            physics->rules.pilot(physics->rules.context, *entity);
    }
    physics->piloting = false;
}

/* Notes that they touch now, and says whether they had not lately. */
static bool begins_scrape(Physics *physics, uint64_t one, uint64_t other) {
    Scrape scrape = {{one < other ? one : other, one < other ? other : one}, traffic_time(physics->traffic)};
    array_each(known, &physics->scrapes)
        if (known->ids[0] == scrape.ids[0] && known->ids[1] == scrape.ids[1]) {
            *known = scrape;
            return false;
        }
    array_push(&physics->scrapes, scrape);
    return true;
}

static void forget_old_scrapes(Physics *physics) {
    for (int i = physics->scrapes.count - 1; i >= 0; i--)
        if (physics->scrapes.items[i].time < traffic_time(physics->traffic) - SCRAPE_SECONDS)
            array_remove(&physics->scrapes, i);
}

static bool is_unseated(const Actor *actor) {
    return actor && actor->role == ACTOR_TRAFFIC && actor->active;
}

static bool is_prop(const Actor *actor) {
    return actor && actor->role == ACTOR_PROP;
}

static Blow blow_of(const Touch *touch, const Actor *striker, const Actor *struck) {
    return (Blow){.striker = striker->rigid.entity,
                  .struck = struck ? struck->rigid.entity : (Entity){0},
                  .point = touch->point,
                  .speed = touch->speed};
}

static void note_knock(Physics *physics, const Touch *touch, const Actor *striker, const Actor *struck) {
    Prop *prop = is_prop(struck) ? physics_prop(physics, struck->rigid.entity) : NULL;
    if (!prop || prop->knocked)
        return;
    prop->knocked = true;
    physics->totals.knocks++;
    array_push(&physics->blows, blow_of(touch, striker, struck));
}

/* The closing speed, or against a prop what the vehicle lost. It is 0 for what is no crash. */
static double severity_of(const Touch *touch, const Actor *vehicle, const Actor *other) {
    if (!is_prop(other))
        return touch->speed < GENTLEST_CRASH && !is_unseated(vehicle) && !is_unseated(other)
                   ? 0
                   : greater(touch->speed, GENTLEST_CRASH);
    double jolt = touch->impulse / rigid_mass(&vehicle->rigid);
    return jolt > CRASHING_JOLT ? jolt : 0;
}

static void damage(const Physics *physics, const Actor *actor, double severity) {
    FreeVehicle *vehicle = actor ? physics_vehicle(physics, actor->rigid.entity) : NULL;
    if (!vehicle)
        return;
    vehicle->impact = greater(vehicle->impact, severity);
    vehicle->damage = greater(vehicle->damage, severity);
}

static void note_crash(Physics *physics, const Touch *touch, const Actor *vehicle, const Actor *other) {
    double severity = severity_of(touch, vehicle, other);
    if (severity == 0)
        return;
    damage(physics, vehicle, severity);
    damage(physics, other, severity);
    if (!begins_scrape(physics, vehicle->rigid.id, other ? other->rigid.id : 0))
        return;
    Blow blow = blow_of(touch, vehicle, other);
    blow.is_crash = true;
    physics->totals.crashes++;
    physics->traffic->totals.collisions++;
    array_push(&physics->blows, blow);
}

static void note_touch(Physics *physics, const Touch *touch) {
    const Actor *actors = physics->bout.actors.items;
    const Actor *striker = &actors[touch->actors[0]];
    const Actor *struck = touch->actors[1] == TOUCHED_WALL ? NULL : &actors[touch->actors[1]];
    if (struck) {
        note_knock(physics, touch, striker, struck);
        note_knock(physics, touch, struck, striker);
    }
    if (!is_prop(striker))
        note_crash(physics, touch, striker, struck);
    else if (struck && !is_prop(struck))
        note_crash(physics, touch, struck, striker);
}

static bool is_settled(const Actor *actor) {
    const Chassis *chassis = &actor->chassis;
    return rigid_greatest_speed(&actor->rigid) < RESTING_SPEED &&
           (actor->role == ACTOR_PROP || chassis_is_idle(chassis));
}

static void take_outcome(Physics *physics, const Actor *actor) {
    Entity entity = actor->rigid.entity;
    if (actor->role == ACTOR_TRAFFIC) {
        free_vehicle_take(physics, entity);
        free_vehicle_startle(physics, entity);
    }
    Berth *berth = ecs_get(physics->berths, entity);
    if (berth)
        berth->is_shaken = true;
    ecs_remove(physics->traffic->ecs, entity, physics->sleepers);
    if (actor->role == ACTOR_PROP)
        physics_prop(physics, entity)->fallen = actor->fallen;
    else
        physics_vehicle(physics, entity)->chassis = actor->chassis;
    Rigid *rigid = physics_rigid(physics, entity);
    for (int i = 0; i < rigid->pieces.count; i++)
        rigid->pieces.items[i].motion = actor->rigid.pieces.items[i].motion;
    rigid->resting = false;
    rigid->level =
        ground_level(&physics->ground, physics->traffic->map, rigid->pieces.items[0].motion.centre, rigid->level);
    if (is_settled(actor))
        rigid_rest(rigid);
    physics_note_move(physics, rigid);
}

void step_bodies(void *context) {
    Physics *physics = context;
    Bout *bout = &physics->bout;
    forget_old_scrapes(physics);
    if (physics_is_asleep(physics))
        return;
    ecs_each(Berth, berth, physics->berths)
        berth->is_shaken = false;
    casting_fill_bout(physics);
    if (bout->actors.count > 0) {
        bout_step(bout);
        physics->totals.steps++;
        physics->totals.bodies += bout->actors.count;
        array_each(actor, &bout->actors)
            if (actor->active)
                take_outcome(physics, actor);
        array_each(touch, &bout->touches)
            note_touch(physics, touch);
    }
    ecs_each(FreeVehicle, vehicle, physics->vehicles)
        if (!ecs_has(physics->berths, vehicle->entity))
            free_vehicle_follow(physics, vehicle);
}

void step_aftermath(void *context) {
    Physics *physics = context;
    array_each(blow, &physics->blows)
        if (physics->rules.tell)
            physics->rules.tell(physics->rules.context, blow);
    array_clear(&physics->blows);
    if (!physics_is_asleep(physics))
        berths_review(physics);
}
