// Each pixel finds its own place on the level plane, so the surface has no edge and no vertices to lose
// precision. From below, every pixel is drawn, since the floor needs its caustics.
void sheet_surface(inout Surface surface) {
    vec3 ray = ray_at(gl_FragCoord.xy / viewport);
    float rise = sheet_level.x - eye.y;
    bool is_met = rise > 0.0 ? ray.y > 0.0 : ray.y < 0.0;
    float ahead = is_met ? min(rise / ray.y, depth_range.y * 0.99) : depth_range.y * 0.99;
    float depth = (1.0 - depth_range.x / max(ahead, depth_range.x)) / (1.0 - depth_range.x / depth_range.y);
    float behind = texelFetch(behind_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (rise <= 0.0 && (!is_met || behind < depth)) discard;

    surface.position = eye + ray * ahead;
    surface.position.y = sheet_level.x;
    // A hair nearer than what is there, so that rounding cannot fail the depth test.
    gl_FragDepth = min(depth, behind) - 1.2e-7;
}
