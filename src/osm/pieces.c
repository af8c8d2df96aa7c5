#include "osm/pieces.h"

#include "map/arm.h"
#include "osm/stretches.h"
#include "osm/survey.h"

#define LONGEST_PIECE 900.0 /* m, so that a road lies near the one chunk that draws it */
#define SHARPEST_JOIN 2.3   /* rad; ways that meet more sharply are two roads */

static Vec2 node_position(const Pieces *pieces, int node) {
    return osm_project(&pieces->def->projection, pieces->data->nodes.items[node].position);
}

/* The shares of a stretch between which it lies within the crop; false if it does not. */
static bool crop_stretch(Vec2 from, Vec2 to, double radius, double shares[2]) {
    shares[START] = 0;
    shares[END] = 1;
    if (vec2_length(from) <= radius && vec2_length(to) <= radius)
        return true;
    Vec2 along = vec2_subtract(to, from);
    double length_squared = vec2_dot(along, along);
    double nearest = -vec2_dot(from, along) / length_squared;
    Vec2 closest = vec2_advance(from, along, nearest);
    double half = sqrt((square(radius) - vec2_dot(closest, closest)) / length_squared);
    if (isnan(half))
        return false;
    shares[START] = greater(nearest - half, 0);
    shares[END] = lesser(nearest + half, 1);
    return shares[START] < shares[END];
}

static void finish_piece(Pieces *pieces, Piece *piece, bool cut) {
    piece->cut[END] = cut;
    if (piece->beads.count >= 2)
        array_push(&pieces->pieces, *piece);
    else
        array_free(&piece->beads);
    *piece = (Piece){.meaning = piece->meaning, .cut = {cut, false}};
}

/* Returns the length of it that is kept. */
static double add_stretch(Pieces *pieces, Piece *piece, int way, int from, int to) {
    Vec2 start = node_position(pieces, from);
    Vec2 end = node_position(pieces, to);
    double shares[2];
    if (!crop_stretch(start, end, lesser(pieces->def->radius, MAP_EXTENT), shares)) {
        finish_piece(pieces, piece, true);
        return 0;
    }
    if (piece->beads.count == 0) {
        piece->cut[START] = piece->cut[START] || shares[START] > 0;
        array_push(&piece->beads,
                   (Bead){vec2_lerp(start, end, shares[START]), shares[START] > 0 ? OSM_MISSING : from, way, false});
    }
    array_push(&piece->beads,
               (Bead){vec2_lerp(start, end, shares[END]), shares[END] < 1 ? OSM_MISSING : to, way, false});
    if (shares[END] < 1)
        finish_piece(pieces, piece, true);
    return (shares[END] - shares[START]) * vec2_distance(start, end);
}

static void cut_way(Pieces *pieces, int index, const WayMeaning *meaning, const uint8_t *uses) {
    const OsmWay *way = &pieces->data->ways.items[index];
    Piece piece = {.meaning = *meaning};
    bool is_drivable = osm_is_drivable(way->tags);
    double length = 0;
    for (int i = 1; i < way->node_count && pieces->pieces.count <= OSM_MOST_ROADS; i++) {
        int from = way->nodes[i - 1];
        int to = way->nodes[i];
        if (from == OSM_MISSING || to == OSM_MISSING) {
            finish_piece(pieces, &piece, true);
            continue;
        }
        double kept = from == to ? 0 : add_stretch(pieces, &piece, index, from, to);
        pieces->metres += kept < LONGEST_STRETCH ? kept : 0;
        pieces->drivable_metres += is_drivable ? kept : 0;
        if (piece.beads.count < 2)
            continue;
        length += vec2_distance(piece.beads.items[piece.beads.count - 2].position, array_last(&piece.beads).position);
        if ((uses[to] > 1 && meaning->road.profile->users) || length > LONGEST_PIECE) {
            finish_piece(pieces, &piece, false);
            length = 0;
        }
    }
    finish_piece(pieces, &piece, false);
}

static void count_uses(const OsmWay *way, uint8_t *uses) {
    for (int i = 0; i < way->node_count; i++)
        if (way->nodes[i] != OSM_MISSING && uses[way->nodes[i]] < 2)
            uses[way->nodes[i]]++;
}

/* It stops once there are too many pieces. */
static void cut_ways(Pieces *pieces) {
    const OsmData *data = pieces->data;
    const ImportRules *rules = &pieces->def->rules;
    WayMeaning *meanings = NEW_MANY(WayMeaning, data->ways.count);
    uint8_t *uses = NEW_MANY(uint8_t, data->nodes.count);
    for (int i = 0; i < data->ways.count; i++) {
        const OsmWay *way = &data->ways.items[i];
        if (way->tags.count == 0 || !rules->way(rules->context, way->tags, &meanings[i]))
            continue;
        meanings[i].road.source_id = way->id;
        if (meanings[i].road.profile->users)
            count_uses(way, uses);
    }
    for (int i = 0; i < data->ways.count; i++)
        if (meanings[i].road.profile)
            cut_way(pieces, i, &meanings[i], uses);
    free(meanings);
    free(uses);
}

