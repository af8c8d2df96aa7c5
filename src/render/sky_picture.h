/* Draws a world's birds: from above, over its map; or in perspective, among its trees and buildings. */
#pragma once

#include "flock/sky.h"
#include "paint/birds.h"
#include "render/renderer.h"

typedef struct SkyPicture SkyPicture;

/* Destroy it before its renderer and its sky. */
SkyPicture *sky_picture_create(Renderer *renderer, Sky *sky);
void sky_picture_destroy(SkyPicture *picture);

/* Within a frame, when `share` of the last step has passed. With a tilted camera, it covers the frame. */
void sky_picture_draw(SkyPicture *picture, const Camera *camera, double share, FlockGuides guides);
