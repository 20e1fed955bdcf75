// 1 within so many radians of a direction, with an edge of about a pixel.
float sky_disc(vec3 direction, vec3 middle, float radius) {
    float pixel = 2.0 * length(view_up) / viewport.y;
    return 1.0 - smoothstep(radius - pixel, radius + pixel, distance(direction, middle));
}

vec3 sky_moonlight(vec3 direction) {
    vec3 offset = (direction - sky_moon.xyz) / max(sky_moon.w, 0.0001);
    float seas = textureLod(noise_map, vec2(offset.x + offset.z, offset.y) * 0.2 + 0.55, 0.0).r;
    float face = sky_disc(direction, sky_moon.xyz, sky_moon.w) * (1.0 - 0.38 * smoothstep(0.46, 0.54, seas));
    return sky_moon_color.rgb * (face + 0.09 / (1.0 + 0.3 * dot(offset, offset)));
}

// At most one star in each cell of a cube around the eye.
vec3 sky_starlight(vec3 direction) {
    const float CELLS = 30.0;
    vec3 pole = sky_stars.xyz;
    vec3 turned = mix(pole * dot(pole, direction), direction, cos(sky_stars.w))
        + cross(pole, direction) * sin(sky_stars.w);
    vec3 size = abs(turned);
    vec3 facing = size.x > max(size.y, size.z) ? turned.yzx : (size.y > size.z ? turned.zxy : turned);
    vec2 place = facing.xy / facing.z * CELLS + 64.0;
    ivec2 cell = ivec2(place);
    vec3 lot = vec3(
        texelFetch(noise_map, cell, 0).a,
        texelFetch(noise_map, (cell + 37) & 127, 0).a,
        texelFetch(noise_map, (cell + 71) & 127, 0).a);
    float pixel = 2.0 * length(view_up) / viewport.y * CELLS / abs(facing.z);
    float rank = pow(lot.z, 7.0);
    float radius = min(max(0.03 + 0.05 * rank, pixel * 1.1), 0.2);
    float spot = 1.0 - smoothstep(0.0, radius, distance(fract(place), 0.2 + 0.6 * lot.xy));
    float twinkle = 0.8 + 0.2 * sin(beat(3.0) + lot.x * 90.0);
    return mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.9, 0.75), lot.y) * spot * twinkle * (0.1 * lot.z + 1.5 * rank);
}

void sky_surface(inout Surface surface) {
    vec3 direction = unit(ray_at(gl_FragCoord.xy / viewport));
    float from_sun = distance(direction, sky_sun.xyz) / max(sky_sun.w, 0.0001);
    float sun = sky_disc(direction, sky_sun.xyz, sky_sun.w) + 0.1 / (1.0 + 0.6 * from_sun * from_sun);
    vec3 bodies = sky_sun_color.rgb * sun + sky_moonlight(direction);
    if (sky_star_color.b + sky_star_color.g + sky_star_color.r > 0.0) {
        float is_clear = 1.0 - sky_disc(direction, sky_moon.xyz, sky_moon.w * 1.2);
        bodies += sky_star_color.rgb * sky_starlight(direction) * is_clear * smoothstep(0.02, 0.3, direction.y);
    }
    // At the horizon there is only the gradient, which is what fog turns the land into.
    surface.albedo = sky_gradient(direction) + bodies * smoothstep(0.0, 0.03, direction.y);
}
