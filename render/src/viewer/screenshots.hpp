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

  /// Saves `image` under the first unused name of tickwork-1.png, tickwork-2.png and so on. Do not call it while
  /// `busy`.
  void save(Image image);

  /// Once the save has succeeded or failed, returns a message that says which.
  std::optional<std::string> take_outcome();

 private:
  std::future<std::string> saving_;  // Its destructor waits, so the file is complete even if the app quits.
};

}  // namespace tw::detail
