#pragma once

#include <string_view>

namespace tw {

namespace detail {
class Overlay;
}

/// The controls of an app's own part of the overlay. Each call shows one, and returns true if the user has just used
/// it. Labels must differ within a panel. It is for the callback that it is handed to.
class Panel {
 public:
  void text(std::string_view line);
  bool button(const char* label);
  bool checkbox(const char* label, bool& value);

  /// With `logarithmic`, each factor of ten takes the same length.
  bool slider(const char* label, int& value, int min, int max, bool logarithmic = false);
  bool slider(const char* label, float& value, float min, float max, bool logarithmic = false);

 private:
  friend detail::Overlay;

  Panel() = default;
};

}  // namespace tw
