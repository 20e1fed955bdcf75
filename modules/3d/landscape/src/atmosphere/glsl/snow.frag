void snow_surface(inout Surface surface) {
    if (dot(surface.uv, surface.uv) > 1.0) discard;
    surface.albedo = horizon_color + sky_light * 1.1 + light_color * 0.3;
    surface.occlusion = 0.0;
}
