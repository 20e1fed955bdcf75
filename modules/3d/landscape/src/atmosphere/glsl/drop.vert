// `drop_box` is where the box's corner is from the eye, in sides, and the side. `drop_air` is the wind and
// the floor. `drop_form` is the speed, the half-width, the seconds of a streak, and the flutter.

vec4 drop_lots(int index) {
    uvec4 bits = (uvec4(uint(index)) * 4u + uvec4(1u, 2u, 3u, 4u)) * 747796405u;
    bits = (bits ^ (bits >> 16u)) * 2246822519u;
    bits = (bits ^ (bits >> 13u)) * 3266489917u;
    return vec4(bits >> 8u) / 16777216.0;
}

void drop_vertex(inout Point point) {
    int index = vertex_index / 6;
    int which = vertex_index - index * 6;
    vec2 corner = vec2(float((0x32 >> which) & 1), float((0x2c >> which) & 1)) * 2.0 - 1.0;
    vec4 lots = drop_lots(index);
    // Each speed covers a whole number of boxes in an hour, so that none jumps when the time wraps.
    float speed = drop_form.x * (0.75 + 0.25 * float(index % 3));
    vec3 offset = (fract(lots.xyz + drop_box.xyz - vec3(0.0, fract(time * speed / drop_box.w), 0.0)) - 0.5) * drop_box.w;
    offset.xz += drop_form.w * sin(vec2(beat(4.0), beat(5.0)) + lots.w * vec2(50.0, 83.0));

    float meters = length(offset);
    float presence = smoothstep(0.7, 1.8, meters) * (1.0 - smoothstep(0.36, 0.5, meters / drop_box.w))
        * step(drop_air.z, eye.y + offset.y);
    vec3 velocity = vec3(drop_air.x, -speed, drop_air.y);
    vec3 right = unit(cross(velocity, offset));
    float half_pixel = meters * length(view_up) / viewport.y;
    float half_width = max(drop_form.y * (0.6 + 0.8 * lots.w), 1.2 * half_pixel) * presence;
    vec3 along = unit(cross(offset, right)) * half_width + velocity * drop_form.z * (0.6 + 0.6 * lots.w);
    point.position = eye + offset + right * half_width * corner.x + along * corner.y;
    point.uv = corner;
    point.color.a = presence * (0.5 + 0.5 * lots.w);
}
