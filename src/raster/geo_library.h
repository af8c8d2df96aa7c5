/* PROJ and libgeotiff, loaded when first needed. Linking them would double the time that byway takes to start. */
#pragma once

#include "base/error.h"

#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <proj_experimental.h>

#define GEO_FUNCTIONS(EACH)                                                                                            \
    EACH(GTIFAttachPROJContext)                                                                                        \
    EACH(GTIFFree)                                                                                                     \
    EACH(GTIFFreeMemory)                                                                                               \
    EACH(GTIFGetDefn)                                                                                                  \
    EACH(GTIFGetProj4Defn)                                                                                             \
    EACH(GTIFNewWithMethodsEx)                                                                                         \
    EACH(GTIFSetSimpleTagsMethods)                                                                                     \
    EACH(ST_Create)                                                                                                    \
    EACH(ST_Destroy)                                                                                                   \
    EACH(ST_SetKey)                                                                                                    \
    EACH(proj_as_wkt)                                                                                                  \
    EACH(proj_context_create)                                                                                          \
    EACH(proj_context_destroy)                                                                                         \
    EACH(proj_context_set_enable_network)                                                                              \
    EACH(proj_create)                                                                                                  \
    EACH(proj_create_crs_to_crs_from_pj)                                                                               \
    EACH(proj_crs_alter_cs_linear_unit)                                                                                \
    EACH(proj_crs_alter_geodetic_crs)                                                                                  \
    EACH(proj_crs_get_coordinate_system)                                                                               \
    EACH(proj_cs_get_axis_info)                                                                                        \
    EACH(proj_destroy)                                                                                                 \
    EACH(proj_log_func)                                                                                                \
    EACH(proj_normalize_for_visualization)                                                                             \
    EACH(proj_trans)

#define DECLARE_GEO_FUNCTION(name) __typeof__(name) *name;

typedef struct {
    GEO_FUNCTIONS(DECLARE_GEO_FUNCTION)
    PJ_CONTEXT *context; /* silent, and never on the network */
} GeoLibrary;

/* Once it is open, close it. */
bool geo_library_open(GeoLibrary *library, Error *error);
void geo_library_close(const GeoLibrary *library);
