/* Turn restrictions, by way of a node or of ways, become bans on sequences of roads. */
#include "map/bans.h"
#include "osm/pieces.h"

typedef struct {
    const Pieces *pieces;
    const OsmRelation *relation;
    Users users;
    bool only;
    int bans;
    Entity roads[LONGEST_BAN];
} Restriction;

static bool has_member(const OsmRelation *relation, const char *role, OsmType type, int index) {
    for (const OsmMember *member = relation->members; member < relation->members + relation->member_count; member++)
        if (member->type == type && (index == OSM_MISSING || member->index == index) && strcmp(member->role, role) == 0)
            return true;
    return false;
}

static bool has_missing_member(const OsmRelation *relation) {
    for (int i = 0; i < relation->member_count; i++)
        if (relation->members[i].index == OSM_MISSING)
            return true;
    bool has_via =
        has_member(relation, "via", OSM_NODE, OSM_MISSING) || has_member(relation, "via", OSM_WAY, OSM_MISSING);
    return !has_via || !has_member(relation, "from", OSM_WAY, OSM_MISSING) ||
           !has_member(relation, "to", OSM_WAY, OSM_MISSING);
}

static const Piece *piece_at(const Restriction *restriction, int end) {
    return &restriction->pieces->pieces.items[end / 2];
}

static bool end_has_role(const Restriction *restriction, int end, const char *role) {
    const Piece *piece = piece_at(restriction, end);
    int way = piece->beads.items[end % 2 == START ? 1 : piece->beads.count - 1].way;
    return !entity_is_none(piece->road) && has_member(restriction->relation, role, OSM_WAY, way);
}

static bool any_end_has_role(const Restriction *restriction, const Joint *joint, int except, const char *role) {
    array_each(end, &joint->ends)
        if (*end != except && end_has_role(restriction, *end, role))
            return true;
    return false;
}

static void ban_exits(Restriction *restriction, const Joint *joint, int arrived_by, int count) {
    array_each(end, &joint->ends) {
        Entity road = piece_at(restriction, *end)->road;
        if (*end == arrived_by || entity_is_none(road) || end_has_role(restriction, *end, "to") == restriction->only)
            continue;
        restriction->roads[count] = road;
        map_add_ban(restriction->pieces->map, restriction->roads, count + 1, restriction->users);
    }
    restriction->bans++;
}

/* `count` roads lead to the joint, the last by `arrived_by`. */
static void follow_via(Restriction *restriction, const Joint *joint, int arrived_by, int count) {
    if (count > 1 && any_end_has_role(restriction, joint, arrived_by, "to")) {
        ban_exits(restriction, joint, arrived_by, count);
        return;
    }
    array_each(end, &joint->ends) {
        if (*end == arrived_by || count + 2 > LONGEST_BAN || !end_has_role(restriction, *end, "via"))
            continue;
        const Piece *piece = piece_at(restriction, *end);
        const Joint *next = pieces_joint(restriction->pieces, piece_end(piece, 1 - *end % 2)->node);
        restriction->roads[count] = piece->road;
        if (next)
            follow_via(restriction, next, *end ^ 1, count + 1);
        return;
    }
}

static void start_at(Restriction *restriction, int node, bool via_node) {
    const Joint *joint = pieces_joint(restriction->pieces, node);
    for (int i = 0; joint && i < joint->ends.count; i++) {
        int end = joint->ends.items[i];
        if (!end_has_role(restriction, end, "from"))
            continue;
        restriction->roads[0] = piece_at(restriction, end)->road;
        if (!via_node)
            follow_via(restriction, joint, end, 1);
        else if (any_end_has_role(restriction, joint, -1, "to"))
            ban_exits(restriction, joint, end, 1);
    }
}

static void add_bans(Restriction *restriction) {
    const OsmRelation *relation = restriction->relation;
    for (const OsmMember *member = relation->members; member < relation->members + relation->member_count; member++) {
        if (strcmp(member->role, "via") != 0)
            continue;
        if (member->type == OSM_NODE)
            start_at(restriction, member->index, true);
        if (member->type != OSM_WAY)
            continue;
        const OsmWay *way = &restriction->pieces->data->ways.items[member->index];
        for (int i = 0; i < way->node_count; i++)
            start_at(restriction, way->nodes[i], false);
    }
}

static const char *apply(const Pieces *pieces, const OsmRelation *relation) {
    const ImportRules *rules = &pieces->def->rules;
    const char *kind = NULL;
    Restriction restriction = {.pieces = pieces, .relation = relation};
    restriction.users = rules->restriction(rules->context, relation->tags, &kind);
    if (!kind)
        return "of an unknown kind";
    if (has_missing_member(relation))
        return "with a missing member";
    restriction.only = strncmp(kind, "only_", strlen("only_")) == 0;
    add_bans(&restriction);
    return restriction.bans > 0 || isfinite(pieces->def->radius) ? NULL : "not between streets that meet";
}

void pieces_add_bans(const Pieces *pieces) {
    array_each(relation, &pieces->data->relations) {
        const char *type = osm_tag(relation->tags, "type");
        if (!type || strncmp(type, "restriction", strlen("restriction")) != 0)
            continue;
        const char *fault = apply(pieces, relation);
        if (fault)
            pieces_skip(pieces, "turn restrictions", fault);
    }
}
