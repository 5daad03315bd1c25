#include "nbody/viewer/window/panel.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

namespace nbody {
namespace {

constexpr const char* Keys =
    "drag        turn\n"
    "shift drag  pan (or middle drag)\n"
    "ctrl drag   zoom (or the wheel)\n"
    "[ ]         previous, next preset\n"
    "1 2 3       shell, random, expand\n"
    "c           cycle every 10 s\n"
    "space       pause\n"
    "r           restart\n"
    "f           fit to the window\n"
    "p           points, sprites, colour\n"
    "d           drawing off\n"
    "enter       single or double precision\n"
    "g           interactions or GFLOP/s\n"
    "o           print the parameters\n"
    "`           hide this panel\n"
    "q, esc      quit";

// On a logarithmic scale, in any units. Returns the new value if the user moves it.
std::optional<double> slider(const char* label, double value, double least, double most) {
  float place = std::clamp(std::log(value / least) / std::log(most / least), 0.0, 1.0);
  const std::string text = fmt::format("{:.4g}", value);
  if (!ImGui::SliderFloat(label, &place, 0, 1, text.c_str(),
                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
    return std::nullopt;
  return least * std::pow(most / least, place);
}

void draw_sliders(Controls& controls, const Parameters& own, double size) {
  Look& look = controls.look;
  Tuning& tuning = controls.tuning;
  const Parameters now = tuned(own, tuning);
  if (const auto set = slider("point size", look.point_size, 0.25, 8)) look.point_size = *set;
  if (const auto set = slider("brightness", look.brightness, 0.03, 30)) look.brightness = *set;
  if (const auto set = slider("damping", now.damping, 0.95, 1)) tuning.damping = set;
  const double softening = own.softening > 0 ? own.softening : size / 1000;
  if (const auto set = slider("softening", now.softening, softening / 30, softening * 30))
    tuning.softening = set;
  if (const auto set = slider("time step", now.dt, own.dt / 30, own.dt * 30)) tuning.dt = set;
  if (const auto set = slider("steps a frame", controls.steps_per_frame, 1, 100))
    controls.steps_per_frame = static_cast<int>(std::lround(*set));

  // These two shape the start, so letting go of one starts again.
  if (const auto set =
          slider("cluster scale", now.cluster_scale, own.cluster_scale / 4, own.cluster_scale * 4))
    tuning.cluster_scale = set;
  if (ImGui::IsItemDeactivatedAfterEdit()) controls.restart = controls.new_camera = true;
  if (const auto set = slider("velocity scale", now.velocity_scale, own.velocity_scale / 8,
                              own.velocity_scale * 8))
    tuning.velocity_scale = set;
  if (ImGui::IsItemDeactivatedAfterEdit()) controls.restart = true;
}

}  // namespace

Panel::Panel() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;  // Or it would leave a file in the current folder.
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 6;
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = {0.05F, 0.06F, 0.1F, 0.7F};
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Panel::~Panel() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

bool Panel::take(const Input& input) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = ImVec2(input.x, input.y);
  const bool inside = input.x >= area_.left && input.x < area_.right && input.y >= area_.top &&
                      input.y < area_.bottom;
  if (input.kind == Input::Kind::Wheel && inside) io.MouseWheel += input.notches;
  if (input.kind == Input::Kind::Press && input.button == Input::Button::Left) held_ = inside;
  if (input.kind == Input::Kind::Release) held_ = false;
  io.MouseDown[0] = held_;
  return inside && (input.kind == Input::Kind::Press || input.kind == Input::Kind::Wheel);
}

void Panel::draw(Controls& controls, const Parameters& own, double size,
                 const std::vector<std::string>& lines, int width, int height) {
  area_ = {};
  if (!controls.panel_open) return;
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(width, height);
  io.DeltaTime = std::max(std::exchange(since_drawn_, {}).seconds(), 1e-6);
  io.FontGlobalScale = height >= 1600 ? 2 : 1;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();

  ImGui::SetNextWindowPos({10, 10});
  ImGui::Begin(
      "nbody", nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PushItemWidth(170 * io.FontGlobalScale);
  for (const std::string& line : lines) ImGui::TextUnformatted(line.c_str());
  draw_sliders(controls, own, size);
  if (ImGui::CollapsingHeader("keys", ImGuiTreeNodeFlags_DefaultOpen)) ImGui::TextUnformatted(Keys);
  ImGui::PopItemWidth();
  const ImVec2 corner = ImGui::GetWindowPos();
  area_ = {corner.x, corner.y, corner.x + ImGui::GetWindowWidth(),
           corner.y + ImGui::GetWindowHeight()};
  ImGui::End();

  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace nbody
