#pragma once

#include <imgui.h>

#include <mutex>

namespace tw::detail {

/// Makes an ImGui context current, under a lock. ImGui's current context is one unguarded global, which even its
/// allocator uses, so the viewers of a process must take turns. The destructor restores the previous context, which may
/// be the app's.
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
