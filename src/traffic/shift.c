#include "traffic/shift.h"

#define PEAK_BEND 12.0 /* the offset's greatest second derivative, over its width by the square of its length */
#define LOCK_MARGIN 1.3
#define SHORTEST_FRONTS 2.6 /* a move's length over the vehicle's front, below which its nose swings wildly */
#define TRAILER_LAG 1.5     /* of the length behind the axle */

enum { SAMPLES = 12 };

/* The way still to go is u^3 (4 - 3u) of the width, where u is the share of the length still to go. It settles slowly,
 * so that the nose, which leads the axle, hardly swings past the new offset. */
Sideways shift_at(const Shift *shift, double odometer) {
    if (!shift_is_under_way(shift))
        return (Sideways){.offset = shift->to};
    double width = shift->from - shift->to;
    double done = clamp((odometer - shift->start) / shift->length, 0, 1);
    double left = 1 - done;
    return (Sideways){.offset = shift->to + width * left * left * left * (1 + 3 * done),
                      .slope = -PEAK_BEND * width * done * left * left / shift->length,
                      .bend = done > 0 ? -PEAK_BEND * width * left * (1 - 3 * done) / square(shift->length) : 0};
}

/* Of the point so far ahead of the axle. */
static double offset_ahead(const Shift *shift, double odometer, double ahead) {
    Sideways sideways = shift_at(shift, odometer);
    return sideways.offset + ahead * sideways.slope / sqrt(1 + square(sideways.slope));
}

double shift_lag(const Traveller *traveller) {
    return (traveller->has_trailers ? TRAILER_LAG : 1) * traveller->body.back;
}

Shift shift_make(const Traveller *traveller, double from, double to, double start, double length) {
    Body body = traveller->body;
    Shift shift = {from, to, start, length, .front = body.front, .lag = shift_lag(traveller)};
    shift.end = start + length + (traveller->has_trailers ? shift.lag : 0);
    double side = to > from ? 1 : -1;
    for (int i = 1; i < SAMPLES; i++) {
        double share = (double)i / SAMPLES;
        shift.overshoot =
            greater(shift.overshoot, side * (offset_ahead(&shift, start + share * length, body.front) - to));
        double tail = offset_ahead(&shift, start + share * length / 3, -lesser(body.back, body.front));
        shift.bulge = greater(shift.bulge, side * (from - tail));
    }
    return shift;
}

double shift_shortest(const Traveller *traveller, double width) {
    return greater(sqrt(PEAK_BEND * fabs(width) * LOCK_MARGIN * traveller->least_radius),
                   SHORTEST_FRONTS * traveller->body.front);
}

double shift_seconds(double width, double acceleration) {
    return sqrt(PEAK_BEND * fabs(width) / acceleration);
}

/* From the offset that it has yet to leave behind to the furthest that it will go. */
static Band offsets_onwards(const Shift *shift, double behind, double tail_at) {
    double side = shift->to > shift->from ? 1 : -1;
    if (tail_at < shift->start + shift->length / 3)
        behind = side * lesser(side * behind, side * shift_at(shift, tail_at).offset - shift->bulge);
    double furthest = shift->to + side * shift->overshoot;
    return (Band){lesser(behind, furthest), greater(behind, furthest)};
}

Band shift_offsets(const Shift *shift, double from, double to) {
    if (!shift_is_under_way(shift) || from >= shift->end)
        return (Band){shift->to, shift->to};
    if (to <= shift->start)
        return (Band){shift->from, shift->from};
    return offsets_onwards(shift, shift_at(shift, from - shift->lag).offset, from - shift->lag);
}

Band shift_offsets_beside(const Shift *shift, double from, double to) {
    if (!shift_is_under_way(shift) || to <= shift->start || from - shift->front >= shift->end)
        return shift_offsets(shift, from - shift->front, to);
    double side = shift->to > shift->from ? 1 : -1;
    double nose = offset_ahead(shift, from - shift->front, shift->front);
    double tail = shift_at(shift, from - shift->lag).offset;
    return offsets_onwards(shift, side * lesser(side * nose, side * tail), from - shift->lag);
}
