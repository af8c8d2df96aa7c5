#include "traffic/demand.h"

#define HOUR 3600.0 /* s */

Demand *demand_create(uint64_t seed) {
    Demand *demand = NEW(Demand);
    demand->random = random_stream(seed, "population");
    demand->next_kind = -1;
    return demand;
}

static void source_free(Source *source) {
    vehicle_release(&source->first);
    array_free(&source->waiting);
    free(source->def.name);
}

void demand_free(Demand *demand) {
    array_each(source, &demand->flows)
        source_free(source);
    array_each(source, &demand->orders)
        source_free(source);
    array_free(&demand->flows);
    array_free(&demand->orders);
    array_each(known, &demand->networks)
        network_free(&known->network);
    array_free(&demand->networks);
    free(demand);
}

static void end_source(Traffic *traffic, Source *source) {
    if (source->prepared_for)
        departure_cancel(traffic, &source->first);
    source->prepared_for = 0;
    source->next_time = INFINITY;
    array_clear(&source->waiting);
}

void demand_clear(Traffic *traffic) {
    Demand *demand = traffic->demand;
    array_each(flow, &demand->flows)
        end_source(traffic, flow);
    array_each(order, &demand->orders)
        end_source(traffic, order);
    demand->population.count = 0;
}

bool demand_withdraw(Traffic *traffic, uint64_t id) {
    array_each(order, &traffic->demand->orders)
        if (order->waiting.count > 0 && order->waiting.items[0].id == id) {
            end_source(traffic, order);
            return true;
        }
    return false;
}

const char *demand_flow_name(const Demand *demand, int flow) {
    if (flow >= 0)
        return demand->flows.items[flow].def.name;
    return flow == FROM_ORDER ? "single" : "random";
}

int mix_draw(const Mix *mix, Random *random) {
    double total = 0;
    for (int i = 0; i < mix->count; i++)
        total += mix->weights[i];
    double mark = random_share(random) * total;
    int index = 0;
    while (index < mix->count - 1 && mark >= mix->weights[index])
        mark -= mix->weights[index++];
    return mix->kinds[index];
}

const Network *demand_network(Traffic *traffic, int kind) {
    Demand *demand = traffic->demand;
    while (demand->networks.count <= kind)
        array_push(&demand->networks, (KindNetwork){.revision = -1});
    KindNetwork *known = &demand->networks.items[kind];
    if (known->revision != traffic->map->revision) {
        map_settle(traffic->map);
        network_survey(&known->network, traffic->map,
                       router_graph(&traffic->router, traffic->map, &traffic->kinds.items[kind].traveller));
        known->revision = traffic->map->revision;
    }
    return &known->network;
}

void demand_forget_kind(Demand *demand, int kind) {
    if (kind < demand->networks.count)
        demand->networks.items[kind].revision = -1;
}

static bool has_place_to_start(Map *map, const Route *route, const Traveller *traveller) {
    BodyId body = map_body(map, traveller->body);
    array_each(step, &route->steps)
        if (places_on(map, step_lane(map, step), traveller, body)->count > 0)
            return true;
    return false;
}

/* Each piece starts on the road where the last one ends, and in its direction. */
bool demand_find_way(Traffic *traffic, const FlowDef *def, const Traveller *traveller, uint64_t taste, Route *route) {
    bool found = departure_route(traffic, traveller, taste, def->from, def->via_count ? def->via[0] : def->to, route);
    Route piece = {0};
    for (int i = 0; i < def->via_count && found; i++) {
        Endpoint from = def->via[i];
        from.flow = route->goal.lane->forward ? FLOW_FORWARD : FLOW_BACKWARD;
        Endpoint to = i + 1 < def->via_count ? def->via[i + 1] : def->to;
        found = departure_route(traffic, traveller, taste, from, to, &piece);
        for (int step = 1; step < piece.steps.count; step++)
            array_push(&route->steps, piece.steps.items[step]);
        route->goal = piece.goal;
    }
    route_free(&piece);
    if (!found)
        array_clear(&route->steps);
    else if (def->via_count > 0)
        route_grade(traffic->map, route, traveller);
    return found;
}

