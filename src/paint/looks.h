/* How a world's vehicles, signs and ground look, as its scripts have defined them. */
#pragma once

#include "draw/model.h"
#include "paint/painter.h"

/* The channels of a model's lamps. */
typedef enum { LAMP_BRAKE, LAMP_LEFT, LAMP_RIGHT, LAMP_OPEN, LAMP_CLOSING, LAMP_CLOSED, LAMP_COUNT } Lamp;

typedef struct {
    ModelShape shape;
    ARRAY(Colour) paints; /* each vehicle has one of them; never empty for a kind */
} Look;

typedef ARRAY(Look) LookArray;

/* Zeroed, it is empty. */
typedef struct {
    Palette palette;
    LookArray kinds; /* as the traffic numbers them */
    LookArray signs; /* by an entry mark's number, less one */
} Looks;

/* The box that a body fills, in its paint. */
ModelShape look_plain_shape(Body body);
void looks_free(Looks *looks);
