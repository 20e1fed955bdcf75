void rim_light(Surface surface, inout vec3 color) {
    color += rim_tint.rgb * light_color * sunlight(surface) * pow(grazing(surface), 4.0);
}
