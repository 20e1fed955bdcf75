// Follows an `effect` function. Lengths are in the target's pixels.

vec2 image_size() {
    return stage_look.z == 0u ? vec2(1.0) : vec2(stage_look.zw);
}

// It stays half a pixel inside the region, so that no neighbour on the sheet bleeds in.
vec4 image(vec2 uv) {
    if (stage_look.z == 0u) {
        return vec4(1.0);
    }
    vec2 size = vec2(stage_look.zw);
    vec2 texel = vec2(stage_look.xy & uvec2(32767u)) + clamp(uv * size, vec2(0.5), size - 0.5);
    vec4 color;
    if (stage_look.x >= 32768u) {
        color = texelFetch(stage_sheet, ivec2(texel), 0);
    } else {
        color = textureLod(stage_sheet, texel / vec2(textureSize(stage_sheet, 0)), 0.0);
    }
    return stage_look.y >= 32768u ? color.aaaa : color;
}

float stage_rounded(vec2 point, vec2 reach, float radius) {
    vec2 past = abs(point) - reach + radius;
    return length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - radius;
}

// The level of the ellipse over its slope, which is exact for a circle and near any edge.
float stage_ellipse(vec2 point, vec2 reach) {
    float level = length(point / reach);
    return level < 1e-4 ? -min(reach.x, reach.y) : level * (level - 1.0) / length(point / reach / reach);
}

// Inner sides are cut hard. The point comes from the pixel itself and is off its centre, so that of
// two triangles that share a side, just one takes it.
float stage_triangle() {
    vec2 a = stage_sides.xy;
    vec2 b = stage_sides.zw;
    vec2 point = gl_FragCoord.xy + vec2(0.0137, 0.0071) - stage_anchor;
    float area = a.x * b.y - a.y * b.x;
    vec2 along = vec2(point.x * b.y - point.y * b.x, a.x * point.y - a.y * point.x);
    vec3 lengths = max(vec3(length(b - a), length(b), length(a)), vec3(1e-6));
    vec3 inside = vec3(area - along.x - along.y, along) * sign(area) / lengths;
    vec3 is_outer = vec3((uvec3(stage_look.y) >> uvec3(0u, 1u, 2u)) & uvec3(1u));
    vec3 cover = mix(step(vec3(0.0), inside), clamp(inside + 0.5, vec3(0.0), vec3(1.0)), is_outer);
    return min(cover.x, min(cover.y, cover.z)) * abs(sign(area));
}

float stage_coverage() {
    if (stage_look.z != 0u || stage_look.x == 0u) {
        return 1.0;
    }
    if (stage_look.x == 3u) {
        return stage_triangle();
    }
    vec2 reach = max(vec2(length(stage_sides.xy), length(stage_sides.zw)) / 2.0, vec2(1e-6));
    vec2 point = (stage_uv * 2.0 - 1.0) * reach;
    float shorter = min(reach.x, reach.y);
    vec2 lengths = vec2(stage_look.yw) / 65535.0 * shorter;
    float outside = stage_look.x == 1u ? stage_rounded(point, reach, lengths.x) : stage_ellipse(point, reach);
    // A band, so that what is thinner than a pixel fades. A fill is one that reaches right across.
    float band = stage_look.w == 0u || stage_look.w == 65535u ? 2.0 * shorter : lengths.y;
    return clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - band, 0.0, 1.0);
}

void fragment() {
    stage_output = effect(stage_uv, stage_tint) * stage_coverage();
}
