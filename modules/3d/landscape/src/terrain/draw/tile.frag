// A tile gives broad colour, and fields whose edges lie at a half. All that is finer than its cells is
// made here, from noise whose periods divide 4,096 m, so that it holds still when the origin shifts.

// The upper or the lower pair of a tile's squares, morphed.
vec4 tile_square(float top) {
    vec2 uv = (tile_texel.xy + vec2(0.0, top)) / tile_map.zw;
    vec4 coarse = textureLod(tile_paint, uv + vec2(33.0 / tile_map.z, 0.0), 0.0);
    return mix(textureLod(tile_paint, uv, 0.0), coarse, tile_texel.z);
}

// From -1 to 1. The map is turned by whole steps, which hides its grid and keeps its period.
vec3 tile_noise(vec2 place, float period) {
    vec2 turned = vec2(2.0 * place.x + place.y, 2.0 * place.y - place.x);
    return texture(noise_map, turned / period).rgb * 2.0 - 1.0;
}

// A step at 0 that is never sharper than a pixel.
float tile_edge(float value, float softness) {
    float width = max(fwidth(value) * 0.7, softness);
    return smoothstep(-width, width, value);
}

// Noise as three flat tones, like dabs of a brush.
float tile_dabs(float noise, float softness) {
    return tile_edge(noise - 0.16, softness) + tile_edge(noise + 0.16, softness) - 1.0;
}

// Three numbers from -1 to 1 for a cell.
vec3 tile_hash(ivec3 cell) {
    uvec3 bits = uvec3(cell) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
    return vec3(uvec3(mixed >> 2u, mixed >> 12u, mixed >> 22u) & uvec3(1023u)) / 511.5 - 1.0;
}

// Rock as leaning blocks around scattered sites: the block's tilt, and how near a joint is, from 0 to 1.
vec4 tile_facet(vec3 place, float size) {
    vec3 at = vec3(place.x + 0.3 * place.y, 0.7 * place.y, place.z + 0.2 * place.y) / size;
    ivec3 wrap = ivec3(int(4096.0 / size) - 1, 1023, int(4096.0 / size) - 1);
    vec2 nearest = vec2(9.0);
    vec3 tilt = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 cell = ivec3(floor(at)) + ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 site = tile_hash(cell & wrap);
        vec3 way = vec3(cell) + 0.36 * site - at;
        float away = dot(way, way);
        if (away < nearest.x) tilt = site.yzx;
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return vec4(tilt, 1.0 - smoothstep(0.0, 0.05, nearest.y - nearest.x));
}

// Two sizes of block, chosen so that each covers tens of pixels however far it is.
vec4 tile_crag(vec3 place, float meters) {
    float level = clamp(0.5 * log2(1.0 + meters / 55.0), 0.0, 2.999);
    float size = float(2 << (2 * int(level)));
    float fade = smoothstep(0.55, 1.0, fract(level));
    vec4 crag = tile_facet(place, 4.0 * size) * vec4(1.0, 1.0, 1.0, 0.5 + 0.5 * fade);
    crag += tile_facet(place, size) * (1.0 - fade) * vec4(0.7, 0.7, 0.7, 1.0);
    crag.xyz *= 1.0 - 0.3 * fade;
    if (fade > 0.0) crag += tile_facet(place, 16.0 * size) * fade * vec4(1.0, 1.0, 1.0, 0.5);
    return crag;
}

// Level beds of rock, each with a tone of its own and a shadow under its lip.
float tile_beds(float beds) {
    beds += 0.4 * sin(beds * 2.3);
    float width = fwidth(beds);
    float lip = smoothstep(0.72, 1.0, fract(beds)) * (1.0 - smoothstep(1.0 - width, 1.0, fract(beds)));
    return (0.6 * tile_hash(ivec3(int(floor(beds)), 0, 0)).x - lip) * (1.0 - smoothstep(0.1, 0.35, width));
}

