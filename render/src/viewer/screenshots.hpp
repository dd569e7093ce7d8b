#pragma once

#include <future>
#include <optional>
#include <string>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// Saves pictures in the working folder, on a thread of their own, as compressing one takes several frames.
class Screenshots {
 public:
  bool busy() const { return saving_.valid(); }

  /// Writes the first of tickwork-1.png, tickwork-2.png and so on that is not there yet. It must not be busy.
  void save(Image image);

  /// Once the picture is written, or has failed: a line that says so.
  std::optional<std::string> take_outcome();

 private:
  std::future<std::string> saving_;  // Its destructor waits, so a picture is whole even if the app quits at once.
};

}  // namespace tw::detail
