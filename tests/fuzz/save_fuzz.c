/* Any bytes as a save's file, as its label, and as its state. Each is refused with a reason, or the world runs on. */
#include "fuzz.h"

#include "../unit/save_mutation.h"

enum { FRESH_START_ODDS = 8, BLIND_ODDS = 4 };

static Scripts *scripts;
static FILE *trace;
static Bytes samples[3]; /* a state, a label, and a small file */

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count;
    (void)words;
    Error error;
    SaveFile save;
    scripts = open_sampler(&samples[0], &error);
    fuzz_require(scripts && save_make(scripts, &save, &(int){0}, &error), error.message);
    samples[1] = save.about;
    array_clear(&save.state);
    fuzz_require(save_file_pack(&save, &samples[2], &error), error.message);
    array_free(&save.state);
    trace = fopen("/dev/null", "w");
    return 0;
}

/* Changes made blindly seldom get past the syntax, so most are made to one value. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = random_stream(seed, "fuzz");
    const Bytes *sample = &samples[random_below(&random, 2) ? 0 : random_below(&random, COUNT_OF(samples))];
    if (random_below(&random, FRESH_START_ODDS) == 0 && (size_t)sample->count <= room) {
        size = (size_t)sample->count;
        memcpy(data, sample->items, size);
    }
    Bytes document = {data, (int)size};
    Index index = {0};
    bool is_aimed = random_below(&random, BLIND_ODDS) > 0 && index_make(&index, &document);
    Bytes changed = is_aimed ? mutate(&index, &document, seed) : (Bytes){0};
    index_free(&index);
    if (is_aimed && (size_t)changed.count <= room) {
        size = (size_t)changed.count;
        memcpy(data, changed.items, size);
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    array_free(&changed);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Bytes input = {(uint8_t *)data, (int)size};
    Error error = {""};
    SaveFile save;
    fuzz_require(save_file_unpack(&save, &input, &error) || error.message[0], "it is refused with no reason");
    save_file_free(&save);
    SaveLabel label;
    if (label_read(&label, &(SaveFile){.format = SAVE_FORMAT, .about = input}, &error))
        label_is_outdated(&label, scripts);
    label_free(&label);
    Restoration outcome;
    if (snapshot_restore(scripts, &input, &(RestoreDef){.format = SAVE_FORMAT}, &outcome, &error))
        fuzz_require(run_and_save(scripts, trace), "it cannot be saved again");
    return 0;
}
