/* Profiles, and the lanes, lines and surfaces that they are made of. A road keeps the profile that it was built with.
 */
#include "api/reload.h"

#include "draw/mesh.h"

enum { MOST_LANES = 40 };

typedef struct {
    Colour colour;
    const char *material;
    int layer;
} SurfaceDef;

typedef struct {
    double width;
    const char *surface, *design, *walk;
    bool raised;
} LaneKindDef;

typedef struct {
    const char *use, *direction, *surface;
    double width;
} LaneDef;

typedef struct {
    double speed, corner_radius;
    int rank;
    const char *surface, *kerb, *markings;
    bool fixed, closed;
} ProfileDef;

const Record SURFACE_RECORD = {
    "byway.Surface", "",
    (const Field[]){{"colour", AS_COLOUR, offsetof(SurfaceDef, colour), .about = "As `#rrggbb` or `#rrggbbaa`."},
                    {"material?", AS_TEXT, offsetof(SurfaceDef, material), "Its grain.",
                     .type = "\"flat\"|\"asphalt\"|\"paving\"|\"grass\"|\"water\"|\"railway\""},
                    {"layer?", AS_INTEGER, offsetof(SurfaceDef, layer), "Higher layers cover lower ones.", 0,
                     SURFACE_LAYERS - 1, NULL},
                    {0}}};

const Record LINE_RECORD = {
    "byway.Line", "",
    (const Field[]){{"colour", AS_COLOUR, offsetof(LineStyle, colour), .about = "As `#rrggbb` or `#rrggbbaa`."},
                    {"width", AS_NUMBER, offsetof(LineStyle, width), "Of the paint.", 0.01, 5, NULL},
                    {"dash?", AS_NUMBER, offsetof(LineStyle, dash), "The length of each dash.", 0.1, 100, NULL},
                    {"gap?", AS_NUMBER, offsetof(LineStyle, gap), "Between dashes; solid without.", 0.1, 100, NULL},
                    {0}}};

const Record LANE_KIND_RECORD = {
    "byway.LaneKind", "",
    (const Field[]){
        {"width", AS_NUMBER, offsetof(LaneKindDef, width), "Unless a profile says otherwise.", 0.1, 200, NULL},
        {"surface", AS_TEXT, offsetof(LaneKindDef, surface), .about = "A surface's id."},
        {"raised?", AS_BOOLEAN, offsetof(LaneKindDef, raised), .about = "Beyond the kerb, like a pavement."},
        {"walk?", AS_TEXT, offsetof(LaneKindDef, walk),
         "People walk on it, by choice or at need; or beside a road that has only such lanes. By default, neither.",
         .type = "\"paved\"|\"rough\"|\"beside\""},
        {"users?", AS_TABLE, 0, "The groups that may drive on it.", .type = "string[]"},
        {"compulsory?", AS_TABLE, 0, "The groups that keep off other lanes running its way.", .type = "string[]"},
        {"design?", AS_TEXT, offsetof(LaneKindDef, design),
         .about = "The everyday kind of vehicle here, which sets stop lines and radii."},
        {0}}};

const Record LANE_RECORD = {
    "byway.ProfileLane", "",
    (const Field[]){{"use", AS_TEXT, offsetof(LaneDef, use), .about = "A lane's id."},
                    {"direction?", AS_TEXT, offsetof(LaneDef, direction),
                     "Along the road; without one, nobody drives on it.", .type = "\"forward\"|\"backward\"|\"both\""},
                    {"width?", AS_NUMBER, offsetof(LaneDef, width), "In place of its use's.", 0.1, 200, NULL},
                    {"surface?", AS_TEXT, offsetof(LaneDef, surface), .about = "In place of its use's."},
                    {"users?", AS_TABLE, 0, "In place of its use's.", .type = "string[]"},
                    {"turns?", AS_TABLE, 0, "Its arrows: any of `left`, `through` and `right`.", .type = "string[]"},
                    {0}}};

const Record MARKINGS_RECORD = {
    "byway.Markings", "",
    (const Field[]){{"between", AS_FUNCTION, 0, "The id of the line between two neighbours, if any.",
                     .type = "fun(left: byway.ProfileLane, right: byway.ProfileLane, profile: byway.Profile): string?"},
                    {0}}};

