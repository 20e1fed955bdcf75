// A card that faces the eye. The normal carries the light's direction, in the card's own axes.
void cumulus_vertex(inout Point point) {
    vec2 corner = vec2(float((0x32 >> vertex_index) & 1), float((0x2c >> vertex_index) & 1));
    vec3 away = normalize(cumulus_place.xyz);
    vec3 right = normalize(cross(away, vec3(0.0, 1.0, 0.0)));
    vec3 up = cross(right, away);
    right *= cumulus_form.y;
    point.position = eye + cumulus_place.xyz + (right * (corner.x * 2.0 - 1.0) + up * (corner.y - 0.1)) * cumulus_place.w;
    point.uv = corner;
    point.color = vec4(cumulus_form.xz, 0.0, 1.0);
    // Light from ahead or behind is turned aside, so that a cloud always has both its tones.
    vec3 light = cloud_light.xyz;
    point.normal = vec3(dot(light, right) * 1.2 + 0.25 * cumulus_form.y * light.y, dot(light, up) * 0.45 + 0.42, -0.02 - dot(light, away) * 0.3);
}
