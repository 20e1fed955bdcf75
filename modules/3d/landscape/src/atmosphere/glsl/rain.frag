void rain_surface(inout Surface surface) {
    surface.albedo = horizon_color * 1.5 + sky_light * 0.5;
    surface.alpha *= 0.34 * (1.0 - surface.uv.y * surface.uv.y);
}
