void grass_surface(inout Surface surface) {
    surface.occlusion = 0.0;
    if (grass_petal.a > 0.5) {
        // Notches are painted green, since one `discard` would cost every blade its early depth test.
        float out_from_heart = length(surface.uv);
        float petal = 0.45 + 0.55 * abs(cos(2.5 * atan(surface.uv.x, surface.uv.y + 1e-6)));
        vec3 flower = out_from_heart < 0.24 ? vec3(0.95, 0.55, 0.05) : grass_petal.rgb;
        if (out_from_heart < petal) surface.albedo = flower;
    }
}
