// impostor_ball   the picture's local centre, and half its side
// impostor_kind   its row of the atlas, and how much light comes through it
// impostor_atlas  the views in a row, the rows, and the radians from one view to the next

void impostor_vertex(inout Point point) {
    // A shadow's projection has no perspective. There the card faces the sun.
    bool is_shadow = to_clip[0].w == 0.0 && to_clip[1].w == 0.0 && to_clip[2].w == 0.0;
    vec3 front = is_shadow ? light_direction : unit(eye - impostor_ball.xyz);
    vec3 right = unit(vec3(front.z + 1e-5, 0.0, -front.x));
    vec2 corner = vec2(float(vertex_index & 1), float(vertex_index >> 1));
    vec3 offset = right * (corner.x * 2.0 - 1.0) + cross(front, right) * (corner.y * 2.0 - 1.0);
    point.position = impostor_ball.xyz + offset * impostor_ball.w;

    float view = clamp(floor(asin(clamp(front.y, 0.0, 1.0)) / impostor_atlas.z + 0.5), 0.0, impostor_atlas.x - 1.0);
    point.uv = vec2((view + corner.x) / (2.0 * impostor_atlas.x), (impostor_kind.x + 1.0 - corner.y) / impostor_atlas.y);
    point.color = vec4(impostor_tint, 1.0);
    point.normal = front;
    impostor_frame = vec4(right.xz, impostor_ball.w, impostor_kind.y);
}
