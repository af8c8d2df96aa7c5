/* What scripts can read of lanes and turns. */
#include "api/handles.h"

#include "api/budget.h"
#include "api/signalling.h"
#include "map/junction.h"
#include "map/places.h"
#include "traffic/alarms.h"
#include "traffic/holders.h"

#define DEEPEST_BOX 20.0   /* m */
#define STRAIGHT_ANGLE 0.7 /* rad */
#define BACK_ANGLE 2.6     /* rad */
#define ONCOMING_ANGLE 2.5 /* rad between two approaches */

enum { WORK_PER_TURN = 20 };

const char *const ASPECTS[] = {[ASPECT_OPEN] = "open", [ASPECT_CLOSING] = "closing", [ASPECT_CLOSED] = "closed", NULL};

static Vec2 start_direction(const Track *track) {
    return track->path.segments.items[0].start.direction;
}

static const TrackState *state_of(lua_State *lua, const Track *track) {
    traffic_meet_map(traffic_of(lua));
    return track_state(traffic_of(lua), track);
}

static int lane_road(lua_State *lua) {
    return handle_push(lua, HANDLE_ROAD, check_lane(lua, 1)->owner, 0);
}

static int lane_forward(lua_State *lua) {
    return give_boolean(lua, check_lane(lua, 1)->forward);
}

static int lane_length(lua_State *lua) {
    return give_number(lua, check_lane(lua, 1)->path.length);
}

static int lane_width(lua_State *lua) {
    return give_number(lua, check_lane(lua, 1)->width);
}

static int lane_vehicle_count(lua_State *lua) {
    return give_integer(lua, holders_slot_at(traffic_of(lua), &state_of(lua, check_lane(lua, 1))->holders, 0));
}

static int push_tracks(lua_State *lua, const TrackArray *tracks) {
    lua_newtable(lua);
    array_each(track, tracks) {
        track_push(lua, *track);
        append_to_list(lua);
    }
    return 1;
}

static int lane_turns(lua_State *lua) {
    return push_tracks(lua, &check_lane(lua, 1)->next);
}

static int lane_point(lua_State *lua) {
    const Path *path = &check_lane(lua, 1)->path;
    Pose pose = path_pose(path, clamp(finite_argument(lua, 2), 0, path->length), 0);
    return GIVE_NUMBERS(lua, pose.position.x, pose.position.y, vec2_angle(pose.direction));
}

static int lane_allows(lua_State *lua) {
    return give_boolean(lua, check_lane(lua, 1)->users & user_group(lua, luaL_checkstring(lua, 2)));
}

static int lane_shares_users(lua_State *lua) {
    return give_boolean(lua, check_lane(lua, 1)->users & check_lane(lua, 2)->users);
}

/* Vehicles may be standing there by the time of a reload, so it takes effect only as the map is built. */
static int lane_keep_clear(lua_State *lua) {
    Track *lane = check_lane(lua, 1);
    if (map_of(lua)->schedule->catching_up)
        places_keep_clear(lane);
    return 0;
}

/* Likewise only as the map is built. */
static int lane_keep_box(lua_State *lua) {
    Track *lane = check_lane(lua, 1);
    double depth = finite_argument(lua, 2);
    luaL_argcheck(lua, depth >= 0 && depth <= DEEPEST_BOX, 2, "a box is from 0 to 20 m deep");
    if (map_of(lua)->schedule->catching_up)
        places_keep_box(lane, depth);
    return 0;
}

const Class LANE_CLASS = {
    "byway.Lane", "One direction of one lane, between two junctions.",
    (const Entry[]){
        {"road", lane_road, NULL, "byway.Road", ""},
        {"forward", lane_forward, NULL, "boolean", "Whether it runs from the road's `from` to its `to`."},
        {"length", lane_length, NULL, "number", ""},
        {"width", lane_width, NULL, "number", ""},
        {"turns", lane_turns, NULL, "byway.Turn[]", "At its end."},
        {"count", lane_vehicle_count, NULL, "integer", "Of the vehicles on it."},
        {"point", lane_point, "distance: number", "number; number; number", "The x, y and heading so far along it."},
        {"allows", lane_allows, "group: string", "boolean", "Whether a group of users may drive on it."},
        {"keep_clear", lane_keep_clear, "", "",
         "In `build` or `prepare`: nobody enters the lane who cannot also leave it."},
        {"keep_box", lane_keep_box, "depth: number", "",
         "In `build` or `prepare`: only narrow vehicles may wait in the last so many metres before its line."},
        {"shares_users", lane_shares_users, "other: byway.Lane", "boolean", "Whether anybody may use both."},
        {0}}};

