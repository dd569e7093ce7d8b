#pragma once

#include <imgui.h>

#include <mutex>

namespace tw::detail {

/// ImGui's current context is one unguarded global, which even its allocator touches. So the viewers of a process take
/// turns with it, and each puts back the one that it found, which may be the app's.
class ImGuiLock {
 public:
  explicit ImGuiLock(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
  ImGuiLock(const ImGuiLock&) = delete;
  ImGuiLock& operator=(const ImGuiLock&) = delete;
  ~ImGuiLock() { ImGui::SetCurrentContext(previous_); }

 private:
  static std::recursive_mutex& mutex() {
    static std::recursive_mutex shared;
    return shared;
  }

  std::scoped_lock<std::recursive_mutex> lock_{mutex()};
  ImGuiContext* previous_ = ImGui::GetCurrentContext();
};

}  // namespace tw::detail
