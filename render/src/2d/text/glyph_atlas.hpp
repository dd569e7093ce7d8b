#pragma once

#include "2d/text/face.hpp"
#include "shared/gl/gl.hpp"

namespace tw::detail {

/// A cache of recently drawn glyphs, each rasterised at its exact size in pixels, on texture pages. The drawing thread.
class GlyphAtlas {
 public:
  /// Larger text is drawn from glyphs of this size, stretched.
  static constexpr float max_size = 512;

  /// The number of subpixel positions at which a glyph can start.
  static constexpr int phases = 4;

  struct Slot {
    std::uint32_t page = 0;
    Rect texels;
    glm::ivec2 corner{0, 0};  ///< As in `GlyphBitmap`.
  };

  explicit GlyphAtlas(const Gl& gl) : gl_(gl) {}

  /// Forgets every glyph if far more are kept than a frame needs, as when text grows and shrinks.
  void begin_frame();

  /// Slot numbers stay valid for as long as the version stays the same.
  std::uint64_t version() const { return version_; }

  /// Returns the number of a glyph's slot. A new glyph is rasterised and uploaded first.
  std::uint32_t find(const std::shared_ptr<const Face>& face, std::uint32_t glyph, float size, int phase);

  const Slot& operator[](std::uint32_t slot) const { return slots_[slot]; }

  /// All four channels hold the coverage.
  GLuint texture(std::uint32_t page) const { return pages_[page].texture; }
  std::size_t page_count() const { return pages_.size(); }

 private:
  static constexpr int page_side = 1024;
  static constexpr std::size_t least_page_budget = 4;

  struct Key {
    const Face* face;
    std::uint64_t glyph_size_and_phase;

    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return std::hash<const Face*>()(key.face) ^ key.glyph_size_and_phase;
    }
  };

  /// A page is filled in rows, from the top.
  struct Page {
    GlObject texture;
    int side = 0;
    Rect row{};  ///< What the last row holds so far.
  };

  Slot store(const GlyphBitmap& bitmap);
  Rect make_room(glm::ivec2 size);
  void add_page(int side);

  const Gl& gl_;
  std::unordered_map<Key, std::uint32_t, KeyHash> numbers_;
  std::vector<std::shared_ptr<const Face>> faces_;  // Keeps the faces alive, so that no key's address is reused.
  std::vector<Slot> slots_;
  std::vector<Page> pages_;
  std::size_t page_budget_ = least_page_budget;
  bool just_emptied_ = false;
  std::uint64_t version_ = 0;
};

}  // namespace tw::detail
