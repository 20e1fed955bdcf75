// It thins towards its sides and its top.
void shaft_surface(inout Surface surface) {
    float facing = dot(unit(surface.normal * vec3(1.0, 0.0, 1.0)), unit(surface.to_eye * vec3(1.0, 0.0, 1.0)));
    float below = 1.0 - surface.uv.y;
    surface.alpha = 0.7 * facing * facing * facing * facing * below * below;
}
