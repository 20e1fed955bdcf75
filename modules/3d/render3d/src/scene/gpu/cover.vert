// One triangle over the whole target.
vec4 vertex() {
    picture_uv = vec2(float(vertex_index & 1) * 2.0, 1.0 - float(vertex_index >> 1) * 2.0);
    return vec4(picture_uv.x * 2.0 - 1.0, 1.0 - picture_uv.y * 2.0, 0.0, 1.0);
}