void tile_surface(inout Surface surface) {
    vec4 soil = tile_square(0.0);
    vec4 form = tile_square(33.0);
    vec2 lean = form.xy * 2.0 - 1.0;
    vec3 normal = unit(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y));
    vec3 place = surface.position + vec3(tile_map.x, 0.0, tile_map.y);
    float meters = distance(surface.position, eye);
    float far = smoothstep(80.0, 700.0, meters);
    float steepness = smoothstep(0.15, 0.65, length(lean));

    // The finer two are sheared by height, or a cliff would stretch them into stripes. On the broader two
    // those stripes are gullies.
    vec2 sheared = place.xz + place.y * vec2(0.31, -0.23);
    vec3 grain = tile_noise(sheared, 32.0);
    vec3 clump = tile_noise(sheared, 256.0);
    vec3 gully = tile_noise(place.xz, 1024.0);
    vec3 range = tile_noise(place.xz, 4096.0);

    float dabs = 0.7 * tile_dabs(clump.r + 0.25 * grain.g, 0.015);
    dabs += 0.5 * (1.0 - far) * tile_dabs(grain.r + 0.3 * grain.b, 0.03);
    dabs += 0.9 * far * tile_dabs(gully.g + 0.25 * clump.g, 0.01);
    dabs *= tile_look.x;
    vec3 albedo = to_linear(soil.rgb) * (1.0 + dabs * vec3(0.17, 0.1, 0.0));

    float ripples = tile_look.x * tile_dabs(grain.g + 0.5 * grain.b, 0.04);
    float above_sand = place.y - tile_sand.w + 0.5 * clump.g + 0.15 * grain.r;
    albedo = mix(tile_sand.rgb * (1.0 + 0.05 * ripples), albedo, tile_edge(above_sand, 0.01));

    // Metres inside the edge. The verge is worn, and the middle trodden pale.
    float in_path = (soil.a - 0.5) * 16.0 + 0.5 * grain.r + 0.1 * grain.b + 0.25 * clump.b;
    albedo = mix(albedo, tile_path.rgb * 0.7, 0.2 * tile_edge(in_path + 0.35 + 0.5 * grain.g, 0.04));
    float trodden = 0.84 + 0.16 * tile_edge(in_path - 0.45 + 0.6 * grain.g, 0.04) + 0.05 * ripples;
    albedo = mix(albedo, tile_path.rgb * trodden, tile_edge(in_path, 0.015));

    float beds = tile_beds(place.y / 2.2 + 1.2 * clump.r + 0.1 * grain.r);
    beds = 0.7 * beds + tile_beds(place.y / 17.0 + 0.9 * gully.r + 0.08 * clump.g);
    vec4 crag = vec4(0.0);
    float rocky = smoothstep(0.2, 0.35, max(form.z, form.w));
    if (rocky > 0.0) crag = rocky * tile_crag(place, meters);
    vec2 folds = steepness * far * (0.35 * gully.rg + 0.6 * range.gb);
    vec3 folded = normal + tile_look.y * vec3(folds.x, 0.0, folds.y);
    vec3 craggy = unit(folded + tile_look.y * (0.1 + 0.18 * steepness) * crag.xyz);

    // Faces that look up are bleached and warm, and the others cool, so rock keeps its form in flat light.
    float cracks = crag.w * (1.0 - far) * smoothstep(0.05, 0.35, grain.g + 0.6 * clump.b);
    float tone = 0.6 * (craggy.y - 0.6) + tile_look.y * (0.11 * crag.x - 0.3 * cracks);
    tone += 0.22 * tile_look.z * steepness * beds + 0.03 * dabs;
    vec3 rock = tile_rock.rgb * max(1.0 + tone * vec3(1.2, 1.05, 0.8), 0.0);

    // Grass and snow keep to the blocks that lie flat. Close by, rock gives way, so that no blade stands on it.
    float fray = 0.02 * grain.r + 0.05 * clump.g + far * (0.1 * gully.r + 0.1 * range.g) - 0.06 * crag.y;
    float in_rock = form.z - 0.5 + fray - 0.05 * (1.0 - far);
    float bare = tile_edge(in_rock, 0.001);
    float snow = tile_edge(form.w - 0.5 - 1.6 * fray + 0.12 * far * range.b, 0.001);
    albedo *= 1.0 - (1.0 - far) * vec3(0.24, 0.15, 0.0) * tile_edge(in_rock + 0.07 + 0.5 * fray, 0.005);
    surface.albedo = mix(mix(albedo, rock, bare), tile_snow.rgb * (1.0 + tone * vec3(0.45, 0.35, 0.1)), snow);
    surface.normal = unit(mix(mix(normal, folded, 0.6), craggy, max(bare, snow)));
}