static int turn_index(lua_State *lua) {
    return give_integer(lua, check_turn(lua, 1)->index + 1);
}

static int turn_from(lua_State *lua) {
    const Track *turn = check_turn(lua, 1);
    return handle_push(lua, HANDLE_ARM, turn->owner, turn->from_arm);
}

static int turn_to(lua_State *lua) {
    const Track *turn = check_turn(lua, 1);
    return handle_push(lua, HANDLE_ARM, turn->owner, turn->to_arm);
}

static int turn_entry_lane(lua_State *lua) {
    return track_push(lua, turn_entry(check_turn(lua, 1)));
}

static int turn_exit_lane(lua_State *lua) {
    return track_push(lua, turn_exit(check_turn(lua, 1)));
}

static int turn_length(lua_State *lua) {
    return give_number(lua, check_turn(lua, 1)->path.length);
}

static int turn_angle(lua_State *lua) {
    return give_number(lua, check_turn(lua, 1)->angle);
}

static int turn_direction(lua_State *lua) {
    double angle = check_turn(lua, 1)->angle;
    if (fabs(angle) > BACK_ANGLE)
        return give_text(lua, "back");
    return give_text(lua, fabs(angle) < STRAIGHT_ANGLE ? "straight" : angle > 0 ? "left" : "right");
}

static int turn_across(lua_State *lua) {
    double angle = check_turn(lua, 1)->angle;
    return give_boolean(lua, (map_of(lua)->left_hand ? -angle : angle) > STRAIGHT_ANGLE);
}

/* Of two that run side by side, each is on the side where it lies. */
static const char *side_of(const Track *other, const Track *own) {
    if (other->from_arm == own->from_arm)
        return "same";
    double angle = vec2_turn(start_direction(own), start_direction(other));
    if (fabs(angle) > ONCOMING_ANGLE)
        return "ahead";
    if (fabs(angle) > STRAIGHT_ANGLE / 2)
        return angle > 0 ? "right" : "left";
    Vec2 apart =
        vec2_subtract(other->path.segments.items[0].start.position, own->path.segments.items[0].start.position);
    return vec2_cross(vec2_add(start_direction(own), start_direction(other)), apart) > 0 ? "left" : "right";
}

static int turn_side(lua_State *lua) {
    const Track *own = scripts_of(lua)->asking;
    return give_text(lua, own ? side_of(check_turn(lua, 1), own) : NULL);
}

static int turn_side_from(lua_State *lua) {
    return give_text(lua, side_of(check_turn(lua, 1), check_turn(lua, 2)));
}

static int turn_aspect(lua_State *lua) {
    return give_text(lua, ASPECTS[check_turn(lua, 1)->aspect]);
}

static int turn_set(lua_State *lua) {
    Track *turn = check_turn(lua, 1);
    int aspect = choice_read(lua, "an aspect", luaL_checkstring(lua, 2), ASPECTS);
    signalling_switch(lua, turn, aspect, lua_isnoneornil(lua, 3) ? 0 : user_group(lua, luaL_checkstring(lua, 3)));
    return 0;
}

static int turn_set_gap(lua_State *lua) {
    Track *turn = check_turn(lua, 1);
    double gap = finite_argument(lua, 2);
    double sight = optional_finite(lua, 3, turn->sight);
    if (gap < 0 || sight < 0)
        raise_error(lua, "a gap and a sight must be 0 or more");
    turn->gap = gap;
    turn->sight = sight;
    return 0;
}

