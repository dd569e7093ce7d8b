// What callbacks have drawn on canvases, as they gave it. It becomes pixels only once the frame's cameras are known.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include <tickwork/render/canvas.hpp>

namespace tw::detail {

struct RectStroke {
  glm::vec2 corner;
  glm::vec2 size;
  Color color;
  std::optional<float> outline_width{};
};

struct LineStroke {
  glm::vec2 from;
  glm::vec2 to;
  Color color;
  float width;
};

struct CircleStroke {
  glm::vec2 center;
  float radius;
  Color color;
};

struct SpriteStroke {
  glm::vec2 center;
  Sprite sprite;
  SpriteStyle style;
};

struct TextStroke {
  glm::vec2 position;
  std::size_t first_byte;  ///< In `Strokes::text`.
  std::size_t bytes;
  std::size_t style;  ///< An index into `Strokes::styles`.
};

struct Stroke {
  CanvasOrigin origin;
  std::variant<RectStroke, LineStroke, CircleStroke, SpriteStroke, TextStroke> shape;
};

struct Strokes {
  std::vector<Stroke> list;
  std::string text;
  std::vector<TextStyle> styles;

  void clear() {
    list.clear();
    text.clear();
    styles.clear();
  }
};

}  // namespace tw::detail
