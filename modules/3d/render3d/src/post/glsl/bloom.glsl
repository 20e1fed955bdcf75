// What a colour has over the threshold. The cap keeps one blazing pixel from flashing.
vec3 excess_at(vec2 uv) {
    vec3 color = min(texture(picture, uv).rgb, 1000.0);
    float peak = max(max(color.r, color.g), max(color.b, 0.0001));
    float over = clamp(peak - bloom_threshold, 0.0, 8.0);
    return color * over * over / ((over + 0.3) * peak);
}

// Four filtered taps cover the sixteen texels that become one.
vec3 picked() {
    vec2 texel = 1.0 / viewport;
    vec2 across = vec2(texel.x, -texel.y);
    return 0.25 * (excess_at(picture_uv + texel) + excess_at(picture_uv - texel)
        + excess_at(picture_uv + across) + excess_at(picture_uv - across));
}

vec3 blurred(float texels) {
    vec2 reach = texels / vec2(textureSize(picture, 0));
    vec2 across = vec2(reach.x, -reach.y);
    return (2.0 * texture(picture, picture_uv).rgb
        + texture(picture, picture_uv + reach).rgb + texture(picture, picture_uv - reach).rgb
        + texture(picture, picture_uv + across).rgb + texture(picture, picture_uv - across).rgb) / 6.0;
}