static bool check_ways(Traffic *traffic, const FlowDef *def, Error *error) {
    map_settle(traffic->map);
    Route route = {0};
    bool sound = true;
    for (int i = 0; i < def->mix.count && sound; i++) {
        const Kind *kind = &traffic->kinds.items[def->mix.kinds[i]];
        if (!demand_find_way(traffic, def, &kind->traveller, 0, &route))
            sound = error_set(error, "no way that a %s can drive leads from there to there", kind->name);
        else if (!has_place_to_start(traffic->map, &route, &kind->traveller))
            sound = error_set(error, "the way is too short for a %s to start on", kind->name);
    }
    route_free(&route);
    return sound;
}

static Source make_source(const Traffic *traffic, const FlowDef *def, const char *stream, uint64_t number) {
    Source source = {
        .def = *def, .flow = FROM_ORDER, .random = random_stream(hash_integer(traffic->seed, number), stream)};
    source.def.name = def->name ? memory_copy_text(def->name) : NULL;
    source.def.start = greater(def->start, traffic_time(traffic));
    return source;
}

void demand_reseed(Traffic *traffic, uint64_t seed) {
    traffic->seed = seed;
    traffic->demand->random = random_stream(seed, "reseeded population");
    array_each(source, &traffic->demand->flows)
        source->random = random_stream(hash_integer(seed, (uint64_t)source->flow), "reseeded flow");
}

static void add_trip(Demand *demand, Source *source, double time) {
    Trip trip = {.id = ++demand->last_id, .luck = random_bits(&source->random), .flow = source->flow, .ordered = time};
    trip.kind = mix_draw(&source->def.mix, &source->random);
    array_push(&source->waiting, trip);
}

bool demand_order(Traffic *traffic, const FlowDef *def, uint64_t *id, Error *error) {
    if (!check_ways(traffic, def, error))
        return false;
    Source source = make_source(traffic, def, "order", traffic->demand->last_id);
    add_trip(traffic->demand, &source, source.def.start);
    array_push(&traffic->demand->orders, source);
    *id = traffic->demand->last_id;
    return true;
}

static double next_headway(Source *source) {
    double mean = HOUR / source->def.per_hour;
    return source->def.even ? mean : random_exponential(&source->random, mean);
}

bool demand_add_flow(Traffic *traffic, const FlowDef *def, int *flow, Error *error) {
    if (!check_ways(traffic, def, error))
        return false;
    *flow = traffic->demand->flows.count;
    Source source = make_source(traffic, def, "flow", (uint64_t)*flow);
    source.flow = *flow;
    source.next_time = def->per_hour > 0 ? source.def.start + (def->even ? 0 : next_headway(&source)) : INFINITY;
    array_push(&traffic->demand->flows, source);
    return true;
}

bool demand_change_flow(Traffic *traffic, int flow, const FlowDef *def, Error *error) {
    Source *source = &traffic->demand->flows.items[flow];
    double now = traffic_time(traffic);
    bool ends = def->stop <= now;
    if (!ends && def->per_hour > 0 && !check_ways(traffic, def, error))
        return false;
    bool is_retimed = def->per_hour != source->def.per_hour || source->def.stop <= now;
    source->def.per_hour = def->per_hour;
    source->def.mix = def->mix;
    source->def.stop = def->stop;
    if (ends)
        end_source(traffic, source);
    else if (is_retimed)
        source->next_time = def->per_hour > 0 ? greater(now, source->def.start) + next_headway(source) : INFINITY;
    return true;
}

static bool mix_has(const Mix *mix, int kind) {
    for (int i = 0; i < mix->count; i++)
        if (mix->kinds[i] == kind)
            return true;
    return false;
}

/* A world may have looked at other kinds' streets while it was built, and in a city each takes many megabytes. */
static void forget_other_networks(Traffic *traffic, const Mix *mix) {
    for (int kind = 0; kind < traffic->demand->networks.count; kind++) {
        KindNetwork *known = &traffic->demand->networks.items[kind];
        if (mix_has(mix, kind) || known->revision < 0)
            continue;
        network_free(&known->network);
        *known = (KindNetwork){.revision = -1};
        router_forget(&traffic->router, &traffic->kinds.items[kind].traveller);
    }
}

