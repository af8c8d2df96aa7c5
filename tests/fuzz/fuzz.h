/* What every fuzzer needs: libFuzzer's entry points, and its input as a file. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* A failure is a finding. */
static inline void fuzz_require(bool holds, const char *why) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", why);
    abort();
}

/* The path of a file in memory, which holds those bytes until the next call. */
static inline const char *fuzz_file(const void *bytes, size_t size) {
    static int descriptor = -1;
    static char path[sizeof "/proc/self/fd/2147483647"];
    if (descriptor < 0)
        descriptor = memfd_create("input", 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    fuzz_require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes, size, 0) == (ssize_t)size,
                 "cannot keep the input in a file");
    return path;
}
