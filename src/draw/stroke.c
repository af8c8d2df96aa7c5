/* A stroke is a ladder: each rung is a pair of vertices across the line, and a quad joins it to the one before. */
#include "draw/stroke.h"

static const double USUAL_MITRE_LIMIT = 4;
/* Points closer than this have no direction between them worth trusting. */
static const double SHORTEST_SEGMENT = 1e-7;
/* A pattern that repeats more often than this along one line is too fine to see, and is drawn solid. */
static const double MOST_DASHES = 1e5;

enum { LEFT, RIGHT };

typedef struct {
    int ends[2];
} Rung;

typedef struct {
    Mesh *mesh;
    const Stroke *stroke;
    double half_width;
    Vec2 point;      /* Where the pen is on the centre line. */
    double distance; /* How far it has come. */
    Rung rung;       /* The last one laid. */
} Pen;

typedef struct {
    Vec2 direction;
    double room; /* How much of its length a join may take. */
} Segment;

/* `offset` is from the pen's point, and `direction` is the way that the line runs there. */
static int add_vertex(const Pen *pen, Vec2 offset, Vec2 direction) {
    Vec2 texture = {pen->distance + vec2_dot(offset, direction), vec2_cross(direction, offset)};
    return mesh_vertex(pen->mesh, vec2_add(pen->point, offset), texture, pen->stroke->ink);
}

/* Both ends lie on the edges of the stroke, however slanted the rung. */
static Rung add_rung(const Pen *pen, Vec2 left, Vec2 right) {
    Vec2 left_texture = {pen->distance, pen->half_width};
    Vec2 right_texture = {pen->distance, -pen->half_width};
    Rung rung;
    rung.ends[LEFT] = mesh_vertex(pen->mesh, vec2_add(pen->point, left), left_texture, pen->stroke->ink);
    rung.ends[RIGHT] = mesh_vertex(pen->mesh, vec2_add(pen->point, right), right_texture, pen->stroke->ink);
    return rung;
}

static Rung add_straight_rung(const Pen *pen, Vec2 left) {
    return add_rung(pen, left, vec2_scale(left, -1));
}

static void climb_to(Pen *pen, Rung rung) {
    mesh_quad(pen->mesh, pen->rung.ends[LEFT], pen->rung.ends[RIGHT], rung.ends[RIGHT], rung.ends[LEFT]);
    pen->rung = rung;
}

static Vec2 left_edge(const Pen *pen, Vec2 direction) {
    return vec2_scale(vec2_left(direction), pen->half_width);
}

/* Fans out from `hub`, starting at the vertex `rim`, which lies at `offset`. Stops one piece short of the whole
 * sweep and returns the last vertex, for the caller to join to one that it already has. */
static int fan_round(const Pen *pen, int hub, int rim, Vec2 offset, double sweep, Vec2 direction) {
    int pieces = mesh_arc_pieces(pen->mesh, pen->half_width, sweep);
    Vec2 rotation = vec2_from_angle(sweep / pieces);
    for (int piece = 1; piece < pieces; piece++) {
        offset = vec2_rotate(offset, rotation);
        int next = add_vertex(pen, offset, direction);
        mesh_triangle(pen->mesh, hub, rim, next);
        rim = next;
    }
    return rim;
}

/* `outwards` is -1 at the start of the line and 1 at its end. */
static void add_cap(const Pen *pen, Vec2 direction, double outwards) {
    Vec2 left = left_edge(pen, direction);
    const int *ends = pen->rung.ends;
    if (pen->stroke->cap == CAP_ROUND) {
        fan_round(pen, ends[RIGHT], ends[LEFT], left, -outwards * M_PI, direction);
    } else if (pen->stroke->cap == CAP_SQUARE) {
        Vec2 beyond = vec2_scale(direction, outwards * pen->half_width);
        int far_left = add_vertex(pen, vec2_add(beyond, left), direction);
        int far_right = add_vertex(pen, vec2_subtract(beyond, left), direction);
        mesh_quad(pen->mesh, ends[LEFT], ends[RIGHT], far_right, far_left);
    }
}

