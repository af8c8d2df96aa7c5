/* Draws a world: its map level by level, with the vehicles and signs of each level on it. */
#pragma once

#include "paint/birds.h"
#include "paint/looks.h"
#include "paint/night.h"
#include "render/fluid_pictures.h"
#include "render/renderer.h"
#include "sim/world.h"

typedef struct Scene Scene;

typedef struct {
    double share;          /* of the last step that has passed */
    double budget_seconds; /* for painting chunks; INFINITY for a finished picture */
    /* Each NULL, or a mesh for each level from 0 up, which is drawn between its roads and its vehicles. */
    const Mesh *in_world, *on_screen;
    FlockGuides flock_guides;
    const FluidLook *fluid_looks; /* NULL, or one for each of the world's fluids */
    bool interactive;
    Night night;
} SceneMoment;

/* Destroy it before its renderer and its world. */
Scene *scene_create(Renderer *renderer, World *world);
void scene_destroy(Scene *scene);

/* Takes what the looks own. Whatever has no look is not drawn. */
void scene_set_looks(Scene *scene, const Looks *looks);
/* Takes a step, noting where the vehicles were so as to draw them on their way from there. */
void scene_step_world(Scene *scene);
/* Where the rear axle of a vehicle, free or not, is drawn at that share of the last step. False once it is gone. */
bool scene_locate(const Scene *scene, Entity entity, double share, Pose *pose);
/* Begins a frame, which the caller ends. It fails as renderer_begin does. */
bool scene_draw(Scene *scene, const Camera *camera, SceneMoment moment, Error *error);
