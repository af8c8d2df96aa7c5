#include "raster/palette.h"

#include "base/vec2.h"

enum { BITS = 6, BIN_COUNT = 1 << 3 * BITS, CHANNELS = 3 };

/* The colours that agree in their top bits. */
typedef struct {
    int key, place;
    double count, sums[CHANNELS];
} Bin;

struct ColourCensus {
    int slots[BIN_COUNT]; /* by key: 1 more than the index of its bin, or 0 */
    ARRAY(Bin) bins;
};

/* A run of the bins, with the channel in which they differ most. */
typedef struct {
    int first, end, channel;
    double middle, error;
} Group;

ColourCensus *census_create(void) {
    return NEW(ColourCensus);
}

void census_free(ColourCensus *census) {
    array_free(&census->bins);
    free(census);
}

void census_clear(ColourCensus *census) {
    array_each(bin, &census->bins)
        census->slots[bin->key] = 0;
    array_clear(&census->bins);
}

static int key_of(Colour colour) {
    enum { DROPPED = 8 - BITS };
    return (colour.red >> DROPPED << BITS | colour.green >> DROPPED) << BITS | colour.blue >> DROPPED;
}

void census_count(ColourCensus *census, Colour colour) {
    int key = key_of(colour);
    if (census->slots[key] == 0) {
        array_push(&census->bins, (Bin){.key = key});
        census->slots[key] = census->bins.count;
    }
    Bin *bin = &census->bins.items[census->slots[key] - 1];
    bin->count++;
    bin->sums[0] += colour.red;
    bin->sums[1] += colour.green;
    bin->sums[2] += colour.blue;
}

/* Weighing by the root of the count keeps wide fields from taking every place. */
static Group group_of(const Bin *bins, int first, int end) {
    Group group = {first, end, 0, 0, 0};
    for (int channel = 0; channel < CHANNELS && end - first > 1; channel++) {
        double weight = 0;
        double sum = 0;
        double squares = 0;
        for (const Bin *bin = bins + first; bin < bins + end; bin++) {
            double value = bin->sums[channel] / bin->count;
            weight += sqrt(bin->count);
            sum += sqrt(bin->count) * value;
            squares += sqrt(bin->count) * square(value);
        }
        double error = squares - square(sum) / weight;
        if (error > group.error)
            group = (Group){first, end, channel, sum / weight, error};
    }
    return group;
}

/* Puts the bins below the group's middle first, and returns where the rest begin. */
static int divide(Bin *bins, Group group) {
    int border = group.first;
    for (int i = group.first; i < group.end; i++) {
        if (bins[i].sums[group.channel] / bins[i].count >= group.middle)
            continue;
        Bin lower = bins[i];
        bins[i] = bins[border];
        bins[border++] = lower;
    }
    return (int)clamp(border, group.first + 1, group.end - 1);
}

static Colour settle(ColourCensus *census, Group group, int place) {
    Bin all = {0};
    for (int i = group.first; i < group.end; i++) {
        Bin *bin = &census->bins.items[i];
        bin->place = place;
        census->slots[bin->key] = i + 1;
        all.count += bin->count;
        for (int channel = 0; channel < CHANNELS; channel++)
            all.sums[channel] += bin->sums[channel];
    }
    double share = 1 / greater(all.count, 1);
    return (Colour){(uint8_t)lround(all.sums[0] * share), (uint8_t)lround(all.sums[1] * share),
                    (uint8_t)lround(all.sums[2] * share), UINT8_MAX};
}

int census_choose(ColourCensus *census, Colour palette[MOST_PALETTE_COLOURS]) {
    Bin *bins = census->bins.items;
    Group groups[MOST_PALETTE_COLOURS] = {group_of(bins, 0, census->bins.count)};
    int count = 1;
    for (; count < MOST_PALETTE_COLOURS; count++) {
        Group *worst = groups;
        for (Group *group = groups; group < groups + count; group++)
            worst = group->error > worst->error ? group : worst;
        if (worst->error <= 0)
            break;
        int border = divide(bins, *worst);
        groups[count] = group_of(bins, border, worst->end);
        *worst = group_of(bins, worst->first, border);
    }
    for (int place = 0; place < count; place++)
        palette[place] = settle(census, groups[place], place);
    return count;
}

int census_place(const ColourCensus *census, Colour colour) {
    return census->bins.items[census->slots[key_of(colour)] - 1].place;
}
