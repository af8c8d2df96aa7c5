#include "sim/trace.h"

#include "ways/convoys.h"

enum { LONGEST_NUMBERS = 320 };

void trace_write_header(FILE *file) {
    fputs("t,id,kind,part,state,x,y,heading,speed,steer,front,back,width,level\n", file);
}

/* A comma and the number. printf would take several times as long as the simulation. */
static char *put_field(char *out, double value, int decimals) {
    static const double scales[] = {1, 10, 100, 1000, 10000};
    long long scaled = llround(value * scales[decimals]);
    *out++ = ',';
    if (scaled < 0)
        *out++ = '-';
    char digits[24];
    int count = 0;
    for (long long rest = llabs(scaled); rest > 0 || count <= decimals; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0) {
        if (count == decimals)
            *out++ = '.';
        *out++ = digits[--count];
    }
    return out;
}

/* What the rows of one body share. */
typedef struct {
    uint64_t id;
    const char *kind, *state;
} Label;

static void write_row(FILE *file, const World *world, Label label, int index, const Part *part) {
    char row[LONGEST_NUMBERS];
    char *end = put_field(put_field(row, world_time(world), 1), (double)label.id, 0);
    *end++ = ',';
    fwrite_unlocked(row + 1, 1, (size_t)(end - row - 1), file);
    fputs_unlocked(label.kind, file);
    end = put_field(row, index, 0);
    *end++ = ',';
    end = stpcpy(end, label.state);
    end = put_field(end, part->pose.position.x, 3);
    end = put_field(end, part->pose.position.y, 3);
    end = put_field(end, vec2_angle(part->pose.direction), 4);
    end = put_field(end, part->speed, 2);
    end = put_field(end, part->steer, 4);
    end = put_field(end, part->body.front, 3);
    end = put_field(end, part->body.back, 3);
    end = put_field(end, part->body.width, 3);
    end = put_field(end, part->level, 0);
    *end++ = '\n';
    fwrite_unlocked(row, 1, (size_t)(end - row), file);
}

static void write_body(FILE *file, const World *world, Entity entity, Label label) {
    Part parts[MOST_BODIES];
    int count = physics_parts(world->physics, entity, parts);
    for (int i = 0; i < count; i++)
        write_row(file, world, label, i, &parts[i]);
}

static void write_walkers(FILE *file, const World *world) {
    array_each(walker, &world->walking->walkers) {
        Part part = {.pose = {walker->position, walker->direction},
                     .body = WALKER_BODY,
                     .speed = walker_speed(walker),
                     .level = walker->level};
        if (walker->is_out)
            write_row(file, world, (Label){walker->id, world->walking->kinds.items[walker->kind].name, "walking"}, 0,
                      &part);
    }
}

static void write_convoy(FILE *file, const World *world, const Convoy *convoy) {
    const Kind *kind = &world->traffic->kinds.items[ways_passage(world->ways, convoy->passage)->kind];
    Part parts[MOST_BODIES];
    int count = convoy_parts(world->ways, convoy, 1, parts);
    for (int i = 0; i < count; i++)
        write_row(file, world, (Label){convoy->id, kind->name, "driving"}, i, &parts[i]);
}

void trace_write_step(FILE *file, const World *world) {
    const Traffic *traffic = world->traffic;
    const Physics *physics = world->physics;
    const Kind *kinds = traffic->kinds.items;
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        write_body(file, world, vehicle->entity,
                   (Label){parking_trace_id(world->parking, vehicle), kinds[vehicle->trip.kind].name, "driving"});
    array_each(convoy, &world->ways->convoys)
        write_convoy(file, world, convoy);
    ecs_each(Vehicle, vehicle, traffic->released)
        write_body(file, world, vehicle->entity,
                   (Label){parking_trace_id(world->parking, vehicle), kinds[vehicle->trip.kind].name,
                           physics_is_parked(physics, vehicle->entity) ? "parked" : "free"});
    write_walkers(file, world);
    ecs_each(Prop, prop, physics->props)
        write_body(
            file, world, prop->entity,
            (Label){physics_rigid(physics, prop->entity)->id, physics->prop_kinds.items[prop->kind].name, "free"});
}
