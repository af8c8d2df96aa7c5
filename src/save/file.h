/* A .byway file: two documents, each packed with zstd, behind a header of little-endian 32-bit words.
 *
 *     magic (8 bytes), format, CRC-32 of those two        the same in every format
 *     for each document: packed size, size, CRC-32 of it as packed
 *     CRC-32 of the header so far */
#pragma once

#include "save/document.h"

/* Raise it when a saved field is removed, or changes its meaning. One that is only added needs no new format. */
enum { SAVE_FORMAT = 1 };

typedef struct {
    int format;
    Bytes about; /* small: what the save is, and what it needs */
    Bytes state;
} SaveFile;

void save_file_free(SaveFile *save);

bool save_file_pack(const SaveFile *save, Bytes *packed, Error *error);
/* Errors do not name the file. Free the save whether or not this fails. */
bool save_file_unpack(SaveFile *save, const Bytes *packed, Error *error);

/* Whether its name or its first bytes say that it is meant to be a save. */
bool save_file_is_one(const char *path);
/* Without `whole`, the state is neither read nor checked. Free the save whether or not this fails. */
bool save_file_read(SaveFile *save, const char *path, bool whole, Error *error);
/* Whatever happens, a file that was there is either untouched or wholly replaced. */
bool save_file_write(const SaveFile *save, const char *path, Error *error);
