// A wet highlight, and a little light of its own, so that it shows in shade and at night.
void gloss_light(Surface surface, inout vec3 color) {
    // The highlight keeps near the eye's side, where it is always seen.
    vec3 lamp = normalize(surface.to_eye + 0.5 * light_direction + vec3(0.0, 0.7, 0.0));
    float glint = smoothstep(0.972, 0.982, dot(surface.normal, lamp));
    float edge = pow(1.0 - max(dot(surface.normal, surface.to_eye), 0.0), 3.0);
    color += surface.albedo * (gloss_glow.x + 0.5 * edge) + glint * (0.25 + 0.5 * light_color);
}
