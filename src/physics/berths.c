#include "physics/berths.h"

#include "base/hash.h"
#include "physics/filing.h"
#include "physics/free_vehicles.h"
#include "physics/nearby.h"
#include "traffic/demand.h"

#include <assert.h>

#define KERB_GAP 0.15       /* m */
#define NARROWEST_BAY 1.7   /* m; a lane that nobody drives on is for parking if it is this wide */
#define PASSING_SPARE 0.4   /* m of lane, beyond its everyday vehicle's width, that lets that by */
#define END_ROOM 20.0       /* m at each end of a lane in which nobody can pull out or in */
#define WARNING_TIME 2.5    /* s that a driver must have to see it */
#define NEIGHBOUR_GAP 0.05  /* m */
#define SHOVED_DISTANCE 0.5 /* m */
#define LANE_REACH 12.0     /* m */

/* Where its middle goes, to the left of the road's centre line. `side` is 1 for the left and -1 for the right. */
static double bay_offset(const Profile *profile, int side, double width) {
    double offset = profile->half_width - KERB_GAP - width / 2;
    array_each(lane, &profile->lanes)
        if (!lane->users && !lane->raised && lane->width >= NARROWEST_BAY && side * lane->offset > lane->width)
            offset = side * lane->offset + lesser(lane->width - width, 0) / 2;
    return side * offset;
}

static bool blocks_a_lane(const Profile *profile, double offset, double width) {
    array_each(lane, &profile->lanes) {
        double left_free = lane->width / 2 + fabs(lane->offset - offset) - width / 2;
        if (lane->users && left_free < lesser(lane->design.width + PASSING_SPARE, lane->width - KERB_GAP))
            return true;
    }
    return false;
}

/* One that it could drive off in, and that runs the way asked for if any does. NULL if there is none. */
static Track *lane_beside(const Road *road, const Traveller *traveller, bool forward, double offset) {
    Track *best = NULL;
    double least = INFINITY;
    array_each(lane, &road->lanes) {
        double cost = fabs(road->profile->lanes.items[(*lane)->lane].offset - offset) +
                      ((*lane)->forward == forward ? 0 : OPEN_ROAD);
        if (track_admits(*lane, traveller) && cost < least) {
            least = cost;
            best = *lane;
        }
    }
    return best;
}

typedef struct {
    Spot spot; /* level with its middle */
    Pose axle;
} Kerbside;

static bool find_kerbside(const Map *map, const Traveller *traveller, Endpoint place, Kerbside *kerbside,
                          Error *error) {
    const Road *road = map_road(map, place.place);
    Body body = traveller->body;
    bool forward = place.flow != FLOW_BACKWARD;
    double offset = bay_offset(road->profile, forward == map->left_hand ? 1 : -1, body.width);
    Track *lane = lane_beside(road, traveller, forward, offset);
    if (!lane)
        return error_set(error, "this road has no lane for such a vehicle");
    double middle = (lane->forward ? place.share : 1 - place.share) * lane->path.length;
    double half_length = (body.front + body.back) / 2;
    double to_end = lesser(middle, lane->path.length - middle) - half_length;
    if (to_end < 0)
        return error_set(error, "it would stick out %.1f m beyond the end of the street", -to_end);
    if (to_end < END_ROOM && blocks_a_lane(road->profile, offset, body.width))
        return error_set(error, "it would block a lane within %g m of its end, where nobody can pull out or in",
                         END_ROOM);
    const Lane *own = &road->profile->lanes.items[lane->lane];
    double aside = (lane->forward ? offset : -offset) - lane_track_offset(own, lane->forward, map->left_hand);
    Vec2 tail = path_pose(&lane->path, middle - half_length, aside).position;
    Vec2 direction = vec2_unit(vec2_subtract(path_pose(&lane->path, middle + half_length, aside).position, tail));
    Vec2 centre = path_pose(&lane->path, middle, aside).position;
    *kerbside = (Kerbside){{lane, middle}, {vec2_advance(centre, direction, body.back - half_length), direction}};
    return true;
}

