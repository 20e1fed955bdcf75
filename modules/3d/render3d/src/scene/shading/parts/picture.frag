void picture_surface(inout Surface surface) {
    vec4 texel = texture(picture_image, surface.uv);
    surface.albedo *= to_linear(texel.rgb);
    surface.alpha *= texel.a;
    if (surface.alpha < picture_cut.x) discard;
}
