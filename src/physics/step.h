/* The systems of physics. Each takes the Physics. */
#pragma once

/* Frees the vehicles that have just started with a pilot, and asks each pilot what to do. */
void step_pilots(void *context);
/* Just before traffic moves, so that a vehicle which is struck in this step is not moved by its tracks as well. */
void step_bodies(void *context);
/* Tells the scripts of the step's blows, and sees to parked vehicles. */
void step_aftermath(void *context);
