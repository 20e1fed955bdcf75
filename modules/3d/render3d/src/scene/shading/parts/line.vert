void line_vertex(inout Point point) {
    point.position = vertex_index == 0 ? line_from : line_to;
    point.color = vec4(line_color, 1.0);
}
