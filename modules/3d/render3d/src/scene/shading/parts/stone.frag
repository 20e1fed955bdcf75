void stone_light(Surface surface, inout vec3 color) {
    color += surface.albedo * toon_lighting(surface);
    color += stone_glow.rgb * pow(grazing(surface), 3.0);
    color += stone_emission.rgb * (1.0 - surface.alpha);
}
