/* Birds that are close together have much the same neighbours, so the octree is searched once for each small group. */
#include "flock/senses.h"

#include "base/threads.h"

#define WARNING_SECONDS 0.25 /* for which a bird's fright is catching */
#define WARNING_REACH 3.5    /* m at least */
#define COINCIDENT 1e-6      /* m */

enum { LARGEST_GROUP = 32 };

typedef struct {
    OctreePointArray candidates;
    IntArray near; /* among the candidates */
} Scratch;

/* Every index is written, and then kept or not, which is quicker than a branch that cannot be foretold. */
static void pick_near(Scratch *scratch, Vec3 position, double reach) {
    const OctreePoint *candidates = scratch->candidates.items;
    int count = scratch->candidates.count;
    int *end = scratch->near.items;
    for (int i = 0; i < count; i++) {
        *end = i;
        end += vec3_distance_squared(candidates[i].position, position) < reach * reach;
    }
    scratch->near.count = (int)(end - scratch->near.items);
}

/* Two birds in one place part in a direction that depends on who they are. */
static Vec3 parting_way(int me, int other) {
    Random random = {hash_integer((uint64_t)me + (uint64_t)other, (uint64_t)abs(me - other))};
    Vec2 way = vec2_from_angle(random_between(&random, -M_PI, M_PI));
    return vec3_scale(vec3_unit(vec3_above(way, random_between(&random, -1, 1))), me < other ? 1 : -1);
}

static void feel_crowding(const Flock *flock, const OctreePoint *me, const Scratch *scratch, Senses *senses) {
    double spacing = flock->species.spacing;
    double nearest_senior = INFINITY;
    array_each(index, &scratch->near) {
        const OctreePoint *other = &scratch->candidates.items[*index];
        Vec3 away = vec3_subtract(me->position, other->position);
        double distance = vec3_length(away);
        if (other->item == me->item || distance >= spacing)
            continue;
        if (distance > COINCIDENT)
            senses->crowding = vec3_advance(senses->crowding, away, (spacing - distance) / (spacing * distance));
        else
            senses->crowding = vec3_add(senses->crowding, parting_way(me->item, other->item));
        bool leads = other->item < bird_seniors(me->item) && distance < nearest_senior;
        nearest_senior = leads ? distance : nearest_senior;
        senses->senior = leads ? other->item : senses->senior;
    }
}

static bool is_warned(const Flock *flock, const Scratch *scratch) {
    array_each(index, &scratch->near)
        if (flock->birds.items[scratch->candidates.items[*index].item].alarm > ALARM_SECONDS - WARNING_SECONDS)
            return true;
    return false;
}

static void heed_neighbours(const Flock *flock, int me, const Scratch *scratch, Senses *senses) {
    int count = 0;
    array_each(index, &scratch->near) {
        const OctreePoint *point = &scratch->candidates.items[*index];
        const Bird *other = &flock->birds.items[point->item];
        if (point->item == me || other->activity != BIRD_FLYING ||
            vec3_distance_squared(other->position, flock->birds.items[me].position) >= square(flock->species.sight))
            continue;
        senses->centre = vec3_add(senses->centre, other->position);
        senses->course = vec3_add(senses->course, other->velocity);
        count++;
    }
    senses->has_company = count > 0;
    senses->centre = vec3_scale(senses->centre, 1 / greater(count, 1));
    senses->course = vec3_scale(senses->course, 1 / greater(count, 1));
}

static void heed_leader(const Flock *flock, int me, Senses *senses) {
    if (me == 0)
        return;
    const Bird *leader = &flock->birds.items[flock->birds.items[me].leader];
    senses->has_company = leader->activity == BIRD_FLYING;
    senses->centre = leader->position;
    senses->course = leader->velocity;
}

static void sense_group(Flock *flock, const OctreeCell *group, Scratch *scratch) {
    const Species *species = &flock->species;
    bool is_classic = species->flocking == FLOCKING_CLASSIC;
    double reach = is_classic ? greater(species->sight, species->spacing) : species->spacing;
    reach = flock->errand == ERRAND_SETTLE ? greater(reach, WARNING_REACH) : reach;
    octree_within(&flock->octree, box3_grow(group->bounds, reach), &scratch->candidates);
    array_reserve(&scratch->near, scratch->candidates.count + 1);
    for (int i = 0; i < group->count; i++) {
        const OctreePoint *me = &flock->octree.points.items[group->first + i];
        Senses *senses = &flock->senses.items[me->item];
        *senses = (Senses){.senior = NO_LEADER};
        pick_near(scratch, me->position, reach);
        feel_crowding(flock, me, scratch, senses);
        if (is_classic)
            heed_neighbours(flock, me->item, scratch, senses);
        else
            heed_leader(flock, me->item, senses);
        senses->is_warned = flock->errand == ERRAND_SETTLE && is_warned(flock, scratch);
    }
}

static void sense_groups(void *context, int first, int end) {
    Flock *flock = context;
    Scratch scratch = {0};
    for (int i = first; i < end; i++)
        sense_group(flock, &flock->octree.cells.items[flock->groups.items[i]], &scratch);
    array_free(&scratch.candidates);
    array_free(&scratch.near);
}

void senses_take(Flock *flock) {
    flock_index(flock, &flock->octree);
    octree_groups(&flock->octree, LARGEST_GROUP, &flock->groups);
    array_resize(&flock->senses, flock->birds.count);
    threads_split(flock->groups.count, flock_shares(flock), sense_groups, flock);
}

void senses_frighten(Flock *flock, Vec3 danger, double reach, OctreePointArray *found) {
    const double least_fright = 0.3;
    octree_near(&flock->octree, danger, reach, found);
    array_each(point, found) {
        Vec3 away = vec3_subtract(point->position, danger);
        Senses *senses = &flock->senses.items[point->item];
        senses->fright =
            vec3_advance(senses->fright, vec3_unit(away), greater(1 - vec3_length(away) / reach, least_fright));
    }
}
