void toon_light(Surface surface, inout vec3 color) {
    color += surface.albedo * toon_lighting(surface);
}
