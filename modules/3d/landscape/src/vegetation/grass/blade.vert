// An instance is a patch of 16 by 16 cells. A blade is five vertices, two at the root, two at the waist and
// a tip, and each cell gets one blade before any gets a second.
//
// grass_patch  its local corner, and its index in the world's grid, modulo 65,536
// grass_ring   the cells' spacing, where the ring starts and ends, and how much wider its blades are
// grass_map    the capture's local corner and its side
// grass_blade  height, width, bend, and the share of flowers
// grass_tips   what tips gain, and in w how much darker roots are

vec4 grass_hash(uvec4 key) {
    uvec4 bits = key * 1664525u + 1013904223u;
    bits += bits.yzxy * bits.wxyz;
    bits ^= bits >> uvec4(16u);
    bits += bits.yzxy * bits.wxyz;
    bits.x += bits.y * bits.w;
    bits ^= bits >> uvec4(15u);
    bits *= uvec4(2246822519u, 3266489917u, 668265263u, 374761393u);
    return vec4(bits >> uvec4(8u)) / 16777216.0;
}

// The ground's normal, and in w its height.
vec4 grass_ground(vec2 texel) {
    ivec2 corner = ivec2(texel);
    vec2 within = fract(texel);
    vec2 north = vec2(texelFetch(grass_heights, corner, 0).r, texelFetch(grass_heights, corner + ivec2(1, 0), 0).r);
    vec2 south = vec2(
        texelFetch(grass_heights, corner + ivec2(0, 1), 0).r, texelFetch(grass_heights, corner + ivec2(1, 1), 0).r);
    vec2 sides = mix(north, south, within.y);
    vec2 rise = south - north;
    vec3 normal = normalize(vec3(sides.x - sides.y, 1.0, -mix(rise.x, rise.y, within.x)));
    return vec4(normal, mix(sides.x, sides.y, within.x));
}

// From 0 to 1: ripples a third as wide as the wind's bands, which ride with them and are bent by noise.
float grass_wave(vec2 place, vec2 bend) {
    vec4 finer = vec4(wind_pattern.xyz * 3.0, 0.3);
    vec2 ripple = wind_at(place + bend * 22.0, vec4(wind_flow.xy, 0.1, 1.0), finer);
    return smoothstep(0.12, 1.0, length(ripple));
}

vec2 grass_shove(vec3 root, vec4 foot) {
    vec3 away = root - foot.xyz;
    return unit(vec3(away.xz, 0.0)).xy * (1.0 - smoothstep(0.3, 1.0, length(away) / max(foot.w, 1e-4)));
}