/* The rung at which a segment meets a join. Its inner end moves along the segment by `slide`. */
static Rung add_join_rung(const Pen *pen, Vec2 direction, int inner, double slide) {
    Vec2 left = left_edge(pen, direction);
    Vec2 ends[2] = {left, vec2_scale(left, -1)};
    ends[inner] = vec2_advance(ends[inner], direction, slide);
    return add_rung(pen, ends[LEFT], ends[RIGHT]);
}

static void add_join(Pen *pen, Segment before, Segment after) {
    const Stroke *stroke = pen->stroke;
    double turn = vec2_turn(before.direction, after.direction);
    double overshoot = pen->half_width * tan(turn / 2);
    Vec2 left = left_edge(pen, before.direction);
    Vec2 left_mitre = vec2_advance(left, before.direction, -overshoot);
    double mitre_length = vec2_length(left_mitre);
    double limit = stroke->mitre_limit > 0 ? stroke->mitre_limit : USUAL_MITRE_LIMIT;
    bool pointed = stroke->join == JOIN_MITRE ? mitre_length <= limit * pen->half_width
                                              : mitre_length <= pen->half_width + mesh_tolerance(pen->mesh) / 2;
    bool inner_edges_meet = fabs(overshoot) <= lesser(before.room, after.room);
    if (pointed && inner_edges_meet) {
        climb_to(pen, add_straight_rung(pen, left_mitre));
        return;
    }

    int inner = turn > 0 ? LEFT : RIGHT;
    int outer = turn > 0 ? RIGHT : LEFT;
    double outwards = turn > 0 ? -1 : 1;
    double slide = inner_edges_meet ? fabs(overshoot) : 0;
    climb_to(pen, add_join_rung(pen, before.direction, inner, -slide));
    int hub = pen->rung.ends[inner];
    int rim = pen->rung.ends[outer];
    if (pointed) {
        int tip = add_vertex(pen, vec2_scale(left_mitre, outwards), before.direction);
        mesh_triangle(pen->mesh, hub, rim, tip);
        rim = tip;
    } else if (stroke->join == JOIN_ROUND) {
        rim = fan_round(pen, hub, rim, vec2_scale(left, outwards), turn, before.direction);
    }
    pen->rung = add_join_rung(pen, after.direction, inner, slide);
    mesh_quad(pen->mesh, hub, rim, pen->rung.ends[outer], pen->rung.ends[inner]);
}

static Segment segment_of(const Vec2Array *line, int index) {
    if (line->count == 1)
        return (Segment){.direction = {1, 0}};
    Vec2 along = vec2_subtract(line->items[index + 1], line->items[index]);
    bool has_one_join = index == 0 || index == line->count - 2;
    return (Segment){vec2_unit(along), vec2_length(along) / (has_one_join ? 1 : 2)};
}

/* A line of one point is only its caps. */
static void draw_solid(Mesh *mesh, const Vec2Array *line, double start_distance, const Stroke *stroke) {
    if (line->count == 0 || (line->count == 1 && stroke->cap == CAP_BUTT))
        return;
    Pen pen = {mesh, stroke, .half_width = stroke->width / 2, .point = line->items[0], .distance = start_distance};
    Segment segment = segment_of(line, 0);
    pen.rung = add_straight_rung(&pen, left_edge(&pen, segment.direction));
    add_cap(&pen, segment.direction, -1);
    for (int i = 1; i < line->count; i++) {
        pen.distance += vec2_distance(pen.point, line->items[i]);
        pen.point = line->items[i];
        if (i == line->count - 1) {
            climb_to(&pen, add_straight_rung(&pen, left_edge(&pen, segment.direction)));
        } else {
            Segment next = segment_of(line, i);
            add_join(&pen, segment, next);
            segment = next;
        }
    }
    add_cap(&pen, segment.direction, 1);
}

