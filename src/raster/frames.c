#include "raster/frames.h"

#include "base/folders.h"

#include <unistd.h>

static void name_frame(char *path, const char *folder, int number) {
    path_compose(path, "%s/frame-%04d.png", folder, number);
}

bool frames_begin(Frames *frames, const char *folder, Error *error) {
    char first[PATH_MAX];
    name_frame(first, folder, 1);
    if (access(first, F_OK) == 0)
        return error_set(error, "%s already has frames; remove them, or name another folder", folder);
    if (!folder_make(folder, error))
        return false;
    path_compose(frames->folder, "%s", folder);
    frames->count = 0;
    return true;
}

bool frames_add(Frames *frames, const Image *image, Error *error) {
    char path[PATH_MAX];
    name_frame(path, frames->folder, ++frames->count);
    return image_write_png(image, path, error);
}
