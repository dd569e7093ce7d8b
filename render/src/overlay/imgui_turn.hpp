#pragma once

#include <imgui.h>

#include <mutex>

namespace tw::detail {

/// ImGui's current context is one unguarded global, which even its allocator touches. So the viewers of a process take
/// turns with it.
inline std::unique_lock<std::mutex> take_turn_with(ImGuiContext* context) {
  static std::mutex mutex;
  std::unique_lock lock(mutex);
  ImGui::SetCurrentContext(context);
  return lock;
}

}  // namespace tw::detail