const Record PROFILE_RECORD = {
    "byway.Profile", "Written for driving on the right, and mirrored on a map that drives on the left.",
    (const Field[]){
        {"lanes", AS_TABLE, 0, "From left to right, looking along the road.", .type = "byway.ProfileLane[]"},
        {"speed?", AS_NUMBER, offsetof(ProfileDef, speed), "The limit; 50 km/h by default.", 0.25, 100, NULL},
        {"rank?", AS_INTEGER, offsetof(ProfileDef, rank), "Its importance, for junction rules.", 0, 1000, NULL},
        {"corner_radius?", AS_NUMBER, offsetof(ProfileDef, corner_radius), "Of the kerb at junctions.", 0, 25, NULL},
        {"surface?", AS_TEXT, offsetof(ProfileDef, surface),
         .about = "Of the carriageway; by default the lowest of its driven lanes'."},
        {"kerb?", AS_TEXT, offsetof(ProfileDef, kerb), .about = "The surface of the carriageway's edge."},
        {"markings?", AS_TEXT, offsetof(ProfileDef, markings), .about = "A markings' id."},
        {"fixed?", AS_BOOLEAN, offsetof(ProfileDef, fixed), .about = "Never mirrored."},
        {"closed?", AS_BOOLEAN, offsetof(ProfileDef, closed), .about = "Drawn, but not driven on."},
        {0}}};

/* Takes its definition off the stack. */
static Surface surface_take(lua_State *lua, const char *id) {
    static const char *const materials[] = {[MATERIAL_FLAT] = "flat",
                                            [MATERIAL_ASPHALT] = "asphalt",
                                            [MATERIAL_PAVING] = "paving",
                                            [MATERIAL_GRASS] = "grass",
                                            [MATERIAL_WATER] = "water",
                                            [MATERIAL_RAILWAY] = "railway",
                                            NULL};
    SurfaceDef def = {.material = "flat"};
    record_read(lua, -1, &SURFACE_RECORD, &def);
    lua_pop(lua, 1);
    return (Surface){def.colour, choice_read(lua, "'material'", def.material, materials), def.layer, style_number(id)};
}

Surface surface_read(lua_State *lua, const char *id) {
    definition_push(lua, "surface", id);
    return surface_take(lua, id);
}

LineStyle line_read(lua_State *lua, const char *id) {
    LineStyle line = {.source = style_number(id)};
    definition_push(lua, "line", id);
    record_read(lua, -1, &LINE_RECORD, &line);
    lua_pop(lua, 1);
    return line;
}

static unsigned arrows_read(lua_State *lua, int lane) {
    static const char *const names[] = {"left", "through", "right", NULL};
    unsigned arrows = 0;
    int count = lua_getfield(lua, lane, "turns") == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        arrows |= 1U << choice_read(lua, "each of 'turns'", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "?", names);
        lua_pop(lua, 1);
    }
    return arrows;
}

static Footing footing_read(lua_State *lua, const char *walk) {
    static const char *const names[] = {"beside", "rough", "paved", NULL};
    return walk ? FOOTING_BESIDE + choice_read(lua, "'walk'", walk, names) : FOOTING_NONE;
}

/* From the table on top, which it pops. */
static Lane lane_read(lua_State *lua, Users *compulsory) {
    static const char *const flows[] = {"forward", "backward", "both", NULL};
    int table = lua_gettop(lua);
    LaneDef def = {0};
    LaneKindDef kind = {0};
    record_read(lua, table, &LANE_RECORD, &def);
    definition_push(lua, "lane", def.use);
    record_read(lua, -1, &LANE_KIND_RECORD, &kind);
    Lane lane = {.width = def.width > 0 ? def.width : kind.width,
                 .flow =
                     def.direction ? FLOW_FORWARD + choice_read(lua, "'direction'", def.direction, flows) : FLOW_NONE,
                 .raised = kind.raised,
                 .surface = surface_read(lua, def.surface ? def.surface : kind.surface)};
    lane.footing = footing_read(lua, kind.walk);
    lane.arrows = arrows_read(lua, table);
    if (lua_getfield(lua, table, "users") == LUA_TNIL)
        lua_getfield(lua, table + 1, "users");
    lane.users = users_read(lua, -1);
    lua_getfield(lua, table + 1, "compulsory");
    *compulsory = users_read(lua, -1) & lane.users;
    if (lane.users)
        lane.design = kind_body(lua, kind.design ? kind.design : default_id(lua, "vehicle"));
    lua_settop(lua, table - 1);
    return lane;
}

