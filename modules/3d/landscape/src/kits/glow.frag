// Its own colour at the edge, and white hot in the middle.
void glow_light(Surface surface, inout vec3 color) {
    float heart = pow(1.0 - grazing(surface), 4.0);
    color += mix(surface.albedo, vec3(1.0), heart * 0.6) * glow_power.x;
}
