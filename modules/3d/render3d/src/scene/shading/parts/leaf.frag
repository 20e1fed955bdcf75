void leaf_surface(inout Surface surface) {
    vec4 texel = texture(leaf_card, surface.uv);
    if (texel.a < leaf_look.y) discard;
    surface.albedo *= to_linear(texel.rgb);
    surface.occlusion = 0.3;
}

void leaf_light(Surface surface, inout vec3 color) {
    float against_light = pow(max(dot(-surface.to_eye, light_direction), 0.0), 3.0);
    color += surface.albedo * light_color * against_light * surface.shadow * leaf_look.z;
}
