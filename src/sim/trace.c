#include "sim/trace.h"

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

static void write_row(FILE *file, const World *world, const Vehicle *vehicle) {
    Placement placement = vehicle_placement(vehicle);
    char row[LONGEST_NUMBERS];
    char *end = put_field(put_field(row, world_time(world), 1), (double)vehicle->trip.id, 0);
    *end++ = ',';
    fwrite_unlocked(row + 1, 1, (size_t)(end - row - 1), file);
    fputs_unlocked(world->traffic->kinds.items[vehicle->trip.kind].name, file);
    end = stpcpy(row, ",0,driving");
    end = put_field(end, placement.pose.position.x, 3);
    end = put_field(end, placement.pose.position.y, 3);
    end = put_field(end, vec2_angle(placement.pose.direction), 4);
    end = put_field(end, vehicle->speed, 2);
    end = put_field(end, atan(vehicle->wheelbase * placement.curvature), 4);
    end = put_field(end, vehicle->traveller.body.front, 3);
    end = put_field(end, vehicle->traveller.body.back, 3);
    end = put_field(end, vehicle->traveller.body.width, 3);
    end = put_field(end, placement.level, 0);
    *end++ = '\n';
    fwrite_unlocked(row, 1, (size_t)(end - row), file);
}

void trace_write_step(FILE *file, const World *world) {
    ecs_each(Vehicle, vehicle, world->traffic->vehicles)
        write_row(file, world, vehicle);
}
