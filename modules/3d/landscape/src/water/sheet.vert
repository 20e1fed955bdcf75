// One triangle over the whole picture, between the near and the far planes.
void sheet_vertex(inout Point point) {
    vec2 uv = vec2(float(vertex_index & 1), float(vertex_index >> 1)) * 3.0 - 0.25;
    point.position = eye + ray_at(uv) * sqrt(depth_range.x * depth_range.y);
}
