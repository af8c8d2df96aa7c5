#include "paint/signs.h"

#include "paint/looks.h"
#include "paint/markings.h"

#define KERB_TO_SIGN 1.0 /* m, to the middle of the first */
#define SIGN_SPACING 1.2 /* m */

bool sign_pose(Map *map, const Junction *junction, const EntryMark *mark, double scale, Pose *pose) {
    Track *lane = mark->lane;
    double distance = mark->sign && lane->levels[END] >= 0 ? entry_mark_distance(map, lane) : -1;
    if (distance < 0)
        return false;
    int nearer = 0;
    array_each(other, &junction->marks)
        if (other->sign && other->lane != lane && lanes_run_together(other->lane, lane))
            nearer += (other->lane->position > lane->position) == map->left_hand;
    const Profile *profile = map_road(map, lane->owner)->profile;
    double own_offset = (lane->forward ? 1 : -1) * profile->lanes.items[lane->lane].offset;
    double from_centre = profile->half_width + scale * (KERB_TO_SIGN + SIGN_SPACING * nearer);
    *pose = path_pose(&lane->path, distance, (map->left_hand ? from_centre : -from_centre) - own_offset);
    return true;
}

uint8_t sign_lamps(const Track *lane) {
    static const Lamp LAMPS[] = {
        [ASPECT_OPEN] = LAMP_OPEN, [ASPECT_CLOSING] = LAMP_CLOSING, [ASPECT_CLOSED] = LAMP_CLOSED};
    unsigned lamps = 0;
    array_each(turn, &lane->next)
        lamps |= 1U << LAMPS[(*turn)->aspect];
    return (uint8_t)lamps;
}
