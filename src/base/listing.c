#include "base/listing.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

glob_t listing_find(const char *folder, const char *pattern) {
    char whole[3 * PATH_MAX];
    size_t length = 0;
    for (const char *letter = folder; *letter && letter < folder + PATH_MAX; letter++) {
        if (strchr("\\*?[", *letter))
            whole[length++] = '\\';
        whole[length++] = *letter;
    }
    snprintf(whole + length, sizeof whole - length, "/%s", pattern);
    glob_t found = {0};
    glob(whole, 0, NULL, &found);
    return found;
}
