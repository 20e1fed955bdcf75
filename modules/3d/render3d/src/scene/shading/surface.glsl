// What surface and light hooks work on. Places are local.
struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec3 albedo;
    float alpha;
    vec2 uv;
    // The share of ambient occlusion that it takes.
    float occlusion;
    // For light hooks: 1 where the sun reaches, and 0 in a cast shadow.
    float shadow;
};

Surface taken_over() {
    return Surface(
        point_position, unit(point_normal), unit(eye - point_position), point_color.rgb, point_color.a,
        point_uv_mark.xy, 1.0, 1.0);
}

// 0 where the surface faces the eye, and 1 at its edge.
float grazing(Surface surface) {
    return clamp(1.0 - dot(surface.normal, surface.to_eye), 0.0, 1.0);
}

// The share of `light_color` that it gets.
float sunlight(Surface surface) {
    return ramp(dot(surface.normal, light_direction)) * surface.shadow;
}

vec3 lamplight(Surface surface) {
    vec3 light = vec3(0.0);
    for (int lamp = 0; lamp < lamp_count; lamp++) {
        vec3 to_lamp = lamp_places[lamp].xyz - surface.position;
        float left = max(1.0 - length(to_lamp) / lamp_places[lamp].w, 0.0);
        float facing = smoothstep(-0.2, 0.3, dot(surface.normal, unit(to_lamp)));
        light += lamp_colors[lamp].rgb * left * left * facing;
    }
    return light;
}

// All the light on it. Shade has no part of the sun, so it takes the sky's tint.
vec3 toon_lighting(Surface surface) {
    return hemisphere(surface.normal) + light_color * sunlight(surface) + lamplight(surface);
}

// The picture's alpha is for the post chain: 1 where a thing is marked, and else half its share of occlusion.
vec4 solid(Surface surface, vec3 color) {
    return vec4(color, point_uv_mark.z > 0.5 ? 1.0 : 0.5 * clamp(surface.occlusion, 0.0, 1.0));
}

vec4 blended(Surface surface, vec3 color) {
    return vec4(color, 1.0) * clamp(surface.alpha, 0.0, 1.0);
}

vec3 ink(Surface surface) {
    return surface.albedo * outline.rgb * (sky_light + 0.5 * light_color);
}
