// A table is a list of texels, in rows of 2,048.
ivec2 skin_texel(int index) {
    return ivec2(index & 2047, index >> 11);
}

vec4 skin_pose(int index) {
    return texelFetch(skin_poses, skin_texel(index), 0);
}

// One row of the weighted sum of the vertex's matrices.
vec4 skin_row(int row) {
    ivec4 at = ivec4(skin_bindings) * 3 + ivec4(int(skin_starts.x) + row);
    return skin_pose(at.x) * skin_weights.x + skin_pose(at.y) * skin_weights.y
        + skin_pose(at.z) * skin_weights.z + skin_pose(at.w) * skin_weights.w;
}

void skin_vertex(inout Point point) {
    vec4 position = vec4(skin_position, 1.0);
    vec3 bend = vec3(0.0);
    for (int entry = int(skin_entries.x); entry < int(skin_entries.y); entry++) {
        vec4 offset = texelFetch(skin_offsets, skin_texel(2 * entry), 0);
        int morph = int(offset.w);
        float weight = skin_pose(int(skin_starts.y) + (morph >> 2))[morph & 3];
        position += vec4(offset.xyz * weight, 0.0);
        bend += texelFetch(skin_offsets, skin_texel(2 * entry + 1), 0).xyz * weight;
    }

    vec4 x = skin_row(0);
    vec4 y = skin_row(1);
    vec4 z = skin_row(2);
    point.position = skin_root + vec3(dot(x, position), dot(y, position), dot(z, position));
    point.root = skin_root;

    // The inverse transpose, but for its size, keeps normals upright under an uneven scale.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    float handedness = sign(dot(x.xyz, cofactors[0]));
    point.normal = unit((skin_normal + bend) * cofactors * handedness);
    point.hull = unit((skin_hull + bend) * cofactors * handedness);

    point.color = skin_color * skin_tint;
    point.uv = skin_uv;
    point.mark = skin_mark;
}