static int turn_meets(lua_State *lua) {
    const Track *turn = check_turn(lua, 1);
    const Track *other = check_turn(lua, 2);
    return give_boolean(lua, turns_meet(turn, other));
}

static int turn_yields_to(lua_State *lua) {
    const Track *turn = check_turn(lua, 1);
    const Track *other = check_turn(lua, 2);
    luaL_argcheck(lua, entity_equal(turn->owner, other->owner), 2, "this turn belongs to another junction");
    if (scripts_of(lua)->asking)
        raise_error(lua, "yields_to cannot be used within yields");
    return give_boolean(lua, junction_yields(map_of(lua), turn, other));
}

static int count_heading_for(const Traffic *traffic, const Track *turn, double range, bool moving) {
    return turns_count_demand(traffic, &turn->id, 1, range, moving);
}

static int turn_demand(lua_State *lua) {
    const Track *turn = check_turn(lua, 1);
    traffic_meet_map(traffic_of(lua));
    return give_integer(
        lua, count_heading_for(traffic_of(lua), turn, luaL_optnumber(lua, 2, INFINITY), lua_toboolean(lua, 3)));
}

int turns_demand(lua_State *lua) {
    enum { TURNS = 1, RANGE, MOVING };
    luaL_checktype(lua, TURNS, LUA_TTABLE);
    double range = luaL_optnumber(lua, RANGE, INFINITY);
    bool moving = lua_toboolean(lua, MOVING);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, TURNS);
    budget_charge(lua, WORK_PER_TURN * count);
    settled_map(lua);
    traffic_meet_map(traffic_of(lua));
    lua_Integer demand = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, TURNS, i);
        luaL_argexpected(lua, handle_test(lua, -1, HANDLE_TURN), TURNS, "a list of turns");
        demand += count_heading_for(traffic_of(lua), check_turn(lua, -1), range, moving);
        lua_pop(lua, 1);
    }
    return give_integer(lua, demand);
}

const Class TURN_CLASS = {
    "byway.Turn", "A way through a junction, from a lane's end to a lane's start.",
    (const Entry[]){{"index", turn_index, NULL, "integer", "In the junction's `turns`."},
                    {"from", turn_from, NULL, "byway.Arm", ""},
                    {"to", turn_to, NULL, "byway.Arm", ""},
                    {"entry", turn_entry_lane, NULL, "byway.Lane", ""},
                    {"exit", turn_exit_lane, NULL, "byway.Lane", ""},
                    {"length", turn_length, NULL, "number", ""},
                    {"angle", turn_angle, NULL, "number", "Turned in all, to the left."},
                    {"direction", turn_direction, NULL, "\"straight\"|\"left\"|\"right\"|\"back\"", ""},
                    {"across", turn_across, NULL, "boolean", "Whether it turns across the oncoming side of the road."},
                    {"side", turn_side, NULL, "\"left\"|\"right\"|\"ahead\"|\"same\"|nil",
                     "Within `yields`: where it comes from, as `mine` sees it."},
                    {"aspect", turn_aspect, NULL, "\"open\"|\"closing\"|\"closed\"", ""},
                    {"side_from", turn_side_from, "other: byway.Turn", "\"left\"|\"right\"|\"ahead\"|\"same\"",
                     "Where it comes from, as the other sees it."},
                    {"set", turn_set, "aspect: \"open\"|\"closing\"|\"closed\"; except?: string", "",
                     "Unless it is open, those who can still stop do. It stays open to the group `except`."},
                    {"set_gap", turn_set_gap, "gap: number; sight?: number", "",
                     "From `prepare` on: in place of the junction's params of those names."},
                    {"meets", turn_meets, "other: byway.Turn", "boolean", "Whether the two cross or merge."},
                    {"yields_to", turn_yields_to, "other: byway.Turn", "boolean", "What the junction's `yields` says."},
                    {"demand", turn_demand, "range?: number; moving?: boolean", "integer",
                     "How many are heading for it within that distance; with `moving`, leaving out those who are stuck "
                     "for another reason."},
                    {0}}};
