// `tile_place` is a tile's least x and z, the side of its cells, and its skirt. `tile_slot` is its column
// and row in the atlas, and the distances between which it morphs.
void tile_vertex(inout Point point) {
    vec2 place = tile_place.xy + tile_cell.xy * tile_place.z;
    float meters = length(vec3(place - tile_eye.xy, tile_eye.z));
    float morph = clamp((meters - tile_slot.z) / (tile_slot.w - tile_slot.z), 0.0, 1.0);

    ivec2 at = ivec2(tile_slot.xy * 33.0 + tile_cell.xy) * ivec2(2, 1);
    float own = texelFetch(tile_heights, at, 0).r;
    float coarse = texelFetch(tile_heights, at + ivec2(1, 0), 0).r;
    point.position = vec3(place.x, mix(own, coarse, morph) - tile_cell.z * tile_place.w, place.y);
    point.root = point.position;

    vec2 texel = tile_slot.xy * 66.0 + tile_cell.xy;
    vec2 lean = mix(
        texelFetch(tile_paint, ivec2(texel) + ivec2(0, 33), 0).xy,
        texelFetch(tile_paint, ivec2(texel) + ivec2(33, 33), 0).xy, morph) * 2.0 - 1.0;
    point.normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
    tile_texel = vec3(texel + 0.5, morph);
}