static void draw_lines(lua_State *lua, int profile, const char *markings, Lane *lanes, int count) {
    definition_push(lua, "markings", markings ? markings : default_id(lua, "markings"));
    lua_getfield(lua, profile, "lanes");
    for (int i = 1; i < count; i++) {
        lua_getfield(lua, -2, "between");
        lua_rawgeti(lua, -2, i);
        lua_rawgeti(lua, -3, i + 1);
        lua_pushvalue(lua, profile);
        lua_call(lua, 3, 1);
        if (lua_isstring(lua, -1))
            lanes[i - 1].line = line_read(lua, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
}

static void settle_users(lua_State *lua, Lane *lanes, const Users *compulsory, int count, bool closed) {
    int running[2] = {0, 0};
    for (int i = 0; i < count; i++) {
        for (int other = 0; other < count; other++)
            if (lanes[i].flow != FLOW_NONE && (lanes[other].flow & lanes[i].flow) == lanes[i].flow)
                lanes[i].users &= ~compulsory[other] | compulsory[i];
        if (closed)
            lanes[i].users = 0;
        running[0] += lanes[i].users && lanes[i].flow & FLOW_FORWARD;
        running[1] += lanes[i].users && lanes[i].flow & FLOW_BACKWARD;
    }
    if (running[0] > MOST_LANES_ONE_WAY || running[1] > MOST_LANES_ONE_WAY)
        raise_error(lua, "no more than %d lanes can run one way", MOST_LANES_ONE_WAY);
}

static int lanes_read(lua_State *lua, int profile, const ProfileDef *def, Lane *lanes) {
    Users compulsory[MOST_LANES] = {0};
    lua_getfield(lua, profile, "lanes");
    int count = (int)lua_rawlen(lua, -1);
    if (count < 1 || count > MOST_LANES)
        raise_error(lua, "a profile must have from 1 to %d lanes", MOST_LANES);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        lanes[i] = lane_read(lua, &compulsory[i]);
    }
    lua_pop(lua, 1);
    settle_users(lua, lanes, compulsory, count, def->closed);
    draw_lines(lua, profile, def->markings, lanes, count);
    return count;
}

/* The lowest of those that are driven on, for the others are painted over it. */
static Surface usual_surface(const Lane *lanes, int count) {
    const Lane *chosen = lanes;
    while (chosen < lanes + count - 1 && chosen->raised)
        chosen++;
    for (const Lane *lane = chosen; lane < lanes + count; lane++)
        if (lane->users && !lane->raised && (!chosen->users || lane->surface.layer < chosen->surface.layer))
            chosen = lane;
    return chosen->surface;
}

static Profile *compile(lua_State *lua, int index, const ProfileDef *def) {
    Lane lanes[MOST_LANES];
    memset(lanes, 0, sizeof lanes);
    int count = lanes_read(lua, index, def, lanes);
    Surface none = {.layer = 0};
    Profile model = {.surface = def->surface ? surface_read(lua, def->surface) : usual_surface(lanes, count),
                     .kerb = def->kerb ? surface_read(lua, def->kerb) : none,
                     .corner_radius = def->corner_radius};
    Profile *profile = NEW(Profile);
    *profile = model;
    for (int i = 0; i < count; i++)
        array_push(&profile->lanes, lanes[i]);
    if (map_of(lua)->left_hand && !def->fixed)
        profile_mirror(profile);
    return profile;
}

Profile *profile_compile(lua_State *lua, int index) {
    ProfileDef def = {0};
    record_read(lua, index, &PROFILE_RECORD, &def);
    return compile(lua, index, &def);
}

void profile_read(lua_State *lua, int index, RoadDef *road) {
    if (lua_type(lua, index) == LUA_TSTRING)
        definition_push(lua, "profile", lua_tostring(lua, index));
    else
        lua_pushvalue(lua, index);
    int table = lua_gettop(lua);
    ProfileDef def = {.speed = 50 / 3.6, .corner_radius = 5};
    record_read(lua, table, &PROFILE_RECORD, &def);
    push_shelf(lua, SHELF_PROFILES);
    lua_pushvalue(lua, table);
    road->profile = lua_rawget(lua, -2) == LUA_TNIL ? map_keep_profile(map_of(lua), compile(lua, table, &def))
                                                    : lua_touserdata(lua, -1);
    road->speed_limit = def.speed;
    road->rank = def.rank;
    lua_pushvalue(lua, table);
    lua_pushlightuserdata(lua, (void *)road->profile);
    lua_rawset(lua, table + 1);
    lua_settop(lua, table - 1);
}

int define_surface(lua_State *lua) {
    definition_read(lua, "surface", &SURFACE_RECORD, NULL);
    lua_pushvalue(lua, -1);
    surface_take(lua, lua_tostring(lua, 1));
    definition_keep(lua, "surface");
    return 0;
}

int define_line(lua_State *lua) {
    definition_store(lua, "line", &LINE_RECORD, NULL);
    return 0;
}

int define_lane(lua_State *lua) {
    LaneKindDef def = {0};
    definition_read(lua, "lane", &LANE_KIND_RECORD, &def);
    footing_read(lua, def.walk);
    surface_read(lua, def.surface);
    definition_keep(lua, "lane");
    return 0;
}

int define_markings(lua_State *lua) {
    definition_store(lua, "markings", &MARKINGS_RECORD, NULL);
    return 0;
}

int define_profile(lua_State *lua) {
    ProfileDef def = {0};
    Lane lanes[MOST_LANES];
    definition_read(lua, "profile", &PROFILE_RECORD, &def);
    lanes_read(lua, lua_gettop(lua), &def, lanes);
    definition_keep(lua, "profile");
    return 0;
}
