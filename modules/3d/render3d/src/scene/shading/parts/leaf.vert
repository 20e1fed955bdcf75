void leaf_vertex(inout Point point) {
    float stir = min(length(wind_here(point.root)) / 4.0, 1.5);
    float offset = textureLod(noise_map, (point.position.xz + point.position.y) / 16.0, 0.0).b * 12.0;
    vec3 flutter = sin(vec3(beat(1.2), beat(0.9), beat(1.5)) + offset);
    point.position += flutter * leaf_look.x * stir * point.sway;
}
