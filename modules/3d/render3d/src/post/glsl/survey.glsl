// The survey has half the picture's resolution. It holds occlusion, god rays, and a coarse depth by which
// neither is smeared across an edge.

float depth_at(ivec2 texel) {
    return texelFetch(picture_depth, clamp(texel, ivec2(0), ivec2(viewport) - 1), 0).r;
}

// From the eye to what a texel of the picture shows.
vec3 offset_at(ivec2 texel) {
    return ray_at((vec2(texel) + 0.5) / viewport) * meters_ahead(depth_at(texel));
}

float coarse_depth(float meters) {
    return clamp(log2(1.0 + meters) / 12.0, 0.0, 1.0);
}

// The step to the nearer of two neighbours, since the other may be across an edge.
vec3 tangent_at(ivec2 texel, vec3 here, ivec2 way) {
    vec3 after = offset_at(texel + way) - here;
    vec3 before = here - offset_at(texel - way);
    return dot(after, after) < dot(before, before) ? after : before;
}

float occlusion_at(ivec2 texel, vec3 here, float jitter) {
    const int TAPS = 8;
    float ahead = dot(here, view_forward);
    float fade = 1.0 - smoothstep(60.0, 120.0, ahead);
    if (fade <= 0.0) return 0.0;
    vec3 normal = unit(cross(tangent_at(texel, here, ivec2(0, 1)), tangent_at(texel, here, ivec2(1, 0))));
    float pixels = viewport.y * min(0.5 * occlusion_radius / (ahead * length(view_up)), 0.12);
    float sum = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float turn = float(tap) * 2.39996 + jitter * TAU;
        float along = (float(tap) + fract(jitter * 4.0) + 0.5) / float(TAPS);
        ivec2 other = texel + ivec2(round(vec2(cos(turn), sin(turn)) * along * pixels));
        vec3 gap = (offset_at(clamp(other, ivec2(0), ivec2(viewport) - 1)) - here) / occlusion_radius;
        float span = length(gap);
        sum += max(dot(gap, normal) / (span + 0.02) - 0.15, 0.0) * (1.0 - smoothstep(0.7, 1.6, span));
    }
    return fade * sum / float(TAPS) * 3.5 * occlusion_strength;
}

// How much of the light that air scatters goes this way.
float ray_phase(vec3 direction) {
    float towards = max(dot(direction, light_direction) * 0.5 + 0.5, 0.0);
    return pow(towards, 9.0) * (1.0 - 0.7 * smoothstep(0.3, 0.8, light_direction.y));
}

// The share of the reach that is sunlit air. Steps lengthen with distance, as shafts shrink on the screen.
float sunlit_air(vec3 here, float jitter) {
    vec3 direction = unit(here);
    if (ray_phase(direction) < 0.004) return 0.0;
    float meters = min(length(here), ray_reach);
    float lit = 0.0;
    for (int index = 0; index < ray_steps; index++) {
        float share = (float(index) + jitter) / float(ray_steps);
        float along = meters * share * (0.4 + 0.6 * share);
        int cascade = cascade_for(along);
        if (cascade < cascade_count) {
            vec3 place = shadow_place(cascade, eye + direction * along);
            lit += lit_texel(ivec2(place.xy), place.z);
        } else {
            lit += 1.0;
        }
    }
    lit /= float(ray_steps);
    // Squared, so that a shaft of shadow stands out and half-lit air adds little.
    return lit * lit * sqrt(meters / ray_reach);
}

vec3 surveyed() {
    // A Bayer pattern, which any square of four by four texels averages out.
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int mixed = cell.x ^ cell.y;
    int rank = (mixed & 1) * 8 + (cell.y & 1) * 4 + (mixed & 2) + (cell.y & 2) / 2;
    float jitter = (float(rank) + 0.5) / 16.0;

    vec3 here = offset_at(cell * 2);
    vec3 survey = vec3(0.0, 0.0, coarse_depth(dot(here, view_forward)));
    if (occlusion_strength > 0.0) survey.r = occlusion_at(cell * 2, here, jitter);
    if (ray_strength > 0.0) survey.g = sunlit_air(here, jitter);
    return survey;
}

// A texel's occlusion and rays times its weight, and that weight, which is less the more its depth differs.
vec3 weighed(ivec2 cell, float depth) {
    vec3 survey = texelFetch(picture_aside, clamp(cell, ivec2(0), textureSize(picture_aside, 0) - 1), 0).rgb;
    return vec3(survey.rg, 1.0) * max(1.0 - abs(survey.b - depth) * 30.0, 0.001);
}

vec3 softened() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(picture_aside, cell, 0).b;
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 16; tap++) sum += weighed(cell + ivec2(tap & 3, tap >> 2) - 1, depth);
    return vec3(sum.xy / sum.z, depth);
}

// Occlusion and rays, for a texel of the whole picture.
vec2 survey_at(ivec2 texel, float meters) {
    ivec2 cell = (texel + 1) / 2 - 1;
    vec2 share = vec2(texel - cell * 2) * 0.5 - 0.25;
    float depth = coarse_depth(meters);
    vec3 sum = mix(
        mix(weighed(cell, depth), weighed(cell + ivec2(1, 0), depth), share.x),
        mix(weighed(cell + ivec2(0, 1), depth), weighed(cell + ivec2(1, 1), depth), share.x),
        share.y);
    return sum.xy / sum.z;
}
