// Spreads an instance over four vertices. `Look`, in instance.rs, says what `stage_kind` holds.
// stage_view is the view's corner, its scale, and whether it snaps. stage_surface is the viewport's
// corner, and two over the size of the target.

vec4 vertex() {
    vec2 unit = vec2(float(vertex_index & 1), float(vertex_index >> 1));
    bool is_upright = (stage_axes.y == 0.0 && stage_axes.z == 0.0) || (stage_axes.x == 0.0 && stage_axes.w == 0.0);
    uvec4 look = stage_kind;
    bool is_image = look.z != 0u;
    bool snaps = stage_view.w > 0.0 && is_upright && (is_image ? look.x >= 32768u : look.x == 0u);
    if (!is_image && look.x == 0u && !is_upright && stage_view.w == 0.0) {
        // A plain rectangle that is turned has no neighbours to meet, so its edges are smoothed.
        look.x = 1u;
    }

    vec4 sides = stage_axes * stage_view.z;
    if (!is_image && look.x != 0u) {
        // A smooth edge needs a pixel outside the figure. A sliver gets no more than 16 along it.
        vec2 lengths = max(vec2(length(sides.xy), length(sides.zw)), vec2(1e-6));
        float area = max(abs(sides.x * sides.w - sides.y * sides.z), 1e-12);
        unit += (unit * 2.0 - 1.0) * min(lengths.yx / area, 16.0 / lengths);
    }

    vec2 corner = stage_corner - stage_view.xy;
    vec2 point = corner + stage_axes.xy * unit.x + stage_axes.zw * unit.y;
    if (snaps) {
        // Just over a half, so that the edges of a sprite at a half all round one way.
        point = floor(point + 0.501);
    }

    stage_uv = unit;
    stage_tint = vec4(stage_color.rgb * stage_color.a, stage_color.a);
    stage_look = look;
    stage_sides = sides;
    stage_anchor = stage_surface.xy + corner * stage_view.z;
    vec2 clip = (stage_surface.xy + point * stage_view.z) * stage_surface.zw - 1.0;
    return vec4(clip.x, -clip.y, 0.0, 1.0);
}
