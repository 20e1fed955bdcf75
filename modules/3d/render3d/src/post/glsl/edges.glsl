// Anti-aliasing in the manner of FXAA: find an edge, follow it to the ends of its stair, and blend across it
// by the pixel's place on that stair. It also stretches the picture to the screen.

float luma_at(vec2 uv) {
    return dot(textureLod(picture, uv, 0.0).rgb, vec3(0.299, 0.587, 0.114));
}

// The texels to where an edge ends, and how the luma changes there.
vec2 edge_end(vec2 start, vec2 way, float luma, float tolerance) {
    vec2 end = vec2(0.0);
    for (int stride = 0; stride < 6; stride++) {
        end.x += 1.0 + 0.25 * float(stride * stride);
        end.y = luma_at(start + way * end.x) - luma;
        if (abs(end.y) > tolerance) break;
    }
    return end;
}

vec3 smoothed() {
    vec2 uv = picture_uv;
    vec3 color = textureLod(picture, uv, 0.0).rgb;
    if (has_anti_aliasing == 0) return color;

    vec2 texel = 1.0 / viewport;
    vec2 right = vec2(texel.x, 0.0);
    vec2 down = vec2(0.0, texel.y);
    float middle = luma_at(uv);
    vec2 before = vec2(luma_at(uv - right), luma_at(uv - down));
    vec2 after = vec2(luma_at(uv + right), luma_at(uv + down));
    vec2 highs = max(max(before, after), middle);
    vec2 lows = min(min(before, after), middle);
    float high = max(highs.x, highs.y);
    float range = high - min(lows.x, lows.y);
    if (range < max(0.03, high * 0.08)) return color;

    vec2 upper = vec2(luma_at(uv - right - down), luma_at(uv + right - down));
    vec2 lower = vec2(luma_at(uv - right + down), luma_at(uv + right + down));
    vec2 bend = 2.0 * abs(before + after - 2.0 * middle)
        + abs(vec2(upper.x + upper.y, upper.x + lower.x) - 2.0 * before.yx)
        + abs(vec2(lower.x + lower.y, upper.y + lower.y) - 2.0 * after.yx);
    bool is_level = bend.y >= bend.x;
    vec2 along = is_level ? right : down;
    vec2 sides = (is_level ? vec2(before.y, after.y) : vec2(before.x, after.x)) - middle;
    bool is_before = abs(sides.x) >= abs(sides.y);
    float jump = is_before ? sides.x : sides.y;
    vec2 across = (texel - along) * (is_before ? -1.0 : 1.0);

    vec2 back = edge_end(uv + 0.5 * across, -along, middle + 0.5 * jump, 0.25 * abs(jump));
    vec2 ahead = edge_end(uv + 0.5 * across, along, middle + 0.5 * jump, 0.25 * abs(jump));
    vec2 nearer = back.x < ahead.x ? back : ahead;
    float stair = nearer.y * jump > 0.0 ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;

    // A speck has no stair, so it is blended by how much it stands out.
    float around = dot(2.0 * (before + after) + upper + lower, vec2(1.0 / 12.0));
    float speck = smoothstep(0.0, 1.0, abs(around - middle) / range);
    return textureLod(picture, uv + across * max(stair, 0.5 * speck * speck), 0.0).rgb;
}
