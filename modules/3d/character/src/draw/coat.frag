// `coat_style` is the alpha under which there is a hole, 1 if the sphere map is added, and 1 if the outline
// has a colour of its own.

// An outline is tinted by the albedo. Where it must not be, the albedo is white and the colour is here alone.
vec3 coat_paint;

// For each axis, `coat_wrap` has 1 if the image must not repeat, and then 1 if it is mirrored. The texture
// itself repeats, so half a texel of the coarser mipmap in use is left out at each end.
vec4 coat_texel(vec2 uv) {
    vec2 size = vec2(textureSize(coat_image, 0));
    float level = log2(max(max(length(dFdx(uv * size)), length(dFdy(uv * size))), 1.0));
    vec2 margin = min(0.5 * exp2(ceil(level)) / size, 0.5);
    vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), coat_wrap.zw);
    return textureLod(coat_image, mix(uv, clamp(folded, margin, 1.0 - margin), coat_wrap.xy), level);
}

void coat_surface(inout Surface surface) {
    vec4 texel = coat_texel(surface.uv);
    vec3 right = unit(cross(view_up, surface.to_eye));
    vec2 facing = vec2(dot(surface.normal, right), dot(surface.normal, cross(right, surface.to_eye)));
    vec3 sphere = texture(coat_sphere, 0.5 + 0.495 * facing).rgb;
    // Artists tune sphere maps where they are mixed with colours as those are stored.
    vec3 stored = texel.rgb * pow(coat_color.rgb, vec3(1.0 / 2.2));
    coat_paint = surface.albedo * to_linear(mix(stored * sphere, min(stored + sphere, 1.0), coat_style.y));

    surface.albedo = mix(coat_paint, vec3(1.0), coat_style.z);
    surface.alpha *= texel.a * coat_color.a;
    // Screen-space occlusion dirties a face.
    surface.occlusion = 0.3;
    if (surface.alpha < coat_style.x) discard;
}

void coat_light(Surface surface, inout vec3 color) {
    float shade = 1.0 - (0.5 + 0.5 * dot(surface.normal, light_direction)) * surface.shadow;
    // The image repeats, so half a texel at each end is left out.
    float margin = 0.5 / float(textureSize(coat_toon, 0).y);
    vec3 toon = textureLod(coat_toon, vec2(0.5, clamp(shade, margin, 1.0 - margin)), 0.0).rgb;
    color += coat_paint * to_linear(toon) * toon_lighting(surface) + coat_emission.rgb;
}
