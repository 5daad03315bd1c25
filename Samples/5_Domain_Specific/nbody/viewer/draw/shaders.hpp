// GLSL 3.30. The bodies' light is added up in floating point, blurred into a glow, and only then
// squeezed into the range of a screen.
#pragma once

namespace nbody::shaders {

constexpr const char* BodyVertex = R"(
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 light;  // Colour and luminosity.
uniform vec3 centre;
uniform mat3 to_eye;     // Also scales, so that the centre is at a distance of 1.
uniform vec2 focal_length;
uniform float radius;    // In pixels, of a body of luminosity 1 at the centre.
uniform float flux;      // Its light, summed over its pixels.
uniform float variety;   // 0 makes all luminosities 1.
uniform vec4 tint;       // A colour, and how far it replaces the body's own.
flat out vec3 peak;

void main() {
  vec3 eye = to_eye * (position.xyz - centre);
  float depth = 1 - eye.z;
  gl_Position = vec4(eye.xy * focal_length, depth - 0.02, depth);

  float nearness = 1 / clamp(depth, 0.3, 3.0);
  float luminosity = mix(1, light.a, variety) * nearness;
  // A sprite under 1.4 pixels in radius would twinkle as it crossed them.
  float size = clamp(radius * pow(luminosity, 0.3), 1.4, 30.0);
  gl_PointSize = mix(radius, 2 * size, variety);
  // The fragment shader's profile has a mean of 1/4 over the disc.
  float height = flux * luminosity * mix(1, 4 / (3.1416 * size * size), variety);
  peak = mix(light.rgb, tint.rgb, tint.a) * min(height, 16.0);
})";

constexpr const char* BodyFragment = R"(
uniform float variety;  // 0 makes plain squares.
flat in vec3 peak;
out vec4 colour;

void main() {
  vec2 offset = (2 * gl_PointCoord - 1) * variety;
  float fade = max(1 - dot(offset, offset), 0);
  colour = vec4(peak * (fade * fade * fade), 0);
})";

// One triangle that covers the target.
constexpr const char* ScreenVertex = R"(
out vec2 at;

void main() {
  at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;
  gl_Position = vec4(2 * at - 1, 0, 1);
})";

// Four samples, each of which the texture unit blends from four texels.
constexpr const char* BlurFragment = R"(
uniform sampler2D source;
uniform vec2 reach;
uniform float weight;
in vec2 at;
out vec4 colour;

void main() {
  vec2 across = vec2(reach.x, -reach.y);
  vec4 sum = texture(source, at + reach) + texture(source, at - reach) +
             texture(source, at + across) + texture(source, at - across);
  colour = min(sum, 6e4) * (weight / 4);
})";

// The curve is applied to the strongest channel and the others keep their ratio to it. It nears 1
// slowly, so a core a hundred times too bright pales but keeps its hue and shape.
constexpr const char* ToneFragment = R"(
uniform sampler2D direct;
uniform sampler2D glow;
uniform vec2 shares;  // Of the two.
in vec2 at;
out vec4 colour;

void main() {
  vec3 light = min(texelFetch(direct, ivec2(gl_FragCoord.xy), 0).rgb, 6e4) * shares.x +
               texture(glow, at).rgb * shares.y;
  float strongest = max(max(light.r, light.g), max(light.b, 1e-6));
  float level = 1 - inversesqrt(1 + strongest * (2.4 + 0.2 * strongest));
  level *= strongest / (strongest + 0.012);  // Takes the faintest haze down to black.
  float pallor = level * level;
  vec3 shown = mix(light / strongest, vec3(1), 0.7 * pallor * pallor) * level;
  colour = vec4(sqrt(shown), 1);  // Near enough to a screen's gamma.
})";

}  // namespace nbody::shaders
