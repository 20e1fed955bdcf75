void fragment() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    color = texelFetch(colors, texel, 0);
    gl_FragDepth = texelFetch(depths, texel, 0).r;
}
