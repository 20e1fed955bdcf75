// What vertex hooks work on. Places are local.
struct Point {
    vec3 position;
    vec3 normal;
    // The way that an outline is pushed. Where it is zero, the normal serves.
    vec3 hull;
    // Where the thing stands.
    vec3 root;
    // Linear, with straight alpha.
    vec4 color;
    vec2 uv;
    float sway;
    // 1 to glow in the sight mode.
    float mark;
};

Point blank_point() {
    return Point(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.0), vec3(0.0), vec4(1.0), vec2(0.0), 0.0, 0.0);
}

vec4 hand_over(Point point) {
    point_position = point.position;
    point_normal = point.normal;
    point_color = point.color;
    point_uv_mark = vec3(point.uv, point.mark);
    return to_clip * vec4(point.position, 1.0);
}

vec4 at_infinity(vec4 clip) {
    return vec4(clip.xy, clip.w * 0.9999995, clip.w);
}

vec4 pushed_out(vec4 clip, Point point) {
    const float THINS_PAST = 40.0;
    vec4 along = to_clip * vec4(dot(point.hull, point.hull) > 0.0 ? point.hull : point.normal, 0.0);
    vec2 way = unit(vec3((along.xy * clip.w - clip.xy * along.w) * viewport, 0.0)).xy;
    float pixels = max(outline.w * viewport.y / 720.0, 1.0) * min(1.0, THINS_PAST / distance(point.position, eye));
    return vec4(clip.xy + way * pixels * 2.0 / viewport * clip.w, clip.zw);
}
