#include <fmt/format.h>

#include <tickwork/render/font.hpp>
#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/text.hpp>

#include "2d/text/built_in_font.hpp"
#include "2d/text/paragraph.hpp"
#include "shared/assets/file.hpp"

namespace tw {

const std::shared_ptr<const detail::Face>& detail::face_of(const Font& font) {
  if (font.face_) return font.face_;
  static const auto built_in = std::make_shared<const Face>(built_in_font_file(), false);
  return built_in;
}

Font load_font(const std::filesystem::path& file) {
  try {
    Font font;
    font.face_ = std::make_shared<const detail::Face>(detail::read_file(file, Font::max_file_bytes), true);
    return font;
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot load {}: {}", detail::path_text(file), error.what()));
  }
}

glm::vec2 measure_text(std::string_view utf8, const TextStyle& style) {
  // It keeps its memory, so that a steady frame allocates none.
  auto& paragraph = detail::per_thread<detail::Paragraph>();
  paragraph.lay_out(utf8, style);
  return paragraph.size();
}

}  // namespace tw
