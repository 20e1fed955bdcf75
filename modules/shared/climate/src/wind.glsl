// The same sum as `Wind::at`.
vec2 wind_at(vec2 offset, vec4 flow, vec4 pattern) {
    vec2 turned = vec2(dot(flow.xy, offset), flow.x * offset.y - flow.y * offset.x);
    vec2 phases = (pattern.xy + turned * pattern.z) * 3.14159265;
    float along = phases.x;
    float across = phases.y;
    float swell = 0.8 + 0.2 * sin(along * 0.375 + across * 0.625);
    float band = max(sin(along), 0.0);
    float noise = 0.6 * sin(along * 4.625 + 2.0 * sin(across * 2.875))
        + 0.4 * sin(across * 7.375 + 2.0 * sin(along * 3.125));
    return flow.xy * (flow.z + flow.w * band * band * swell) * (1.0 + pattern.w * noise);
}
