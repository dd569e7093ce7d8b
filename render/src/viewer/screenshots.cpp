#include "viewer/screenshots.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/text.hpp>

namespace tw::detail {

void Screenshots::save(Image image) {
  saving_ = std::async(std::launch::async, [picture = std::move(image)]() -> std::string {
    try {
      std::string name;
      for (int number = 1; name.empty() || std::filesystem::exists(name); ++number) {
        name = fmt::format("tickwork-{}.png", number);
      }
      save_png(picture, name);
      return "Saved " + path_text(std::filesystem::absolute(name));
    } catch (const std::exception& error) {
      return error.what();
    }
  });
}

std::optional<std::string> Screenshots::take_outcome() {
  if (!busy() || saving_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  return saving_.get();
}

}  // namespace tw::detail
