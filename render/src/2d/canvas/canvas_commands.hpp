// The drawing commands that callbacks have recorded on canvases. They become pixels only once the frame's cameras are
// known.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include <tickwork/render/canvas.hpp>

namespace tw::detail {

struct RectCommand {
  glm::vec2 corner;
  glm::vec2 size;
  Color color;
  std::optional<float> outline_width{};
};

struct LineCommand {
  glm::vec2 from;
  glm::vec2 to;
  Color color;
  float width;
};

struct CircleCommand {
  glm::vec2 center;
  float radius;
  Color color;
};

struct SpriteCommand {
  glm::vec2 center;
  Sprite sprite;
  SpriteStyle style;
};

struct TextCommand {
  glm::vec2 position;
  std::size_t first_byte;  ///< In `CanvasCommands::text`.
  std::size_t bytes;
  std::size_t style;  ///< An index into `CanvasCommands::styles`.
};

struct CanvasCommand {
  CanvasOrigin origin;
  std::variant<RectCommand, LineCommand, CircleCommand, SpriteCommand, TextCommand> shape;
};

struct CanvasCommands {
  std::vector<CanvasCommand> list;
  std::string text;
  std::vector<TextStyle> styles;

  void clear() {
    list.clear();
    text.clear();
    styles.clear();
  }
};

}  // namespace tw::detail
