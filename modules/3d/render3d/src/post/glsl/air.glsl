// Occlusion, god rays, fog and the sight, in one pass.

// The integral of the fog's density along a ray.
float fog_depth(vec3 direction, float meters) {
    float start = clamp((eye.y - fog_base) / fog_height, -8.0, 60.0);
    float climb = clamp(start + direction.y * meters / fog_height, -8.0, 60.0) - start;
    float mean = abs(climb) < 0.01 ? exp(-start - 0.5 * climb) : (exp(-start) - exp(-start - climb)) / climb;
    return fog_density * meters * mean;
}

vec3 through_fog(vec3 color, vec3 direction, float meters) {
    vec3 clear = exp(-fog_depth(direction, meters) * fog_spectrum - mist_density * meters);
    // Thin haze takes some of the zenith's colour, so that hills are blue or violet under a warm horizon.
    vec3 haze = sky_gradient(vec3(direction.x, direction.y * 0.2, direction.z));
    haze = mix(haze, zenith_color, 0.68 * clear.g);
    color = color * min(clear, clear.g) + haze * (1.0 - clear);
    // It melts late, since land that cannot be seen still hides the clouds behind it.
    float melted = smoothstep(0.75 * fog_end, fog_end, meters);
    return mix(color, sky_gradient(direction), melted * melted * melted);
}

vec3 through_murk(vec3 color, vec3 direction, float meters) {
    vec3 far = mix(murk_below, murk_above, smoothstep(-0.55, 0.5, direction.y));
    return mix(far, color, exp(-murk_density * meters));
}

vec3 in_sight(vec3 color, vec3 place, bool is_marked) {
    float within = sight_radius - distance(place.xz, sight_center);
    float luma = dot(color, vec3(0.2126, 0.7152, 0.0722));
    vec3 seen = is_marked ? sight_glow * (0.45 + 0.8 * min(luma, 1.0)) : luma * vec3(0.3, 0.33, 0.38);
    // It widens with distance, and spans two pixels of level ground, or the far side would break into dashes.
    float meters = distance(place, eye);
    float pixel = 2.0 * length(view_up) / viewport.y * meters * min(meters / (abs(eye.y - place.y) + 0.001), 20.0);
    float width = max(0.12 + 0.014 * meters, pixel);
    float ring = 1.0 - smoothstep(0.3 * width, width, abs(within));
    float wake = step(0.0, within) * exp(-abs(within) * 0.7) * 0.1;
    return mix(color, seen, smoothstep(0.0, width, within)) + sight_ring * (ring + wake) * min(sight_radius, 1.0);
}

vec3 aired() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 lit = texelFetch(picture, texel, 0);
    float depth = depth_at(texel);
    bool is_sky = depth >= 1.0;
    vec3 offset = offset_at(texel);
    vec3 direction = unit(offset);

    vec2 survey = vec2(0.0);
    if (occlusion_strength + ray_strength > 0.0) survey = survey_at(texel, meters_ahead(depth));
    vec3 color = max(lit.rgb, 0.0) * mix(vec3(1.0), occlusion_tint, survey.x * min(lit.a * 2.0, 1.0));
    vec3 rays = light_color * ray_strength * ray_phase(direction) * survey.y;

    if (has_murk != 0) {
        color = through_murk(color + rays, direction, length(offset));
    } else {
        if (has_fog != 0 && !is_sky) color = through_fog(color, direction, length(offset));
        // The rays are close by, so the fog behind them does not dim them.
        color += rays;
    }
    if (sight_radius > 0.0 && !is_sky) color = in_sight(color, eye + offset, lit.a > 0.75);
    return color;
}
