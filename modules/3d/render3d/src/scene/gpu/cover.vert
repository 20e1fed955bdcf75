// One triangle over the whole target.
vec4 vertex() {
    return vec4(float(vertex_index & 1) * 4.0 - 1.0, float(vertex_index >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
