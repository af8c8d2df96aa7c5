#include "api/choices.h"

#include "api/asking.h"
#include "api/polls.h"

const Record LANE_CHOICE_RECORD = {
    "byway.LaneChoice", "Asked about once a second. A narrow vehicle, of up to 1 m, uses `place` if there is one.",
    (const Field[]){{"change?", AS_FUNCTION, 0, "The change that scores most above 0 is made.",
                     .type = "fun(me: byway.Me, offer: byway.Offer): number"},
                    {"place?", AS_FUNCTION, 0, "It moves to the file that scores most, of those that are safe.",
                     .type = "fun(me: byway.Me, file: byway.File): number"},
                    {"params?", AS_TABLE, 0, "Added to `me`.", .type = "table<string, any>"},
                    {0}}};

const Record OFFER_RECORD = {
    "byway.Offer", "What a lane change would do. A gain is acceleration after, less acceleration before.",
    (const Field[]){
        {"own_gain", AS_NUMBER, .about = "For this driver."},
        {"new_follower_gain", AS_NUMBER, .about = "For the one that would be behind."},
        {"old_follower_gain", AS_NUMBER, .about = "For the one that is behind."},
        {"own_acceleration", AS_NUMBER, .about = "After the change."},
        {"new_follower_acceleration", AS_NUMBER, .about = "After the change."},
        {"towards_kerb", AS_BOOLEAN, .about = "And not towards the middle of the road."},
        {"reserved", AS_INTEGER, .about = "1 into a lane kept for fewer users, -1 out of one, otherwise 0."},
        {"route_gain", AS_INTEGER,
         .about = "Later changes that it spares; 3 when the route needs it, -3 when it leads astray."},
        {"distance_left", AS_NUMBER, .about = "In which a change can still begin."},
        {0}}};

const Record FILE_OFFER_RECORD = {
    "byway.File", "A place across the road that a narrow vehicle might take, or the one that it has.",
    (const Field[]){{"acceleration", AS_NUMBER, .about = "That it could have there."},
                    {"room", AS_NUMBER, .about = "To whatever is ahead there, or to its line."},
                    {"follower_acceleration", AS_NUMBER, .about = "Of the one that it would move in ahead of."},
                    {"shift", AS_NUMBER, .about = "How far sideways it would have to move; 0 for where it is."},
                    {"from_kerb", AS_NUMBER,
                     .about = "From its side to the edge of the lanes that it may use; below 0 in the gutter."},
                    {"from_middle", AS_NUMBER, .about = "Likewise, to their other edge."},
                    {"between_lanes", AS_BOOLEAN,
                     .about = "It is on the line between two, which it must leave before its own line."},
                    {"astray", AS_NUMBER, .about = "How far sideways the nearest lane that leads its way is."},
                    {"turn", AS_INTEGER, .about = "Its next: 1 towards the kerb, -1 away from it, otherwise 0."},
                    {"distance_left", AS_NUMBER, .about = "To its line."},
                    {0}}};

const Record PASSING_RECORD = {
    "byway.Passing", "Asked twice a second, for each pass that the road has room for.",
    (const Field[]){{"decide", AS_FUNCTION, 0,
                     "Whether to go. At an obstacle, yes also makes oncoming traffic hold back until it can.",
                     .type = "fun(me: byway.Me, offer: byway.PassOffer): boolean"},
                    {"params?", AS_TABLE, 0, "Added to `me`.", .type = "table<string, any>"},
                    {0}}};

