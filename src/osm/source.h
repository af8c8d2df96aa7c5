/* A file as a stream of bytes, unpacked on the way if it is gzip or bzip2. It never seeks, so a pipe serves too. */
#pragma once

#include "osm/bytes.h"
#include "osm/read.h"

typedef struct Source Source;

Source *source_open(const char *path, const OsmProgress *progress, Error *error);
void source_close(Source *source);

/* Shows the next bytes without using them up: none at the end, and 64 KiB at first if the file has that many. */
bool source_peek(Source *source, Bytes *bytes, Error *error);
/* Uses up some of what source_peek() showed. */
void source_skip(Source *source, size_t size);
/* Fails if the file ends sooner. */
bool source_read(Source *source, uint8_t *buffer, size_t size, Error *error);
/* The count of unpacked bytes used up. */
size_t source_offset(const Source *source);
/* Whether the part of the file read so far may unpack to that many bytes. */
bool source_check_unpacked(const Source *source, size_t size, Error *error);