/* The vehicle is stood on its lane for a moment, unknown to anybody, to be measured as any other is. */
static Rigid stand_at(Physics *physics, Vehicle *vehicle, Kerbside kerbside, Piece pieces[MOST_BODIES],
                      Chassis *chassis) {
    const Map *map = physics->traffic->map;
    assert(kerbside.spot.lane);
    array_push(&vehicle->route.steps, step_onto(kerbside.spot.lane));
    vehicle->route.start = kerbside.spot;
    vehicle->route.goal = (Spot){kerbside.spot.lane, kerbside.spot.lane->path.length};
    departure_stand_at(vehicle, kerbside.spot, 0);
    trailers_place(map, vehicle);
    Rigid rigid = free_vehicle_rigid(physics, vehicle, pieces);
    *chassis = free_vehicle_chassis(physics, vehicle);
    chassis->steer = 0;
    chassis->controls = (Controls){.brake = 1};
    array_clear(&vehicle->legs);
    vehicle->held = 0;
    if (vehicle->trailers.count > 0)
        rig_straighten(map_rig(map, vehicle->traveller.rig), kerbside.axle, vehicle->trailers.items);
    for (int i = 0; i < rigid.pieces.count; i++)
        piece_roll(&pieces[i], i == 0 ? kerbside.axle : vehicle->trailers.items[i - 1], 0, 0);
    rigid.resting = true;
    return rigid;
}

static bool has_room(const Physics *physics, const Rigid *rigid, Error *error) {
    if (!nearby_is_clear(physics, rigid, (Wariness){.margin = NEIGHBOUR_GAP, .minds_props = true}))
        return error_set(error, "something is in the way there");
    return nearby_is_clear(physics, rigid, (Wariness){.seconds = WARNING_TIME}) ||
           error_set(error, "a vehicle that is coming could not stop for it");
}

/* How far its axle is from the lane that it would drive off in; OPEN_ROAD with none near. */
static double distance_from_lane(Physics *physics, const Rigid *rigid, const Traveller *traveller) {
    Pose axle = piece_axle(&rigid->pieces.items[0]);
    Spot spot = ground_find_track(&physics->ground, physics->traffic->map, axle, rigid->level, traveller, LANE_REACH);
    return spot.lane ? vec2_distance(path_pose(&spot.lane->path, spot.distance, 0).position, axle.position) : OPEN_ROAD;
}

Vehicle berth_prepare_vehicle(Traffic *traffic, int kind, uint64_t id) {
    double now = traffic_time(traffic);
    Trip trip = {.id = id,
                 .luck = hash_integer(traffic->seed, id),
                 .kind = kind,
                 .flow = FROM_ORDER,
                 .ordered = now,
                 .started = now};
    return departure_prepare(traffic, trip);
}

static FreeVehicle parked_now(const Traffic *traffic) {
    double now = traffic_time(traffic);
    return (FreeVehicle){.since = now, .controlled = now, .guide.revision = traffic->map->revision};
}

Entity berth_place(Physics *physics, int kind, Endpoint place, Error *error) {
    Traffic *traffic = physics->traffic;
    Kerbside kerbside = {0};
    if (!find_kerbside(traffic->map, &traffic->kinds.items[kind].traveller, place, &kerbside, error))
        return (Entity){0};
    uint64_t id = traffic->demand->last_id + 1;
    Vehicle vehicle = berth_prepare_vehicle(traffic, kind, id);
    FreeVehicle parked = parked_now(traffic);
    Piece pieces[MOST_BODIES];
    Rigid rigid = stand_at(physics, &vehicle, kerbside, pieces, &parked.chassis);
    filing_catch_up(physics);
    if (!has_room(physics, &rigid, error)) {
        departure_cancel(traffic, &vehicle);
        return (Entity){0};
    }
    traffic->demand->last_id = id;
    Entity entity = ecs_spawn(traffic->ecs);
    rigid = rigid_copy(&rigid);
    rigid.entity = entity;
    vehicle.entity = entity;
    parked.entity = entity;
    Berth berth = {kerbside.axle.position, .from_lane = distance_from_lane(physics, &rigid, &vehicle.traveller)};
    ecs_add(traffic->ecs, entity, traffic->released, &vehicle);
    ecs_add(traffic->ecs, entity, physics->rigids, &rigid);
    ecs_add(traffic->ecs, entity, physics->vehicles, &parked);
    ecs_add(traffic->ecs, entity, physics->berths, &berth);
    physics_note_move(physics, &rigid);
    return entity;
}

