// Every pattern here repeats within 512 m and within the hour, so that none jumps.

// The metres that a pixel covers on a level surface.
float water_footprint(vec3 place) {
    vec3 offset = place - eye;
    return 2.0 * length(view_up) / viewport.y * length(offset) * inversesqrt(max(abs(unit(offset).y), 0.01));
}

// Two noises about 0, which repeat in `meters` and slide by `drift` times that in two minutes.
vec2 water_noise(vec3 place, vec2 meters, vec2 drift) {
    float level = log2(max(water_footprint(place) * 128.0 / meters.y, 1.0));
    return textureLod(noise_map, place.xz / meters + fract(time / 120.0) * drift, level).rg - 0.5;
}

vec2 water_slope(vec3 place) {
    return water_look.x * (0.1 * water_noise(place, vec2(128.0, 64.0), vec2(0.0, 1.0))
        + 0.17 * water_noise(place, vec2(32.0, 16.0), vec2(1.0, -2.0))
        + 0.17 * water_noise(place, vec2(8.0, 4.0), vec2(-3.0, 5.0)).yx);
}

// A net of bright lines: the borders of cells whose middles go round.
float water_net(vec3 place) {
    float blur = 4.0 * length(view_up) / viewport.y * distance(place, eye);
    if (blur > 0.4) return 0.0;
    vec2 point = place.xz + 1.1 * water_noise(place, vec2(8.0), vec2(2.0, 3.0));
    vec2 nearest = vec2(9.0);
    for (int index = 0; index < 9; index++) {
        ivec2 cell = ivec2(floor(point)) + ivec2(index % 3, index / 3) - 1;
        float lot = texelFetch(noise_map, cell & 127, 0).a;
        float gap = distance(point, vec2(cell) + 0.5 + 0.36 * sin(beat(6.0) + lot * vec2(40.0, 97.0)));
        nearest = vec2(min(nearest.x, gap), min(nearest.y, max(nearest.x, gap)));
    }
    float border = (nearest.y - nearest.x) / (0.1 + nearest.x * nearest.x * 1.6);
    float line = 1.0 - smoothstep(0.03, 0.14 + 2.5 * blur, border);
    float patches = 0.2 + 0.8 * smoothstep(-0.14, 0.14, water_noise(place, vec2(32.0), vec2(-1.0, 2.0)).x);
    return (0.7 * line + 0.3 * (1.0 - smoothstep(0.0, 0.8, border))) * patches * (1.0 - smoothstep(0.03, 0.4, blur));
}

ivec2 water_texel(vec2 uv) {
    return clamp(ivec2(uv * viewport), ivec2(0), ivec2(viewport) - 1);
}

// What the picture so far shows at a texel. The sky is a thousand kilometres off.
vec3 water_place_behind(ivec2 texel) {
    float depth = texelFetch(behind_depth, texel, 0).r;
    return eye + ray_at((vec2(texel) + 0.5) / viewport) * (depth < 1.0 ? meters_ahead(depth) : 1e6);
}

// The texel that shows through the surface. Whole texels are read, so no neighbour in front bleeds in.
ivec2 water_refracted(vec3 place, vec2 bend) {
    ivec2 texel = water_texel(gl_FragCoord.xy / viewport + bend);
    bool is_across = (water_place_behind(texel).y - place.y) * (eye.y - place.y) < 0.0;
    return is_across ? texel : ivec2(gl_FragCoord.xy);
}

vec3 water_floor(ivec2 texel, vec3 bed, float level) {
    vec3 color = texelFetch(behind_color, texel, 0).rgb;
    float depth = level - bed.y;
    float reach = smoothstep(0.0, 0.4, depth) * (1.0 - smoothstep(0.0, 4.0 * water_shallows.w, depth));
    if (reach <= 0.0) return color;
    // The net falls along the light, so that it marks walls too.
    float net = water_net(bed + light_direction * vec3(depth, 0.0, depth) * 0.7);
    if (net <= 0.0) return color;
    float sun = 0.25 + 0.75 * shadow_at(bed, vec3(0.0, 1.0, 0.0));
    return color + (color + 0.1 * light_color) * min(light_color.g * 2.0, 1.0) * net * reach * sun * water_look.w;
}

// What light keeps of its colour, for a share of the water's own.
vec3 water_stain(float share) {
    vec3 tint = water_shallows.rgb;
    return mix(vec3(1.0), tint / max(max(tint.r, tint.g), max(tint.b, 0.0001)), share);
}

vec3 water_daylight() {
    return sky_light + light_color * (0.35 + 0.45 * max(light_direction.y, 0.0));
}

vec2 water_on_screen(vec3 offset) {
    vec2 across = vec2(
        dot(offset, view_right) / dot(view_right, view_right), -dot(offset, view_up) / dot(view_up, view_up));
    return 0.5 + 0.5 * across / max(dot(offset, view_forward), 0.0001);
}

// The sky, with whatever the picture so far has that way: clouds, or far land.
vec3 water_mirrored(vec3 place, vec3 direction) {
    vec3 sky = sky_gradient(direction);
    float meters = distance(water_place_behind(water_texel(water_on_screen(direction))), eye);
    vec2 uv = water_on_screen(place - eye + direction * max(meters, 4.0 * distance(place, eye)));
    vec3 found = water_place_behind(water_texel(uv));
    meters = distance(found, eye);
    vec2 inside = smoothstep(vec2(-0.2, 0.0), vec2(-0.05, 0.08), min(uv, 1.0 - uv));
    float is_beyond = smoothstep(0.9, 1.3, meters / distance(place, eye)) * step(place.y, found.y);
    // Fog comes later, so far land is hazed here.
    float clarity = meters > 5e5 ? 1.0 : exp(-meters / 2500.0);
    vec3 seen = min(texelFetch(behind_color, water_texel(uv), 0).rgb, 1.5);
    return mix(sky, seen, inside.x * inside.y * is_beyond * clarity);
}

