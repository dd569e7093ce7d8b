#include "overlay/loop_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace tw::detail {
namespace {

double to_milliseconds(Duration duration) { return to_seconds(duration) * 1000; }

void plot_times(const char* label, const std::array<float, LoopStatus::samples>& milliseconds) {
  const float worst = std::ranges::max(milliseconds);
  std::array<char, 48> caption{};
  fmt::format_to_n(caption.data(), caption.size() - 1, "{} {:.2f} ms, worst {:.1f}", label, milliseconds.back(), worst);
  ImGui::PushID(label);
  ImGui::PlotLines("##times", milliseconds.data(), LoopStatus::samples, 0, caption.data(), 0, 1.8F * worst,
                   {18 * ImGui::GetFontSize(), 2.6F * ImGui::GetFontSize()});
  ImGui::PopID();
}

void show_network(const NetworkStatus& network, const Rates& rates) {
  ImGui::Separator();
  ImGui::Text("ping %.0f ms  loss %.0f%%  delay %d", to_milliseconds(network.ping), 100 * network.loss,
              network.input_delay);
  ImGui::Text("%lld rollbacks  depth %d, worst %d", static_cast<long long>(network.rollbacks), network.rollback_depth,
              network.max_rollback_depth);
  ImGui::Text("sent %.1f KB/s  received %.1f KB/s", rates.bytes_sent / 1000, rates.bytes_received / 1000);
}

/// Returns the new load, if the user has changed it.
std::optional<Load> load_slider(Panel& panel, const char* label, Load load) {
  auto milliseconds = static_cast<int>(std::lround(to_milliseconds(load.max)));
  if (!panel.slider(label, milliseconds, 0, 200, true)) return std::nullopt;
  return Load{std::chrono::milliseconds(milliseconds), std::chrono::milliseconds(milliseconds)};
}

}  // namespace

void LoopPanel::observe(const Loop& loop, Redrawn redrawn) {
  status_ = loop.status();
  if (status_.blend != Blend::off) blend_when_on_ = status_.blend;
  if (!meter_.update(status_)) return;
  const Redrawn before = std::exchange(redrawn_before_, redrawn);
  redrawn_lately_ = {redrawn.sum - before.sum, redrawn.frames - before.frames};
  const Duration cpu = os::processor_time();
  const double cpu_seconds = to_seconds(cpu - std::exchange(cpu_before_, cpu));
  cores_used_ = cpu_seconds / to_seconds(status_.elapsed - std::exchange(elapsed_before_, status_.elapsed));
}

void LoopPanel::show(Panel& panel, Loop* loop, const DisplayInfo& info) {
  show_stats(info);
  ImGui::Separator();
  show_rates(panel, loop, info);
  show_style(panel, loop);
}

void LoopPanel::show_stats(const DisplayInfo& info) const {
  const Rates& rates = meter_.rates();
  const Frame& frame = info.frame;
  ImGui::TextColored({0.55F, 0.9F, 1, 1}, "%.0f ticks/s  %.0f frames/s", rates.ticks, rates.frames);
  ImGui::Text("%.0f event turns/s  CPU %.0f%%", rates.polls, 100 * cores_used_);
  plot_times("tick", status_.tick_ms);
  plot_times("frame", status_.frame_ms);
  ImGui::Text("blend %.2f  age %.1f ms", frame.alpha, to_milliseconds(frame.age));
  ImGui::Text("dropped %.0f ms  redrawn %.1f%%", to_milliseconds(status_.dropped), 100 * redrawn_lately_.mean());
  ImGui::Text("%zu alive  %zu drawn", frame.snapshot ? frame.snapshot->size() : 0, info.objects_drawn);
  if (status_.network) show_network(*status_.network, rates);
}

void LoopPanel::show_rates(Panel& panel, Loop* loop, const DisplayInfo& info) {
  auto tick_rate = static_cast<int>(std::lround(status_.tick_rate));
  if (panel.slider("tick rate", tick_rate, 1, 1000, true) && loop) loop->set_tick_rate(tick_rate);

  // To the left of "no cap", which is 0, lies the monitor's rate.
  int cap = status_.frame_rate ? static_cast<int>(std::lround(*status_.frame_rate)) : -10;
  const char* const named = cap < 0 ? "monitor" : "none";
  if (ImGui::SliderInt("frame cap", &cap, -20, 240, cap > 0 ? "%d" : named, ImGuiSliderFlags_NoInput) && loop) {
    loop->set_frame_rate(cap < -5 ? std::nullopt : std::optional<double>(cap < 5 ? 0 : cap));
  }

  const int most_threads = std::max(2 * static_cast<int>(std::thread::hardware_concurrency()), 4);
  if (panel.slider("threads", status_.threads, 1, most_threads) && loop) loop->set_threads(status_.threads);
  if (const auto load = load_slider(panel, "tick load ms", status_.tick_load); load && loop) loop->set_tick_load(*load);
  if (const auto load = load_slider(panel, "frame load ms", status_.frame_load); load && loop)
    loop->set_frame_load(*load);

  bool blending = status_.blend != Blend::off;
  if (panel.checkbox("blending", blending) && loop) loop->set_blend(blending ? blend_when_on_ : Blend::off);
  ImGui::SameLine();
  panel.checkbox("vsync", info.vsync);
  ImGui::SameLine();
  panel.checkbox("outlines", info.outline_damage);
}

void LoopPanel::show_style(Panel& panel, Loop* loop) const {
  for (const auto& [label, style] :
       {std::pair{"threaded", LoopStyle::threaded}, {"single", LoopStyle::single}, {"locked", LoopStyle::locked}}) {
    if (style != LoopStyle::threaded) ImGui::SameLine();
    if (ImGui::RadioButton(label, status_.style == style) && loop) loop->set_style(style);
  }

  ImGui::Separator();
  const bool slow_ticks = status_.tick_rate == 10;
  if (panel.button(slow_ticks ? "60 Hz ticks" : "10 Hz ticks") && loop) loop->set_tick_rate(slow_ticks ? 60 : 10);
  ImGui::SameLine();
  ImGui::TextDisabled("then try blending");
  const bool slow_frames = status_.frame_load.max > Duration::zero();
  const Duration load = std::chrono::milliseconds(slow_frames ? 0 : 100);
  if (panel.button(slow_frames ? "Fast frames" : "Slow frames") && loop) loop->set_frame_load({load, load});
  ImGui::SameLine();
  ImGui::TextDisabled("and watch ticks/s");
}

}  // namespace tw::detail