void berth_lull(Physics *physics, Entity entity, Pose axle, int level) {
    Traffic *traffic = physics->traffic;
    Vehicle *vehicle = ecs_get(traffic->released, entity);
    vehicle->speed = 0;
    vehicle->excursion = (Excursion){.is_on = true, .placement = {.pose = axle, .level = level}};
    Piece pieces[MOST_BODIES];
    Rigid borrowed = free_vehicle_rigid(physics, vehicle, pieces);
    Rigid rigid = rigid_copy(&borrowed);
    rigid.resting = true;
    FreeVehicle parked = parked_now(traffic);
    parked.entity = entity;
    parked.chassis = free_vehicle_chassis(physics, vehicle);
    vehicle->excursion = (Excursion){0};
    berth_rouse(physics, entity);
    ecs_add(traffic->ecs, entity, physics->rigids, &rigid);
    ecs_add(traffic->ecs, entity, physics->vehicles, &parked);
    ecs_add(traffic->ecs, entity, physics->berths, &(Berth){.axle = axle.position, .is_tended = true});
    ecs_add(traffic->ecs, entity, physics->sleepers, NULL);
    physics_note_move(physics, &rigid);
}

void berth_rouse(Physics *physics, Entity entity) {
    physics_forget(physics, entity);
    ecs_remove(physics->traffic->ecs, entity, physics->vehicles);
    ecs_remove(physics->traffic->ecs, entity, physics->berths);
}

void berth_leave(Physics *physics, FreeVehicle *vehicle) {
    if (!ecs_has(physics->berths, vehicle->entity))
        return;
    ecs_remove(physics->traffic->ecs, vehicle->entity, physics->berths);
    ecs_remove(physics->traffic->ecs, vehicle->entity, physics->sleepers);
    traffic_count_start(physics->traffic, physics_any_vehicle(physics, vehicle->entity)->trip.kind, 1);
    vehicle->standing = 0;
}

static void review(Physics *physics, Entity entity) {
    Berth *berth = ecs_get(physics->berths, entity);
    FreeVehicle *vehicle = physics_vehicle(physics, entity);
    const Rigid *rigid = physics_rigid(physics, entity);
    int revision = physics->traffic->map->revision;
    if (berth->is_shaken &&
        vec2_distance(piece_axle(&rigid->pieces.items[0]).position, berth->axle) > SHOVED_DISTANCE) {
        free_vehicle_startle(physics, entity);
    } else if (berth->is_tended) {
        if (rigid->resting && !berth->is_shaken)
            ecs_add(physics->traffic->ecs, entity, physics->sleepers, NULL);
    } else if (vehicle->guide.revision != revision) {
        vehicle->guide.revision = revision;
        const Traveller *traveller = &physics_any_vehicle(physics, entity)->traveller;
        if (fabs(distance_from_lane(physics, rigid, traveller) - berth->from_lane) > SHOVED_DISTANCE)
            free_vehicle_finish(physics, entity);
    }
}

void berths_review(Physics *physics) {
    for (int slot = ecs_count(physics->berths) - 1; slot >= 0; slot--)
        if (!ecs_has(physics->sleepers, physics->berths->members.entities.items[slot]))
            review(physics, physics->berths->members.entities.items[slot]);
}
