/* Turn bans. One that lies within a junction takes a turn away; one that spans several is heeded by routing. */
#pragma once

#include "map/map.h"

enum { LONGEST_BAN = 16 };

/* Who may not have driven `roads` in a row, the last just now. With `skip_absorbed`, `roads` leaves those out. */
Users bans_forbid(const Map *map, const Entity *roads, int count, bool skip_absorbed);
/* Whether any ban that ends on the road is long enough that routing may have to heed it. */
bool bans_end_route_on(const Map *map, Entity road);

/* Fills `allowed`, by arm, with who may cross the junction from `from_arm` to it. */
void bans_find_exits(const Map *map, const Junction *junction, int from_arm, Users *allowed);
/* Who could cross from the one arm to the other but for a ban. */
Users bans_between(const Map *map, const Junction *junction, int from_arm, int to_arm);