const Record PASS_OFFER_RECORD = {
    "byway.PassOffer", "Pulling out round obstacles or slower vehicles, and in again.",
    (const Field[]){
        {"obstacle", AS_BOOLEAN, .about = "And not a vehicle on its way, or at a stop."},
        {"begun", AS_BOOLEAN, .about = "It is out but still behind, and no gives up."},
        {"lead_speed", AS_NUMBER, .about = "Of what it passes."},
        {"speed", AS_NUMBER, .about = "Its own, by the end."},
        {"seconds", AS_NUMBER, .about = "Until it is back in."},
        {"distance", AS_NUMBER, .about = "Likewise."},
        {"against_traffic", AS_BOOLEAN, .about = "It needs some of an oncoming lane."},
        {"solid_line", AS_BOOLEAN, .about = "It would cross one."},
        {"sight", AS_NUMBER, .about = "How much road it can see."},
        {"radius", AS_NUMBER, .about = "Of the tightest bend on the way."},
        {"oncoming_time", AS_NUMBER, .about = "Until the first oncoming vehicle would have to wait for it."},
        {"speed_limit", AS_NUMBER, .about = "Of the road, for oncoming traffic that it cannot see."},
        {"waited", AS_NUMBER, .about = "Seconds, at an obstacle."},
        {"in_group", AS_INTEGER, .about = "How many have just gone round it, one behind another."},
        {0}}};

int define_lane_choice(lua_State *lua) {
    definition_read(lua, "lane_choice", &LANE_CHOICE_RECORD, NULL);
    if (lua_getfield(lua, -1, "change") == LUA_TNIL && lua_getfield(lua, -2, "place") == LUA_TNIL)
        raise_error(lua, "a lane choice needs a 'change' or a 'place'");
    if (definition_keep(lua, "lane_choice"))
        drivers_refresh(lua);
    return 0;
}

int define_passing(lua_State *lua) {
    if (definition_store(lua, "passing", &PASSING_RECORD, NULL))
        drivers_refresh(lua);
    return 0;
}

/* With no script to ask, a driver changes lane only when its route gains by it. */
void choice_judge_changes(void *context, ChangeOffers *offers) {
    enum { FIELDS = 9 };
    double columns[FIELDS][MOST_OFFERS];
    Poll poll = {QUESTION_CHANGE, offers->vehicles, offers->count, .column_count = FIELDS, .answers = offers->scores};
    for (int i = 0; i < offers->count; i++) {
        const ChangeOffer *offer = &offers->offers[i];
        const double fields[FIELDS] = {offer->own_gain,
                                       offer->new_follower_gain,
                                       offer->old_follower_gain,
                                       offer->own_acceleration,
                                       offer->new_follower_acceleration,
                                       offer->towards_kerb,
                                       offer->lane_is_reserved - offer->leaves_reserved,
                                       offer->route_gain,
                                       offer->distance_left};
        for (int field = 0; field < FIELDS; field++)
            columns[field][i] = fields[field];
    }
    for (int field = 0; field < FIELDS; field++)
        poll.columns[field] = columns[field];
    poll_take(context, &poll);
    for (int i = 0; i < offers->count; i++)
        if (isnan(offers->scores[i]) && !asking_can(context, offers->vehicles[i], QUESTION_CHANGE))
            offers->scores[i] = offers->offers[i].route_gain;
}

/* With no script to ask, it stays where it is unless its route needs another lane. */
double choice_rate_file(void *context, const Vehicle *vehicle, const FileOffer *offer) {
    if (!asking_can(context, vehicle, QUESTION_PLACE))
        return -offer->astray - offer->shift / 2 - offer->is_between_lanes;
    const double fields[] = {offer->acceleration, offer->room,         offer->follower_acceleration, offer->shift,
                             offer->from_kerb,    offer->from_middle,  offer->is_between_lanes,      offer->astray,
                             offer->turn,         offer->distance_left};
    double rating = asking_ask(context, vehicle, QUESTION_PLACE, fields, COUNT_OF(fields));
    return isnan(rating) ? 0 : rating;
}

/* With no script to ask, it goes round obstacles and overtakes nobody. */
bool choice_judge_pass(void *context, const Vehicle *vehicle, const PassOffer *offer) {
    if (!asking_can(context, vehicle, QUESTION_PASS))
        return offer->is_obstacle;
    const double fields[] = {
        offer->is_obstacle, offer->has_begun, offer->lead_speed,         offer->speed,
        offer->seconds,     offer->distance,  offer->is_against_traffic, offer->crosses_solid_line,
        offer->sight,       offer->radius,    offer->oncoming_seconds,   offer->oncoming_speed_limit,
        offer->waited,      offer->in_group};
    return asking_ask(context, vehicle, QUESTION_PASS, fields, COUNT_OF(fields)) > 0;
}
