// Each card's shadow on its neighbours would speckle the crown. Looking the shadow up from nearer the sun
// leaves only what whole clusters cast.
void crown_surface(inout Surface surface) {
    const float SOLID_BELOW = 0.12;
    if (surface.uv.x > SOLID_BELOW) surface.position += light_direction * 1.1;
}
