void wind_vertex(inout Point point) {
    // One wind and one beat for the whole thing, so that a crown stays on its branches.
    vec2 wind = wind_here(point.root);
    float offset = textureLod(noise_map, point.root.xz / 64.0, 0.0).b * 20.0;
    vec2 rocking = vec2(0.75 + 0.25 * sin(beat(3.0) + offset), 0.15 * sin(beat(4.5) + offset));
    vec2 lean = (wind * rocking.x + vec2(-wind.y, wind.x) * rocking.y) * wind_lean.x;
    point.position.xz += lean / max(length(lean), 1.0) * point.sway;
}
