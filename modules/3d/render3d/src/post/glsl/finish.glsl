// Bloom, the tone map and the grade, in one pass.

vec3 shoulder(vec3 light) {
    vec3 over = max(light - knee, 0.0) / (1.0 - knee);
    return min(light, knee) + (1.0 - knee) * (1.0 - exp(-over));
}

// Scaling by the brightest channel keeps a colour saturated. Channel by channel, a flame turns yellow and
// then white, so the brighter a light is, the more it gets of that.
vec3 tone_mapped(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.0001));
    return mix(light * shoulder(vec3(peak)) / peak, shoulder(light), smoothstep(0.6, 2.6, peak));
}

// What a lamp lights is bright enough to keep its colour.
vec3 by_night(vec3 light) {
    float luma = dot(light, vec3(0.2126, 0.7152, 0.0722));
    float dimness = (1.0 - smoothstep(0.08, 0.16, sky_light.g)) * (1.0 - smoothstep(0.08, 0.3, luma));
    return mix(light, luma * vec3(0.35, 0.95, 3.2), night_blue * dimness);
}

vec3 graded(vec3 color) {
    const float SIDE = 32.0;
    vec3 entry = color * (SIDE - 1.0);
    float square = min(floor(entry.b), SIDE - 2.0);
    vec2 uv = (entry.rg + vec2(square * SIDE, 0.0) + 0.5) / vec2(SIDE * SIDE, SIDE);
    vec3 next = textureLod(grade_table, uv + vec2(1.0 / SIDE, 0.0), 0.0).rgb;
    return mix(textureLod(grade_table, uv, 0.0).rgb, next, entry.b - square);
}

vec3 finished(vec3 light) {
    // The bloom is the sum of four levels.
    if (bloom_strength > 0.0) light += textureLod(picture_aside, picture_uv, 0.0).rgb * bloom_strength * 0.25;
    if (has_tone_map != 0) light = tone_mapped(by_night(min(light, 1000.0)) * exposure);
    vec3 color = pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.2));
    if (has_grade != 0) color = graded(color);
    if (has_tone_map != 0) color += (texelFetch(noise_map, ivec2(gl_FragCoord.xy) & 127, 0).a - 0.5) / 255.0;
    return color;
}
