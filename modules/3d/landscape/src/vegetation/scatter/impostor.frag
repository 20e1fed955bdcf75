void impostor_surface(inout Surface surface) {
    vec4 paint = texture(impostor_pictures, surface.uv);
    vec3 facing = texture(impostor_pictures, surface.uv + vec2(0.5, 0.0)).xyz * 2.0 - 1.0;
    if (paint.a < 0.4) discard;
    vec3 right = vec3(impostor_frame.x, 0.0, impostor_frame.y);
    surface.normal = unit(mat3(right, cross(surface.normal, right), surface.normal) * facing);
    surface.albedo *= to_linear(paint.rgb);
    surface.occlusion = 0.3;
    // Out of the shadow of its own card.
    surface.position += light_direction * impostor_frame.z;
}

void impostor_light(Surface surface, inout vec3 color) {
    float against_light = pow(max(dot(-surface.to_eye, light_direction), 0.0), 3.0);
    color += surface.albedo * light_color * against_light * surface.shadow * impostor_frame.w;
}
