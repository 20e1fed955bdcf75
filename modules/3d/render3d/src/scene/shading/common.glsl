// What every stage of every material and post pass can call.

const float TAU = 6.28318531;

vec3 to_linear(vec3 stored) {
    return pow(max(stored, 0.0), vec3(2.2));
}

// As `normalize`, but zero stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// An angle that turns once in so many seconds. It never jumps if they divide an hour.
float beat(float seconds) {
    return fract(time / seconds) * TAU;
}

vec2 wind_here(vec3 position) {
    return wind_at(position.xz, wind_flow, wind_pattern);
}

// From the eye through a point of the picture, to a metre ahead.
vec3 ray_at(vec2 uv) {
    return view_forward + view_right * (uv.x * 2.0 - 1.0) + view_up * (1.0 - uv.y * 2.0);
}

// The metres ahead of the eye, for a stored depth. `eye + ray_at(uv) * meters` is the place.
float meters_ahead(float depth) {
    return depth_range.x * depth_range.y / (depth_range.x * depth + depth_range.y * (1.0 - depth));
}

// The clear sky in a direction.
vec3 sky_gradient(vec3 direction) {
    float height = 1.0 - clamp(direction.y, 0.0, 1.0);
    float towards = max(dot(direction, glow_direction) * 0.5 + 0.5, 0.0);
    vec3 glow = glow_color * (0.7 * pow(towards * height, 6.0) + 0.3 * pow(towards, 48.0));
    // The glow takes the blue's place. Added to it, it would turn white.
    return mix(zenith_color, horizon_color, pow(height, 4.5)) / (1.0 + 2.0 * glow.r) + glow;
}

vec3 hemisphere(vec3 normal) {
    return mix(ground_light, sky_light, normal.y * 0.5 + 0.5);
}

// The toon ramp, for the cosine between a normal and a light.
float ramp(float cosine) {
    return textureLod(ramp_map, vec2(cosine * 0.5 + 0.5, 0.5), 0.0).r;
}

// A place in one cascade: its texel in the atlas, and its depth.
vec3 shadow_place(int index, vec3 position) {
    vec4 cascade = cascades[index];
    vec3 offset = (light_view * vec4(position, 0.0)).xyz - cascade.xyz;
    vec2 corner = vec2(float(index % 2), float(index / 2));
    vec2 within = 0.5 + vec2(0.5, -0.5) * offset.xy / cascade.w;
    float depth = (shadow_reach - offset.z) / (shadow_reach + cascade.w);
    return vec3((corner + clamp(within, 0.002, 0.998)) * shadow_side, depth);
}

// The cascade for a distance from the eye. It is `cascade_count` where shadows have ended.
int cascade_for(float meters) {
    return int(dot(step(cascade_ends, vec4(meters)), step(vec4(0.5, 1.5, 2.5, 3.5), vec4(float(cascade_count)))));
}

float lit_texel(ivec2 texel, float depth) {
    return step(depth, texelFetch(shadow_map, texel, 0).r);
}

vec3 lit_row(ivec2 middle, float depth) {
    return vec3(
        lit_texel(middle - ivec2(1, 0), depth), lit_texel(middle, depth), lit_texel(middle + ivec2(1, 0), depth));
}

// Nine texels under a quadratic spline, which leaves no stairs in an edge.
float lit_in(int index, vec3 position, vec3 normal) {
    float texel = 2.0 * cascades[index].w / shadow_side;
    vec3 place = shadow_place(index, position + (normal * 1.8 + light_direction) * texel);
    ivec2 middle = ivec2(place.xy);
    vec2 within = fract(place.xy);
    vec2 before = 0.5 * (1.0 - within) * (1.0 - within);
    vec2 after = 0.5 * within * within;
    vec3 across = vec3(before.x, 1.0 - before.x - after.x, after.x);
    vec3 rows = lit_row(middle - ivec2(0, 1), place.z) * before.y
        + lit_row(middle, place.z) * (1.0 - before.y - after.y)
        + lit_row(middle + ivec2(0, 1), place.z) * after.y;
    return smoothstep(0.1, 0.9, dot(rows, across));
}

// Each cascade fades into the next, and the last into light.
float lit_in_cascades(vec3 position, vec3 normal) {
    float meters = distance(position, eye);
    int index = cascade_for(meters);
    if (index >= cascade_count) return 1.0;
    float lit = lit_in(index, position, normal);
    float fade = smoothstep(0.8, 1.0, meters / cascade_ends[index]);
    if (fade <= 0.0) return lit;
    float next = 1.0;
    if (index + 1 < cascade_count) next = lit_in(index + 1, position, normal);
    return mix(lit, next, fade);
}

// A cloud lets some of the light through, and more near the eye, where the play is.
float lit_under_clouds(vec3 position) {
    if (cloud_shadows.w <= 0.0) return 1.0;
    float cloud = textureLod(noise_map, position.xz * cloud_shadows.z + cloud_shadows.xy, 0.0).g;
    float depth = mix(0.2, 0.72, smoothstep(30.0, 220.0, distance(position, eye)));
    return 1.0 - depth * smoothstep(-0.03, 0.03, cloud - mix(0.74, 0.26, cloud_shadows.w));
}

// 1 where the light reaches, and 0 in shadow.
float shadow_at(vec3 position, vec3 normal) {
    return lit_in_cascades(position, normal) * lit_under_clouds(position);
}