bool demand_set_population(Traffic *traffic, const Population *population, Error *error) {
    for (int i = 0; i < population->mix.count && population->count > 0; i++) {
        int kind = population->mix.kinds[i];
        if (demand_network(traffic, kind)->anywhere.lanes.count == 0)
            return error_set(error, "the map has no street that a %s can use", traffic->kinds.items[kind].name);
    }
    if (!traffic->map->in_use)
        forget_other_networks(traffic, &population->mix);
    traffic->demand->population = *population;
    traffic->demand->next_kind = -1;
    return true;
}

static bool prepare_first(Traffic *traffic, Source *source) {
    if (source->prepared_for == traffic->map->revision)
        return source->first.route.steps.count > 0;
    if (source->prepared_for)
        departure_cancel(traffic, &source->first);
    source->first = departure_prepare(traffic, source->waiting.items[0]);
    source->prepared_for = traffic->map->revision;
    Vehicle *vehicle = &source->first;
    vehicle->trip.touring = source->def.laps > 0 || source->def.via_count > 0;
    if (!demand_find_way(traffic, &source->def, &vehicle->traveller, vehicle->trip.luck, &vehicle->route))
        return false;
    for (const Endpoint *via = source->def.via; via < source->def.via + source->def.via_count; via++) {
        Stop stop = {via->place, via->share, via->stop};
        map_follow_heirs(traffic->map, &stop.road, &stop.share);
        if (stop.seconds > 0)
            array_push(&vehicle->stops, stop);
    }
    route_repeat(traffic->map, &vehicle->route, source->def.laps, &vehicle->traveller);
    return true;
}

/* One whose way has been edited away keeps waiting, and so shows in the count and the delay of those who wait. */
static void start_first(Traffic *traffic, Source *source) {
    if (source->waiting.count == 0 || source->waiting.items[0].ordered > traffic_time(traffic))
        return;
    if (!prepare_first(traffic, source) || entity_is_none(departure_try(traffic, &source->first, source->def.speed)))
        return;
    source->first = (Vehicle){0};
    source->prepared_for = 0;
    array_remove(&source->waiting, 0);
}

static double waiting_since(const Source *source) {
    return source->waiting.count ? source->waiting.items[0].ordered : INFINITY;
}

/* Flows that share an entrance take its gaps in the order in which their vehicles came. */
static bool must_queue(const Demand *demand, const Source *source) {
    array_each(other, &demand->flows)
        if (waiting_since(other) < waiting_since(source) &&
            entity_equal(other->def.from.place, source->def.from.place) &&
            other->def.from.flow == source->def.from.flow && other->def.from.share == source->def.from.share &&
            other->first.route.steps.count > 0)
            return true;
    return false;
}

void demand_serve(void *context) {
    Traffic *traffic = context;
    Demand *demand = traffic->demand;
    demand->serving = true;
    int kept = 0;
    for (int i = 0; i < demand->orders.count; i++) {
        Source *order = &demand->orders.items[i];
        start_first(traffic, order);
        if (order->waiting.count > 0)
            demand->orders.items[kept++] = *order;
        else
            source_free(order);
    }
    demand->orders.count = kept;
    array_each(flow, &demand->flows) {
        while (flow->next_time <= traffic_time(traffic) && flow->next_time < flow->def.stop) {
            add_trip(demand, flow, flow->next_time);
            flow->next_time += next_headway(flow);
        }
        if (flow->waiting.count > 0 && !must_queue(demand, flow))
            start_first(traffic, flow);
    }
    population_fill(traffic);
    demand->serving = false;
}

int demand_waiting(const Demand *demand, double now) {
    int count = 0;
    array_each(flow, &demand->flows)
        count += flow->waiting.count;
    array_each(order, &demand->orders)
        count += waiting_since(order) <= now;
    return count;
}

void demand_note_finish(Demand *demand, const Vehicle *vehicle) {
    demand->populated -= vehicle->trip.flow == FROM_POPULATION;
}