static void extend(Vec2Array *line, Vec2 point) {
    if (vec2_is_finite(point) && (line->count == 0 || vec2_distance(array_last(line), point) >= SHORTEST_SEGMENT))
        array_push(line, point);
}

/* Moves the seam of a line that ends where it starts to the middle of a segment, where it needs no join. */
static void draw_loop(Mesh *mesh, Vec2Array *line, Stroke stroke) {
    Vec2 seam = vec2_lerp(line->items[0], line->items[1], 0.5);
    double start_distance = vec2_distance(line->items[0], seam);
    line->items[0] = seam;
    array_push(line, seam);
    stroke.cap = CAP_BUTT;
    draw_solid(mesh, line, start_distance, &stroke);
}

static void draw_dashes(Mesh *mesh, const Vec2Array *line, const Stroke *stroke) {
    double period = stroke->dash + stroke->gap;
    double phase = isfinite(stroke->dash_phase) ? fmod(stroke->dash_phase, period) : 0;
    double dash_start = phase < 0 ? -phase - period : -phase;
    double travelled = 0;
    Vec2Array dash = {0};
    for (int i = 1; i < line->count; i++) {
        Vec2 from = line->items[i - 1];
        Vec2 to = line->items[i];
        double length = vec2_distance(from, to);
        while (dash_start < travelled + length) {
            double dash_end = dash_start + stroke->dash;
            extend(&dash, vec2_lerp(from, to, clamp((dash_start - travelled) / length, 0, 1)));
            extend(&dash, vec2_lerp(from, to, clamp((dash_end - travelled) / length, 0, 1)));
            if (dash_end > travelled + length && i < line->count - 1)
                break;
            if (dash_end > 0)
                draw_solid(mesh, &dash, greater(dash_start, 0), stroke);
            array_clear(&dash);
            dash_start += period;
        }
        travelled += length;
    }
    array_free(&dash);
}

static bool is_dashed(const Vec2Array *line, const Stroke *stroke) {
    double period = stroke->dash + stroke->gap;
    if (!(stroke->dash > 0 && stroke->gap > 0 && isfinite(period)))
        return false;
    double length = 0;
    for (int i = 1; i < line->count; i++)
        length += vec2_distance(line->items[i - 1], line->items[i]);
    return length / period <= MOST_DASHES;
}

void stroke_polyline(Mesh *mesh, const Vec2 *points, int count, Stroke stroke) {
    if (!(stroke.width > 0 && isfinite(stroke.width)))
        return;
    Vec2Array line = {0};
    for (int i = 0; i < count; i++)
        extend(&line, points[i]);
    bool loops = stroke.closed && line.count > 1;
    if (loops)
        extend(&line, line.items[0]);

    if (is_dashed(&line, &stroke))
        draw_dashes(mesh, &line, &stroke);
    else if (loops)
        draw_loop(mesh, &line, stroke);
    else
        draw_solid(mesh, &line, 0, &stroke);
    array_free(&line);
}

void stroke_line(Mesh *mesh, Vec2 start, Vec2 end, Stroke stroke) {
    stroke_polyline(mesh, (Vec2[]){start, end}, 2, stroke);
}

/* A curve has no corners of its own, and round joins keep its cusps from growing spikes. */
static void stroke_and_free_curve(Mesh *mesh, Vec2Array *line, Stroke stroke) {
    stroke.join = JOIN_ROUND;
    stroke_polyline(mesh, line->items, line->count, stroke);
    array_free(line);
}

void stroke_quadratic(Mesh *mesh, Quadratic curve, Stroke stroke) {
    Vec2Array line = {0};
    quadratic_flatten(curve, mesh_tolerance(mesh), &line);
    stroke_and_free_curve(mesh, &line, stroke);
}

void stroke_cubic(Mesh *mesh, Cubic curve, Stroke stroke) {
    Vec2Array line = {0};
    cubic_flatten(curve, mesh_tolerance(mesh), &line);
    stroke_and_free_curve(mesh, &line, stroke);
}
