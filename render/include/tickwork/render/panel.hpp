#pragma once

#include <string_view>

namespace tw {

namespace detail {
class Overlay;
}

/// Immediate-mode widgets for an app's own section of the overlay. Each call shows one widget, and returns true if the
/// user has just used it. Labels must differ within a panel. Use a panel only inside the callback that receives it.
class Panel {
 public:
  void text(std::string_view line);
  bool button(const char* label);
  bool checkbox(const char* label, bool& value);

  /// Shows a slider. With `logarithmic`, each factor of ten takes the same length.
  bool slider(const char* label, int& value, int min, int max, bool logarithmic = false);
  bool slider(const char* label, float& value, float min, float max, bool logarithmic = false);

 private:
  friend detail::Overlay;

  Panel() = default;
};

}  // namespace tw
