#pragma once

#include <imgui.h>

#include <mutex>

namespace tw::detail {

/// ImGui's current context is one unguarded global, which even its allocator touches. So the viewers of a process take
/// turns with it, and each puts back the one that it found, which may be the app's.
class ImGuiTurn {
 public:
  explicit ImGuiTurn(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
  ImGuiTurn(const ImGuiTurn&) = delete;
  ImGuiTurn& operator=(const ImGuiTurn&) = delete;
  ~ImGuiTurn() { ImGui::SetCurrentContext(found_); }

 private:
  static std::recursive_mutex& mutex() {
    static std::recursive_mutex shared;
    return shared;
  }

  std::scoped_lock<std::recursive_mutex> lock_{mutex()};
  ImGuiContext* found_ = ImGui::GetCurrentContext();
};

}  // namespace tw::detail
