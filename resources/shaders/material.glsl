// A material's numbers, times its maps, and the light that leaves it.
uniform vec3 emission;
uniform vec4 finish;      // Metalness, roughness, clearcoat, and the clearcoat's roughness.
uniform vec4 strengths;   // Of the normal map, the occlusion map and transmission; and the alpha cut-off.
uniform vec4 specular;    // What a non-metal reflects head-on, and a weight for all that it reflects.
uniform vec4 sheen;       // Its colour and roughness.
uniform vec3 absorption;  // The share of light that crosses the full thickness is 2 to the power of minus this.
uniform float coatNormalStrength;

vec2 metalAndRoughness() {
    vec2 result = finish.xy;
#ifdef METAL_MAP
    result *= texture(metalMap, uvFor(1)).bg;
#endif
#ifdef GLOSS_MAP
    result.y = 1.0 - (1.0 - result.y) * texture(glossMap, uvFor(5)).a;
#endif
    return clamp(result, 0.0, 1.0);
}

#ifdef TRANSMISSION
float transmission() {
#ifdef TRANSMISSION_MAP
    return strengths.z * texture(transmissionMap, uvFor(6)).r;
#else
    return strengths.z;
#endif
}

// Beer's law. A body whose backs are drawn too absorbs only once.
vec3 unabsorbed() {
#ifdef VOLUME
    float thickness = gl_FrontFacing ? 1.0 : 0.0;
#ifdef THICKNESS_MAP
    thickness *= texture(thicknessMap, uvFor(7)).g;
#endif
    return exp2(-absorption * thickness);
#else
    return vec3(1.0);
#endif
}
#endif

#ifdef LIT
Surface baseLayer(vec3 base, vec3 bumped, vec3 towardsEye) {
    vec2 own = metalAndRoughness();
    Surface s = Surface(bumped, towardsEye, base * (1.0 - own.x), mix(vec3(0.04), base, own.x), 1.0, own.y, vec4(0.0));
#ifdef SPECULAR
    vec4 reflected = specular;
#ifdef SPECULAR_COLOUR_MAP
    reflected.rgb *= texture(specularColourMap, uvFor(8)).rgb;
#endif
#ifdef SPECULAR_MAP
    reflected.a *= texture(specularMap, uvFor(9)).a;
#endif
    reflected = clamp(reflected, 0.0, 1.0);
    s.reflectance = mix(reflected.rgb * reflected.a, base, own.x);
    s.rimReflectance = mix(reflected.a, 1.0, own.x);
#endif
#ifdef SHEEN
    s.sheen = sheen;
#ifdef SHEEN_COLOUR_MAP
    s.sheen.rgb *= texture(sheenColourMap, uvFor(13)).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    s.sheen.a *= texture(sheenRoughnessMap, uvFor(14)).a;
#endif
    s.sheen = clamp(s.sheen, 0.0, 1.0);
#endif
    return s;
}

#ifdef CLEARCOAT
vec3 coated(vec3 light, vec3 front, float side, vec3 towardsEye, float open, float sun) {
    float amount = finish.z;
    Surface coat = Surface(side * front, towardsEye, vec3(0.0), vec3(0.04), 1.0, finish.w, vec4(0.0));
#ifdef COAT_MAP
    amount *= texture(coatMap, uvFor(10)).r;
#endif
#ifdef COAT_ROUGHNESS_MAP
    coat.roughness *= texture(coatRoughnessMap, uvFor(11)).g;
#endif
#ifdef COAT_NORMAL_MAP
    coat.normal = side * mappedNormal(coatNormalMap, uvFor(12), front, coatNormalStrength);
#endif
    return light * (1.0 - amount * specularShare(coat)) + amount * lightOn(coat, open, sun);
}
#endif

// `side` turns the normal of the front towards the eye. `through` is the share of what lies behind.
vec3 lit(vec3 base, vec3 front, float side, vec3 bumped, vec3 towardsEye, out vec3 through) {
    vec3 glow = emission;
    float open = 1.0;
    float sun = 1.0;
#ifdef EMISSION_MAP
    glow *= texture(emissionMap, uvFor(4)).rgb;
#endif
#ifdef OCCLUSION
    open = openness(position, side * front);
#endif
#ifdef OCCLUSION_MAP
    open = min(open, mix(1.0, texture(occlusionMap, uvFor(3)).r, strengths.y));
#endif
#ifdef SUN
    sun = sunlight(position, side * front);
#endif
    Surface s = baseLayer(base, bumped, towardsEye);
    through = vec3(0.0);
#ifdef TRANSMISSION
    // Frosted glass cannot blur what is behind it here, so it turns milky instead.
    float transmitted = transmission();
    float clearness = transmitted * (1.0 - 0.6 * s.roughness);
    vec3 left = unabsorbed();
    through = s.diffuse * left * clearness * unreflected(specularShare(s));
    s.diffuse *= 1.0 - transmitted + (transmitted - clearness) * left;
#endif
    vec3 light = lightOn(s, open, sun) + glow;
#ifdef CLEARCOAT
    light = coated(light, front, side, towardsEye, open, sun);
#endif
    return toneMapped(light);
}
#endif
