/* Mappers put a signal or a sign either on its junction or where it stands, some way up the approach. */
#include "map/arm.h"
#include "osm/pieces.h"

#define LONGEST_APPROACH 45.0 /* m */
#define CROSSING_REACH 18.0   /* m */

#define LINKING_SPREADS                                                                                                \
    2.5 /* how many times its spread apart two nodes may be for their rule to fill the way between */

enum { MOST_JOINTS_PASSED = 4 };

/* The end of a piece at a junction, and how far that is from where the search began. */
typedef struct {
    Piece *piece;
    int end;
    Joint *joint;
    double distance;
} Arrival;

static bool runs_towards(const Piece *piece, int end) {
    array_each(lane, &piece->meaning.road.profile->lanes)
        if (lane_runs(lane, end == END))
            return true;
    return false;
}

/* Carries on through mere changes of profile. There is no joint when it finds no junction near enough. */
static Arrival walk_to_junction(const Pieces *pieces, Piece *piece, int end, double distance) {
    for (int passed = 0; passed < MOST_JOINTS_PASSED && distance < LONGEST_APPROACH && runs_towards(piece, end);
         passed++) {
        Joint *joint = pieces_joint(pieces, piece_end(piece, end)->node);
        if (!joint || joint->ends.count < 2)
            break;
        if (joint->ends.count > 2)
            return (Arrival){piece, end, joint, distance};
        int own = 2 * (int)(piece - pieces->pieces.items) + end;
        int next = joint->ends.items[joint->ends.items[0] == own];
        piece = &pieces->pieces.items[next / 2];
        end = 1 - next % 2;
        distance += piece_length(piece);
    }
    return (Arrival){.distance = INFINITY};
}

static bool node_meaning(const Pieces *pieces, int node, bool at_junction, NodeMeaning *meaning) {
    const ImportRules *rules = &pieces->def->rules;
    *meaning = (NodeMeaning){.facing = FLOW_BOTH};
    if (node == OSM_MISSING || pieces->data->nodes.items[node].tags.count == 0)
        return false;
    return rules->node(rules->context, pieces->data->nodes.items[node].tags, at_junction, meaning);
}

static void give_rule(const Pieces *pieces, Joint *joint, const NodeMeaning *meaning) {
    if (!meaning->rule)
        return;
    joint->rule = meaning->rule;
    joint->spread = meaning->spread;
    array_each(end, &joint->ends) {
        Piece *piece = &pieces->pieces.items[*end / 2];
        Joint *next = pieces_joint(pieces, piece_end(piece, 1 - *end % 2)->node);
        if (next && next->ends.count > 2 && !next->rule && piece_length(piece) < meaning->spread)
            next->rule = meaning->rule;
    }
}

/* A crossing can be painted only at a road's end, so one in the middle of a long piece is left out. */
static void place_crossing(Piece *piece, double along) {
    double rest = piece_length(piece) - along;
    if (lesser(along, rest) < CROSSING_REACH)
        piece->meaning.road.crossings[along < rest ? START : END] = true;
}

static void place_on_approach(const Pieces *pieces, Piece *piece, const Bead *bead, double along) {
    NodeMeaning meaning;
    if (!node_meaning(pieces, bead->node, false, &meaning))
        return;
    if (meaning.crossing) {
        place_crossing(piece, along);
        return;
    }
    Arrival nearest = {.distance = INFINITY};
    for (int end = START; end <= END; end++) {
        if (!(meaning.facing & ((end == END) != bead->reversed ? FLOW_FORWARD : FLOW_BACKWARD)))
            continue;
        Arrival arrival = walk_to_junction(pieces, piece, end, end == END ? piece_length(piece) - along : along);
        if (arrival.distance < nearest.distance)
            nearest = arrival;
    }
    if (!nearest.joint) {
        pieces_skip(pieces, "signals and signs", "with no junction ahead");
        return;
    }
    give_rule(pieces, nearest.joint, &meaning);
    if (meaning.sign)
        nearest.piece->meaning.road.signs[nearest.end] = meaning.sign;
}

/* A node that two pieces share is dealt with by the first. */
static bool is_on_approach(const Pieces *pieces, int piece, const Bead *bead) {
    const Joint *joint = pieces_joint(pieces, bead->node);
    return !joint || joint->ends.count == 0 || (joint->ends.count <= 2 && joint->ends.items[0] / 2 == piece);
}

static void place_along(const Pieces *pieces, int index) {
    Piece *piece = &pieces->pieces.items[index];
    double along = 0;
    array_each(bead, &piece->beads) {
        along += bead == piece->beads.items ? 0 : vec2_distance(bead[-1].position, bead->position);
        if (is_on_approach(pieces, index, bead))
            place_on_approach(pieces, piece, bead, along);
    }
}

/* Whether a joint with this rule lies within `range` beyond the end of a piece. Those on the way there are given it. */
static bool link_up(const Pieces *pieces, int end, const char *rule, double range, int depth) {
    const Piece *piece = &pieces->pieces.items[end / 2];
    Joint *joint = pieces_joint(pieces, piece_end(piece, 1 - end % 2)->node);
    range -= piece_length(piece);
    if (!joint || range < 0 || depth == MOST_JOINTS_PASSED)
        return false;
    if (joint->rule)
        return joint->spread > 0 && strcmp(joint->rule, rule) == 0;
    bool linked = false;
    array_each(next, &joint->ends)
        linked = linked || (*next != (end ^ 1) && link_up(pieces, *next, rule, range, depth + 1));
    if (linked)
        joint->rule = rule;
    return linked;
}

void pieces_place_controls(Pieces *pieces) {
    for (int i = 0; i < pieces->pieces.count; i++)
        if (piece_is_driven(&pieces->pieces.items[i]))
            place_along(pieces, i);
    array_each(joint, &pieces->joints) {
        if (joint->ends.count < 3)
            continue;
        int end = joint->ends.items[0];
        NodeMeaning meaning;
        if (node_meaning(pieces, piece_end(&pieces->pieces.items[end / 2], end % 2)->node, true, &meaning))
            give_rule(pieces, joint, &meaning);
    }
    array_each(joint, &pieces->joints)
        array_each(end, &joint->ends)
            if (joint->spread > 0)
                link_up(pieces, *end, joint->rule, LINKING_SPREADS * joint->spread, 0);
    array_each(joint, &pieces->joints)
        array_each(end, &joint->ends)
            if (!joint->rule && joint->ends.count > 2)
                joint->rule = pieces->pieces.items[*end / 2].meaning.rule;
}
