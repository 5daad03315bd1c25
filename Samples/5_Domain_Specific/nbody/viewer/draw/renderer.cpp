#include "nbody/viewer/draw/renderer.hpp"

#include <algorithm>
#include <numeric>

#include "nbody/viewer/draw/shaders.hpp"

namespace nbody {
namespace {

// Half floats blend faster, but stop counting once a pixel holds some thousand bodies.
GLenum light_format(int bodies) { return bodies <= 500'000 ? GL_RGBA16F : GL_RGBA32F; }

// The light is shared among the bodies, so a system looks as bright with few as with many. A
// handful must not each become a sun, though.
double sharers(int bodies) { return bodies + 600.0; }

int shorter_side(const gl::Target& target) { return std::min(target.width(), target.height()); }

// The share of each level in the glow: most at about the distance between neighbouring bodies,
// with a long tail toward the wide levels. The first level is too blocky to have any.
std::vector<double> glow_shares(const std::vector<gl::Target>& levels, int bodies) {
  const double best_side = std::clamp(0.55 * std::sqrt(bodies), 30.0, 200.0);
  std::vector<double> shares(levels.size());
  for (std::size_t k = 1; k < levels.size(); ++k) {
    const double ratio = shorter_side(levels[k]) / best_side;
    shares[k] = ratio < 1 ? ratio : 1 / (ratio * ratio);
  }
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= sum;
  return shares;
}

}  // namespace

Renderer::Renderer(int width, int height, int bodies)
    : body_program_(shaders::BodyVertex, shaders::BodyFragment),
      blur_program_(shaders::ScreenVertex, shaders::BlurFragment),
      tone_program_(shaders::ScreenVertex, shaders::ToneFragment),
      light_(width, height, light_format(bodies)),
      picture_(width, height, GL_RGBA8) {
  for (int shrink = 4; glow_.size() < 2 || shorter_side(glow_.back()) > 20; shrink *= 2)
    glow_.emplace_back(rungs::ceil_div(width, shrink), rungs::ceil_div(height, shrink), GL_RGBA16F);
}

void Renderer::draw(const BodyBuffers& bodies, const Camera& camera, const Look& look) const {
  add_up_light(bodies, camera, look);
  glBindVertexArray(no_vertices_);
  spread_glow(bodies.count());
  map_tones(look.style);
  gl::check("drawing");
}

void Renderer::add_up_light(const BodyBuffers& bodies, const Camera& camera,
                            const Look& look) const {
  const gl::Program& program = body_program_;
  program.use();
  const Vec3 centre = camera.centre * (1 / bodies.length_unit());
  glUniform3f(program["centre"], centre.x, centre.y, centre.z);
  const double scale = bodies.length_unit() / (camera.radius * camera.distance());
  std::vector<float> to_eye;
  for (const Vec3& axis : camera.axes())
    for (const double value : {axis.x, axis.y, axis.z}) to_eye.push_back(value * scale);
  glUniformMatrix3fv(program["to_eye"], 1, GL_TRUE, to_eye.data());
  const double side = shorter_side(light_);
  glUniform2f(program["focal_length"], Camera::FocalLength * side / width(),
              Camera::FocalLength * side / height());

  const double size = std::min(look.point_size, 100.0);
  const double brightness = std::min(look.brightness, 1e6);
  const bool plain = look.style == Style::Points;
  const double sprite_radius = side * 0.034 * std::pow(sharers(bodies.count()), -0.26);
  const double sprite_flux =
      0.22 * side * side / sharers(bodies.count()) * std::clamp(camera.zoom, 0.1, 30.0);
  glUniform1f(program["radius"],
              plain ? std::clamp(size * sprite_radius / 2, 1.0, 60.0) : size * sprite_radius);
  glUniform1f(program["flux"], brightness * (plain ? 0.8 : size * sprite_flux));
  glUniform1f(program["variety"], plain ? 0 : 1);
  glUniform4f(program["tint"], 1, plain ? 1 : 0.62, plain ? 1 : 0.3,
              look.style == Style::Colour ? 0 : 1);

  light_.draw_into();
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  bodies.draw();
  glDisable(GL_BLEND);
}

// Shrinks the light level by level, then enlarges it again, taking in each level's share. That
// gives a wide blur for a fraction of one pass over the picture.
void Renderer::spread_glow(int bodies) const {
  blur_program_.use();
  for (std::size_t k = 0; k < glow_.size(); ++k)
    blur(k == 0 ? light_ : glow_[k - 1], glow_[k], 1, 1);

  const std::vector<double> shares = glow_shares(glow_, bodies);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
  for (std::size_t k = glow_.size() - 1; k > 0; --k) {
    glBlendColor(0, 0, 0, shares[k - 1]);
    blur(glow_[k], glow_[k - 1], 0.6, k + 1 == glow_.size() ? shares[k] : 1);
  }
  glDisable(GL_BLEND);
}

void Renderer::blur(const gl::Target& from, const gl::Target& to, double reach,
                    double weight) const {
  to.draw_into();
  from.sample_as(0);
  glUniform2f(blur_program_["reach"], reach / from.width(), reach / from.height());
  glUniform1f(blur_program_["weight"], weight);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::map_tones(Style style) const {
  const double glow_share = style == Style::Points ? 0 : 0.62;
  tone_program_.use();
  picture_.draw_into();
  glow_[0].sample_as(1);
  light_.sample_as(0);
  glUniform1i(tone_program_["glow"], 1);
  glUniform2f(tone_program_["shares"], 1 - glow_share, glow_share);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::copy_to_window() const {
  picture_.read_from();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width(), height(), 0, 0, width(), height(), GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

std::vector<std::uint8_t> Renderer::read_pixels() const {
  const std::ptrdiff_t row = std::ptrdiff_t{3} * width();
  std::vector<std::uint8_t> pixels(row * height());
  picture_.read_from();
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width(), height(), GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  gl::check("reading the picture");
  for (auto top = pixels.begin(), bottom = pixels.end() - row; top < bottom;
       top += row, bottom -= row)
    std::swap_ranges(top, top + row, bottom);
  return pixels;
}

}  // namespace nbody
