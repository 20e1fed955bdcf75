// Three tones, and a bright lining against the light. `cloud_light.w` is how much the weather veils it.

float cumulus_step(float edge, float value, float softness) {
    float width = 0.7 * fwidth(value) + softness;
    return smoothstep(edge - width, edge + width, value);
}

void cumulus_surface(inout Surface surface) {
    const float SHAPES = 8.0;
    float shape = floor(surface.albedo.x + 0.5);
    float body = surface.albedo.y;
    vec2 billow = texture(noise_map, surface.uv * vec2(1.4, 0.9) + shape * 0.37 + fract(time / 400.0)).rg - 0.5;
    vec2 uv = clamp(surface.uv + billow * vec2(0.018, 0.04), 0.01, 0.99);
    vec3 baked = texture(cumulus_atlas, vec2(uv.x, (shape + 1.0 - uv.y) / SHAPES)).rgb * 2.0 - 1.0;
    vec3 normal = vec3(baked.xy, sqrt(max(1.0 - dot(baked.xy, baked.xy), 0.0)));
    vec3 direction = -surface.to_eye;

    float lit = dot(normal, surface.normal) + (uv.x - 0.5) * surface.normal.x * 0.7
        + 0.6 * smoothstep(0.06, 0.42, uv.y) - 0.42 + billow.x * 0.2;
    float tone = 0.45 * cumulus_step(-0.02, lit, 0.03) + 0.55 * cumulus_step(0.3, lit, 0.02);
    float against = pow(max(dot(direction, cloud_light.xyz), 0.0), 6.0);
    float lining = against * (1.0 - cumulus_step(0.14, baked.z, 0.04)) * smoothstep(0.12, 0.2, uv.y);
    vec3 color = mix(cloud_shade.rgb, cloud_lit.rgb, max(tone, lining)) + glow_color * against * (0.2 + 0.7 * lining);

    float clarity = mix(0.3, 1.0, smoothstep(0.0, 0.2, direction.y)) * (1.0 - cloud_light.w);
    surface.albedo = mix(sky_gradient(direction), color, clarity);
    float edge = cumulus_step((1.0 - body) * (0.8 + billow.y), baked.z, 0.015 + 0.15 * (1.0 - body));
    surface.alpha = edge * smoothstep(0.0, 0.6, body) * smoothstep(0.0, 0.045, direction.y) * (1.0 - cloud_layer.w * 0.3);
}
