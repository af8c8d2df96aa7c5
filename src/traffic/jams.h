/* What drivers do about jams: remember them, go round them, and, when nothing else frees a ring of waiting vehicles,
 * leave the map as a counted failure. */
#pragma once

/* The system. */
void jams_relieve(void *context);
