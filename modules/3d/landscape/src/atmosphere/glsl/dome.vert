// One triangle over the whole picture.
void dome_vertex(inout Point point) {
    point.position = eye + ray_at(vec2(float(vertex_index & 1), float(vertex_index >> 1)) * 3.0 - 0.25) * 100.0;
}
