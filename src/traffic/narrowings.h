/* A narrowing is a zone between the two directions of one road, such as a single track. Nobody enters while oncoming
 * traffic holds it, and a group that is going through ends when it is large enough and somebody waits at the far end.
 */
#pragma once

#include "traffic/stretch.h"

/* Call it last, when nothing else is against the stretch, for one who must wait here then has the next turn. */
Wait narrowings_ask(Traffic *traffic, const Stretch *stretch);
