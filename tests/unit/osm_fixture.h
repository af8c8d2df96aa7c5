/* Lets a test read an OpenStreetMap file that it holds in memory. */
#pragma once

#include "osm/read.h"
#include "unit.h"

#include <stdio.h>
#include <unistd.h>

#define assert_mentions(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr(text, part))                                                                                       \
            fail_msg("\"%s\" does not mention \"%s\"", text, part);                                                    \
    } while (0)

static inline bool read_bytes(const void *bytes, size_t size, OsmData *data, Error *error) {
    char path[] = P_tmpdir "/byway-fixture-XXXXXX";
    int file = mkstemp(path);
    assert_true(file >= 0);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
    bool complete = osm_read(path, data, NULL, error);
    unlink(path);
    if (!complete)
        assert_mentions(error->message, path);
    return complete;
}

static inline OsmData must_read(const void *bytes, size_t size) {
    OsmData data;
    Error error;
    if (!read_bytes(bytes, size, &data, &error))
        fail_msg("%s", error.message);
    return data;
}

static inline OsmData must_read_text(const char *text) {
    return must_read(text, strlen(text));
}

static inline void assert_refused(const void *bytes, size_t size, const char *cause) {
    OsmData data;
    Error error = {0};
    assert_false(read_bytes(bytes, size, &data, &error));
    assert_mentions(error.message, cause);
    assert_null(data.nodes.items);
}