static void add_end(Pieces *pieces, int piece, int end) {
    int node = piece_end(&pieces->pieces.items[piece], end)->node;
    if (node == OSM_MISSING)
        return;
    if (!pieces_joint(pieces, node)) {
        table_set(&pieces->joint_index, (uint64_t)node, pieces->joints.count);
        array_push(&pieces->joints, (Joint){0});
    }
    Joint *joint = pieces_joint(pieces, node);
    array_push(&joint->ends, 2 * piece + end);
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool is_symmetric(const Profile *profile) {
    for (int i = 0; i < profile->lanes.count; i++) {
        const Lane *lane = &profile->lanes.items[i];
        const Lane *twin = &profile->lanes.items[profile->lanes.count - 1 - i];
        if (lane->width != twin->width || lane->users != twin->users || lane->arrows != twin->arrows ||
            lane->raised != twin->raised || lane_runs(lane, true) != lane_runs(twin, false))
            return false;
    }
    return true;
}

double piece_length(const Piece *piece) {
    double length = 0;
    for (int i = 1; i < piece->beads.count; i++)
        length += vec2_distance(piece->beads.items[i - 1].position, piece->beads.items[i].position);
    return length;
}

static Vec2 outward(const Piece *piece, int end) {
    const Bead *bead = piece_end(piece, end);
    return vec2_subtract(bead[end == START ? 1 : -1].position, bead->position);
}

static bool can_join(const Piece *first, int first_end, const Piece *second, int second_end) {
    const RoadDef *one = &first->meaning.road;
    const RoadDef *other = &second->meaning.road;
    return first != second && one->profile == other->profile && one->level == other->level &&
           one->speed_limit == other->speed_limit && one->rank == other->rank && same_text(one->name, other->name) &&
           same_text(one->role, other->role) && (first_end != second_end || is_symmetric(one->profile)) &&
           piece_length(first) + piece_length(second) < LONGEST_PIECE &&
           fabs(vec2_turn(outward(first, first_end), outward(second, second_end))) > M_PI - SHARPEST_JOIN;
}

static void rename_end(const Pieces *pieces, int node, int from, int to) {
    Joint *joint = pieces_joint(pieces, node);
    for (int i = 0; joint && i < joint->ends.count; i++)
        if (joint->ends.items[i] == from)
            joint->ends.items[i] = to;
}

static void reverse_piece(const Pieces *pieces, int index) {
    Piece *piece = &pieces->pieces.items[index];
    Bead *beads = piece->beads.items;
    int count = piece->beads.count;
    rename_end(pieces, beads[0].node, 2 * index + START, -1);
    rename_end(pieces, beads[count - 1].node, 2 * index + END, 2 * index + START);
    rename_end(pieces, beads[0].node, -1, 2 * index + END);
    for (int i = 0; i < count; i++) {
        const Bead *stretch = &beads[i + 1 < count ? i + 1 : i];
        beads[i] = (Bead){beads[i].position, beads[i].node, stretch->way, !stretch->reversed};
    }
    for (int i = 0; i < count / 2; i++) {
        Bead first = beads[i];
        beads[i] = beads[count - 1 - i];
        beads[count - 1 - i] = first;
    }
    bool cut = piece->cut[START];
    piece->cut[START] = piece->cut[END];
    piece->cut[END] = cut;
}

static void join_at(const Pieces *pieces, Joint *joint) {
    int *ends = joint->ends.items;
    Piece *all = pieces->pieces.items;
    if (!can_join(&all[ends[0] / 2], ends[0] % 2, &all[ends[1] / 2], ends[1] % 2))
        return;
    if (ends[0] % 2 == ends[1] % 2)
        reverse_piece(pieces, ends[1] / 2);
    int kept = ends[ends[0] % 2 == END ? 0 : 1] / 2;
    int lost = ends[ends[0] % 2 == END ? 1 : 0] / 2;
    for (int i = 1; i < all[lost].beads.count; i++)
        array_push(&all[kept].beads, all[lost].beads.items[i]);
    all[kept].cut[END] = all[lost].cut[END];
    array_clear(&joint->ends);
    rename_end(pieces, array_last(&all[lost].beads).node, 2 * lost + END, 2 * kept + END);
    array_free(&all[lost].beads);
}

static int count_highways(const OsmData *data) {
    int count = 0;
    array_each(way, &data->ways)
        count += osm_tag(way->tags, "highway") != NULL;
    return count;
}

bool pieces_make(Pieces *pieces, Error *error) {
    /* To ask the rules about so many ways would take long. */
    if (isinf(pieces->def->radius) && count_highways(pieces->data) > OSM_MOST_ROADS)
        return osm_refuse(OSM_MOST_ROADS, "roads", error);
    cut_ways(pieces);
    if (pieces->pieces.count > OSM_MOST_ROADS)
        return osm_refuse(OSM_MOST_ROADS, "roads", error);
    if (pieces->metres > 1000.0 * OSM_MOST_ROAD_KM)
        return osm_refuse(OSM_MOST_ROAD_KM, "km of road", error);
    for (int i = 0; i < pieces->pieces.count; i++)
        for (int end = START; end <= END && piece_is_driven(&pieces->pieces.items[i]); end++)
            add_end(pieces, i, end);
    array_each(joint, &pieces->joints)
        if (joint->ends.count == 2)
            join_at(pieces, joint);
    return true;
}

void pieces_free(Pieces *pieces) {
    array_each(piece, &pieces->pieces)
        array_free(&piece->beads);
    array_each(joint, &pieces->joints)
        array_free(&joint->ends);
    array_free(&pieces->pieces);
    array_free(&pieces->joints);
    table_free(&pieces->joint_index);
}
