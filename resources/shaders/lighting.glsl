// glTF's metallic-roughness model under an environment, a sun and the model's lamps.
#include "shadows.glsl"

uniform samplerCube radiance;
uniform mat3 environmentFromNear;
uniform float radianceSide;
uniform float environmentStrength;
uniform vec3 sunStrength;
uniform vec4 irradiance[9];
// For each lamp: position and reach (negative if directional); axis and outer cosine; colour and inner cosine.
uniform vec4 lamps[3 * 8];
uniform int lampCount;

struct Surface {
    vec3 normal;
    vec3 towardsEye;
    vec3 diffuse;
    vec3 reflectance; // Head-on.
    float rimReflectance;
    float roughness;
    vec4 sheen; // Its colour and roughness.
};

vec3 diffuseLight(vec3 direction) {
    vec3 n = environmentFromNear * direction;
    vec4 sum = irradiance[0] + irradiance[1] * n.x + irradiance[2] * n.y + irradiance[3] * n.z +
               irradiance[4] * (n.x * n.y) + irradiance[5] * (n.y * n.z) + irradiance[6] * (n.z * n.x) +
               irradiance[7] * (3.0 * n.y * n.y - 1.0) + irradiance[8] * (n.x * n.x - n.z * n.z);
    return max(sum.rgb, 0.0) * environmentStrength;
}

// `ambient` is the diffuse light, which the widest lobes come close to.
vec3 reflectedLight(Surface s, vec3 ambient) {
    float spread = s.roughness * s.roughness;
    vec3 direction = normalize(mix(reflect(-s.towardsEye, s.normal), s.normal, spread * spread));
#ifdef MATT
    vec3 sharp = diffuseLight(direction) * 1.1;
#else
    float level = log2(max(spread * radianceSide * 0.9, 1.0));
    vec3 sharp = textureLod(radiance, environmentFromNear * direction, level).rgb * environmentStrength;
#endif
    return mix(sharp, ambient, smoothstep(0.2, 1.0, spread));
}

// The share of even light that is reflected. Light that bounces between facets is kept, so white reflects it all.
vec3 specularShare(Surface s) {
    float grazing = 1.0 - clamp(dot(s.normal, s.towardsEye), 0.0, 1.0);
    float square = grazing * grazing;
    float smoothness = 1.0 - s.roughness;
    return mix(s.reflectance, vec3(s.rimReflectance), square * square * grazing * smoothness * (0.3 + 0.7 * smoothness));
}

// What a reflection leaves to be scattered. A tinted one does not turn the rest to the opposite colour.
vec3 unreflected(vec3 share) {
#ifdef SPECULAR
    return vec3(1.0 - max(share.r, max(share.g, share.b)));
#else
    return 1.0 - share;
#endif
}

#ifdef SHEEN
// The share of even light that white fibres scatter: a fit to the integral of `sheenResponse`.
float sheenShare(Surface s) {
    float roughness = max(s.sheen.a, 0.1);
    float grazing = clamp(1.0 - dot(s.normal, s.towardsEye), 1e-6, 1.0);
    return min(mix(0.14 * roughness * roughness, 1.4 - 0.8 * roughness, pow(grazing, 1.0 + 0.7 / roughness)), 1.0);
}

// Estevez and Kulla's "Charlie" distribution, with Ashikhmin's visibility.
float sheenResponse(Surface s, float facingLight, float facingEye, float cosine) {
    float sharpness = 1.0 / max(s.sheen.a * s.sheen.a, 0.01);
    float lobe = (1.0 + 0.5 * sharpness) * pow(max(1.0 - cosine * cosine, 1e-6), 0.5 * sharpness);
    return facingLight * lobe / (4.0 * (facingLight + facingEye - facingLight * facingEye));
}

vec3 underSheen(Surface s, vec3 light) {
    return light * (1.0 - max(s.sheen.r, max(s.sheen.g, s.sheen.b)) * sheenShare(s));
}
#endif

// For a light that would make white matt paper, facing it, as bright as 1.
vec3 directResponse(Surface s, vec3 towardsLight) {
    float facingLight = max(dot(s.normal, towardsLight), 0.0);
    float facingEye = max(dot(s.normal, s.towardsEye), 1e-3);
    // A light straight behind a parallel view has no direction half way; it lights nothing that faces the eye.
    vec3 halfway = towardsLight + s.towardsEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float spread = max(s.roughness * s.roughness, 0.02);
    float cosine = dot(s.normal, halfway);
    float lobe = spread / (cosine * cosine * (spread * spread - 1.0) + 1.0);
    float visibility = 0.5 / mix(2.0 * facingLight * facingEye, facingLight + facingEye, spread);
    float grazing = 1.0 - clamp(dot(halfway, s.towardsEye), 0.0, 1.0);
    vec3 fresnel = mix(s.reflectance, vec3(s.rimReflectance), grazing * grazing * grazing * grazing * grazing);
    vec3 response = facingLight * (s.diffuse * unreflected(fresnel) + fresnel * (lobe * lobe * visibility));
#ifdef SHEEN
    response = underSheen(s, response) + s.sheen.rgb * sheenResponse(s, facingLight, facingEye, cosine);
#endif
    return response;
}

vec3 lampLight(Surface s) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int lamp = 0; lamp < lampCount; ++lamp) {
        vec4 place = lamps[3 * lamp];
        vec4 axis = lamps[3 * lamp + 1];
        vec4 colour = lamps[3 * lamp + 2];
        vec3 towards = place.w < 0.0 ? axis.xyz : place.xyz - position;
        float square = max(dot(towards, towards), 1e-6);
        towards *= inversesqrt(square);
        float nearness = place.w < 0.0 ? 0.0 : square / (place.w * place.w);
        float fade = clamp(1.0 - nearness * nearness, 0.0, 1.0) / square;
        sum += colour.rgb * fade * smoothstep(axis.w, colour.w, dot(towards, axis.xyz)) * directResponse(s, towards);
    }
#endif
    return sum;
}

vec3 lightOn(Surface s, float open, float sun) {
    vec3 ambient = diffuseLight(s.normal);
    vec3 share = specularShare(s);
    vec3 light = ambient * s.diffuse * unreflected(share) + reflectedLight(s, ambient) * share;
#ifdef SHEEN
    light = underSheen(s, light) + ambient * s.sheen.rgb * sheenShare(s);
#endif
    light = light * open + lampLight(s);
#ifdef SUN
    light += sunStrength * sun * directResponse(s, towardsSun);
#endif
    return light;
}