void grass_vertex(inout Point point) {
    int blade = vertex_index / 5;
    int corner = vertex_index % 5;
    ivec2 cell = ivec2(blade % 16, (blade / 16) % 16);
    uvec2 world_cell = uvec2(grass_patch.zw) * 16u + uvec2(cell);
    vec4 tuft = grass_hash(uvec4(world_cell, 99u, 7u));
    vec4 own = grass_hash(uvec4(world_cell, uint(blade / 256), 7u));

    vec2 outward = vec2(cos(own.x * TAU), sin(own.x * TAU));
    vec2 place = grass_patch.xy + (vec2(cell) + tuft.xy + outward * own.y * 0.6) * grass_ring.x;
    vec2 texel = clamp(place - grass_map.xy, vec2(0.0), vec2(grass_map.z - 1.001));
    vec4 soil = textureLod(grass_colors, (texel + 0.5) / grass_map.z, 0.0);
    vec4 ground = grass_ground(texel);
    vec3 root = vec3(place.x, ground.w - 0.03, place.y);

    // Blades come and go one by one, each at its own distance, so that no ring has an edge.
    float meters = distance(root, eye);
    float last = grass_ring.z * mix(0.55, 1.0, own.z);
    float size = 1.0 - smoothstep(last * 0.8, last, meters);
    if (grass_ring.y > 0.0) size *= smoothstep(1.0, 1.35, meters / (grass_ring.y * (1.0 + 0.4 * own.z)));
    size *= smoothstep(0.0, 0.35, soil.a - 0.3 - 0.35 * own.w);

    // Both periods divide the origin's step.
    vec4 broad = textureLod(noise_map, place / 128.0, 0.0);
    vec4 close = textureLod(noise_map, place / 32.0, 0.0);
    float height = grass_blade.x * size * (0.6 + 0.45 * own.w + 0.25 * tuft.z) * mix(0.55, 1.3, smoothstep(0.25, 0.75, close.r));
    // A camera that follows someone down a slope is in the grass, which must not hide them.
    height *= mix(0.2, 1.0, smoothstep(0.4, 2.6, meters));

    vec2 wind = wind_here(root);
    float force = min(length(wind) / 4.0, 1.5);
    float wave = grass_wave(place, broad.rg) * min(force * 1.3, 1.0);
    float shiver = sin(beat(0.8) + own.z * TAU + close.b * 14.0) * 0.09 * force;
    vec2 lean = outward * (0.12 + 0.4 * own.y + shiver) + wind_flow.xy * (0.25 * force + 0.7 * wave + shiver) * grass_blade.z;
    lean += 2.2 * (grass_shove(root, grass_foot_0) + grass_shove(root, grass_foot_1)
        + grass_shove(root, grass_foot_2) + grass_shove(root, grass_foot_3));

    float up = corner == 4 ? 1.0 : float(corner / 2) * 0.55;
    float side = corner == 4 ? 0.0 : float(corner % 2) * 2.0 - 1.0;
    vec2 to_eye = unit(vec3(eye.xz - place, 0.0)).xy;
    vec2 across = unit(vec3(vec2(to_eye.y, -to_eye.x) + outward * 0.7, 0.0)).xy;
    float width = grass_blade.y * grass_ring.w * sqrt(size) * (0.7 + 0.5 * own.z) * (0.75 + meters / 45.0);

    // The root is the ground's own colour, and the rest returns to it as the grass ends.
    vec3 base = to_linear(soil.rgb / max(soil.a, 0.01));
    float contrast = 1.0 - smoothstep(0.3, 1.0, meters / grass_map.w);
    float sunny = 0.1 + 0.4 * tuft.w + 0.35 * own.y + 0.45 * smoothstep(0.3, 0.7, close.g);
    vec3 tip = base + grass_tips.rgb * sunny + grass_sheen.rgb * wave;
    // The waist is shaded by the blades around it.
    vec3 waist = mix(base * (0.72 + 0.3 * own.x), tip, 0.3);
    // Where ambient occlusion darkens the ground between blades, roots must darken with it.
    vec3 foot = base * (1.0 - grass_tips.w * (1.0 - smoothstep(10.0, 40.0, meters)));
    point.color = vec4(mix(base, corner == 4 ? tip : corner < 2 ? foot : waist, contrast), 1.0);
    point.normal = ground.xyz;
    point.root = root;

    bool is_flower = blade < 256 && tuft.w < grass_blade.w * 3.0 * smoothstep(0.5, 0.65, close.g * 0.5 + broad.b * 0.5);
    if (is_flower) up = 1.0;
    vec3 spine = normalize(vec3(lean.x * up, 1.0, lean.y * up));
    point.position = root + spine * height * up;
    if (is_flower) {
        // The same five vertices make a pentagon that faces the eye.
        float angle = side * TAU * (corner < 2 ? 0.4 : 0.2);
        point.uv = vec2(sin(angle), cos(angle));
        vec3 offset = unit(view_right) * point.uv.x + unit(view_up) * point.uv.y * 0.75;
        point.position += offset * size * (0.04 + 0.02 * own.y + meters * 0.0007);
        grass_petal = vec4(broad.g + 0.2 * tuft.z < 0.62 ? grass_petals_0.rgb : grass_petals_1.rgb, 1.0);
    } else {
        point.position.xz += across * side * width * 0.5 * 0.75;
        grass_petal = vec4(0.0);
    }
}
