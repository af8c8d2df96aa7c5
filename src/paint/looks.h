/* How a world's vehicles, signs and ground look, as its scripts have defined them. */
#pragma once

#include "draw/model.h"
#include "paint/painter.h"

/* The channels of a model's lamps. */
typedef enum { LAMP_BRAKE, LAMP_LEFT, LAMP_RIGHT, LAMP_OPEN, LAMP_CLOSING, LAMP_CLOSED, LAMP_COUNT } Lamp;

typedef struct {
    Body body; /* that it was made to fit */
    ModelShape shape;
    ARRAY(Colour) paints; /* each vehicle has one of them; never empty */
} Look;

typedef ARRAY(Look) LookArray;

/* The looks of a kind of vehicle, part by part; or of a kind of prop, standing and then fallen. */
typedef ARRAY(LookArray) Wardrobe;

/* Zeroed, it is empty. */
typedef struct {
    Palette palette;
    Wardrobe kinds, props; /* as traffic and physics number them */
    Wardrobe walkers;      /* one look to a kind */
    LookArray signs;       /* by an entry mark's number, less one */
} Looks;

/* The box that a body fills, in its paint. */
ModelShape look_plain_shape(Body body);
void looks_free(Looks *looks);
