void mesh_vertex(inout Point point) {
    vec4 position = vec4(mesh_position, 1.0);
    point.position = vec3(dot(mesh_x, position), dot(mesh_y, position), dot(mesh_z, position));
    point.root = vec3(mesh_x.w, mesh_y.w, mesh_z.w);

    // The inverse transpose, but for its size, keeps normals upright under an uneven scale.
    mat3 cofactors = mat3(
        cross(mesh_y.xyz, mesh_z.xyz), cross(mesh_z.xyz, mesh_x.xyz), cross(mesh_x.xyz, mesh_y.xyz));
    float handedness = sign(dot(mesh_x.xyz, cofactors[0]));
    point.normal = unit(mesh_normal * cofactors * handedness);
    point.hull = unit(mesh_hull.xyz * cofactors * handedness);

    point.color = vec4(to_linear(mesh_color.rgb), mesh_color.a) * mesh_tint;
    point.uv = mesh_uv;
    point.sway = mesh_sway;
    point.mark = mesh_mark;
}