// A band along the shore, and broken lines that run in towards it.
float water_foam(vec3 place, float depth) {
    float share = depth / max(water_look.y, 0.0001);
    if (share > 4.0) return 0.0;
    vec2 noise = water_noise(place, vec2(8.0), vec2(2.0, 1.0));
    float lace = water_noise(place, vec2(2.0), vec2(-3.0, 4.0)).x;
    float reach = share + noise.x * 1.4 + lace * 1.3 * min(share * 3.0, 1.0) + 0.15 * sin(beat(5.0));
    float band = 1.0 - 0.55 * smoothstep(0.3, 0.34, reach) - 0.45 * smoothstep(0.8, 0.84, reach);
    float crest = sin(share * 3.2 + noise.x * 4.0 + beat(5.0)) + noise.y * 1.6 + lace * 0.7 - share * 0.14;
    float foam = max(band, 0.55 * smoothstep(0.72, 0.76, crest) * (1.0 - smoothstep(2.5, 4.0, share)));
    return foam * smoothstep(0.0, 0.04, share) * (1.0 - 0.8 * smoothstep(0.2, 2.0, water_footprint(place)));
}

vec3 water_from_above(vec3 place, vec3 direction, vec2 slope) {
    float straight = max(place.y - water_place_behind(ivec2(gl_FragCoord.xy)).y, 0.0);
    ivec2 texel = water_refracted(place, slope * min(straight, 1.5) * 2.0 / (2.0 + distance(place, eye)));
    vec3 bed = water_place_behind(texel);
    float share = clamp((place.y - bed.y) / max(water_shallows.w, 0.0001), 0.0, 1.0);
    vec3 color = mix(water_shallows.rgb, water_deep.rgb, smoothstep(0.1, 1.0, share)) * water_daylight();
    if (share < 1.0) {
        vec3 seen = water_floor(texel, bed, place.y) * water_stain(1.0 - exp(-share * 7.0));
        color = mix(color, seen, pow(1.0 - share, 2.2));
    }

    vec3 bounce = reflect(direction, unit(vec3(slope.x, 1.0, slope.y) * vec3(0.55, 1.0, 0.55)));
    bounce.y = abs(bounce.y);
    float fresnel = 0.04 + 0.96 * pow(clamp(1.0 - 0.5 * (bounce.y - direction.y), 0.0, 1.0), 5.0);
    color = mix(color, water_mirrored(place, bounce), fresnel * water_deep.w * smoothstep(0.0, 0.3, straight));

    vec2 chop = slope * 2.2 + 0.4 * water_look.x * water_noise(place, vec2(4.0, 2.0), vec2(7.0, -9.0));
    float aim = dot(reflect(direction, unit(vec3(chop.x, 1.0, chop.y))), light_direction);
    float glint = (0.1 * smoothstep(0.984, 0.986, aim) + smoothstep(0.9972, 0.998, aim)) * water_look.z;
    float foam = water_foam(place, straight);
    if (glint + foam <= 0.0) return color;
    vec3 sun = light_color * shadow_at(place, vec3(0.0, 1.0, 0.0));
    return mix(color + sun * glint, 0.9 * (sky_light + 0.75 * sun), foam);
}

// The world above shows through a round window overhead. Beyond that the surface is a mirror of the water.
vec3 water_from_below(vec3 place, vec3 direction, vec2 slope) {
    vec3 glow = (water_shallows.rgb + 0.12) * water_daylight();
    vec3 above = min(texelFetch(behind_color, water_refracted(place, slope * 0.4), 0).rgb, 1.5);
    float steepness = direction.y + 2.5 * (slope.x + slope.y);
    float window = 0.25 * smoothstep(0.3, 0.33, steepness) + 0.75 * smoothstep(0.56, 0.6, steepness);
    vec3 color = mix(glow * 0.8, glow * 1.2 + above * 0.75 + 0.25 * light_color, window) + glow * 0.9 * water_net(place);
    float aim = dot(unit(direction + vec3(slope.x, 0.0, slope.y) * 2.0), unit(light_direction + vec3(0.0, 0.6, 0.0)));
    return color + light_color * water_look.z * (0.12 * smoothstep(0.95, 0.96, aim) + smoothstep(0.99, 0.994, aim));
}

void water_surface(inout Surface surface) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 place = surface.position;
    vec3 direction = unit(ray_at(gl_FragCoord.xy / viewport));
    vec3 behind = water_place_behind(texel);
    surface.occlusion = 0.0;
    if (eye.y >= place.y) {
        surface.albedo = water_from_above(place, direction, water_slope(place));
    } else if (behind.y > place.y) {
        surface.albedo = water_from_below(place, direction, water_slope(place));
    } else {
        // A geometry that covers the picture gets here, for what is in the water with the eye.
        float mark = texelFetch(behind_color, texel, 0).a;
        if (mark > 0.75) discard;
        surface.albedo = water_floor(texel, behind, place.y) * water_stain(0.65 - 0.65 * exp((behind.y - place.y) * 0.4));
        surface.occlusion = mark * 2.0;
    }
}
