#include "raster/geo_library.h"

#include <dlfcn.h>

/* The link that comes with the headers, and what it leads to, for a machine that has only the library. PROJ is found
 * through it, so the two always match. */
#define LINK_NAME "libgeotiff.so"
#define LIBRARY_NAME "libgeotiff.so.5"

static void *find(void *handle, const char *name, const char **missing) {
    void *function = dlsym(handle, name);
    *missing = function ? *missing : name;
    return function;
}

static void ignore_message(void *context, int level, const char *message) {
    (void)context;
    (void)level;
    (void)message;
}

bool geo_library_open(GeoLibrary *library, Error *error) {
    void *handle = dlopen(LINK_NAME, RTLD_LAZY | RTLD_NODELETE);
    if (!handle)
        handle = dlopen(LIBRARY_NAME, RTLD_LAZY | RTLD_NODELETE);
    if (!handle)
        return error_set(error, "coordinate systems need libgeotiff and PROJ: %s", dlerror());
    const char *missing = NULL;
#define FIND_GEO_FUNCTION(name) library->name = find(handle, #name, &missing);
    GEO_FUNCTIONS(FIND_GEO_FUNCTION)
    dlclose(handle);
    if (missing)
        return error_set(error, "libgeotiff or PROJ is too old to have %s", missing);
    library->context = library->proj_context_create();
    library->proj_log_func(library->context, NULL, ignore_message);
    library->proj_context_set_enable_network(library->context, false);
    return true;
}

void geo_library_close(const GeoLibrary *library) {
    library->proj_context_destroy(library->context);
}
