// A high layer of cloud: thin streaks on a clear day, and a lid in bad weather. `cloud_layer` is the eye's
// place in the pattern, the cover, and the gloom.

// Whole factors keep the pattern's period. The shear lays its grain across the compass.
float deck_density(vec2 place) {
    vec2 sheared = vec2(place.x, place.y * 3.0 + place.x);
    vec2 broad = textureLod(noise_map, sheared * 2.0, 0.0).rg;
    vec2 fine = textureLod(noise_map, sheared * vec2(7.0, 9.0) + broad.yx * 0.25, 0.0).rg;
    return 0.62 * broad.r + 0.26 * fine.g + 0.12 * textureLod(noise_map, sheared * vec2(23.0, 19.0), 0.0).r;
}

void deck_surface(inout Surface surface) {
    vec3 direction = unit(ray_at(gl_FragCoord.xy / viewport));
    float gloom = cloud_layer.w;
    float presence = smoothstep(0.14 - 0.13 * gloom, 0.5 - 0.25 * gloom, direction.y) * (1.0 - cloud_light.w);
    if (presence <= 0.0) return;
    vec2 place = cloud_layer.xy + direction.xz / (direction.y + 0.3) * 0.09;
    float over = deck_density(place) - (0.66 - 0.2 * cloud_layer.z - 0.22 * gloom);

    float thick = smoothstep(0.04, 0.06, over);
    float dark = 0.25 * smoothstep(0.19, 0.21, over) + 0.3 * smoothstep(0.28, 0.3, over);
    vec3 color = mix(cloud_lit.rgb, cloud_shade.rgb, 0.2 * gloom + dark);
    float opacity = 0.14 * smoothstep(-0.02, 0.02, over) + mix(0.2 + 2.0 * over, 0.8, gloom) * thick;
    surface.albedo = mix(surface.albedo, color, min(opacity, 1.0) * presence * smoothstep(0.0, 0.1, cloud_layer.z));
}
