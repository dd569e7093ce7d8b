// Fonts, and text on a canvas.
#include "2d/text/paragraph.hpp"
#include "render/scaled_harness.hpp"
#include "shared/assets/file.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

constexpr const char* truetype_file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
constexpr const char* opentype_file = "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf";

Image picture_of(ScaledHarness& harness, std::string_view text, const TextStyle& style, glm::vec2 at = {20, 30}) {
  harness.stage.canvas(ViewId::main).text(at, text, style);
  return harness.display.capture({});
}

/// The pixels that are at least half covered.
Blob ink_of(const Image& image) { return find_blob(image, white, 127); }

int count_greys(const Image& image) {
  return static_cast<int>(
      std::ranges::count_if(image.pixels, [](Color pixel) { return pixel.g > 30 && pixel.g < 225; }));
}

std::vector<std::size_t> glyphs_by_line(std::string_view text, float wrap_width) {
  detail::Paragraph paragraph;
  paragraph.lay_out(text, {.wrap_width = wrap_width});
  std::vector<std::size_t> counts;
  for (const auto& line : paragraph.lines()) counts.push_back(line.glyph_count);
  return counts;
}

// In the file's units, of 2,048 to the em: the ascent is 1,901, and H is 1,493 tall and runs from 201 to 1,339.
TEST(Text, PutsAGlyphWhereItsFontSaysAndKeepsItSharpAtAnyScale) {
  const Font font = load_font(truetype_file);
  for (const float scale : content_scales) {
    ScaledHarness harness(scale);
    const Image image = picture_of(harness, "H", {.font = font, .size = 40});
    const Blob letter = ink_of(image);
    const glm::vec2 pen = (ScaledHarness::offset + glm::vec2(20, 30)) * scale;
    const float unit = 40 * scale / 2048;
    EXPECT_THAT(glm::vec2(letter.low), is_near(pen.x + 201 * unit, pen.y + (1901 - 1493) * unit, 1.2F)) << scale;
    EXPECT_THAT(glm::vec2(letter.high + 1), is_near(pen.x + 1339 * unit, pen.y + 1901 * unit, 1.2F)) << scale;
    EXPECT_LE(count_greys(image), 4 * letter.size().y + letter.size().x) << "at most a pixel on each side of a stroke";
  }
}

TEST(Text, InTheBuiltInFontIsTheSameDotsAtWholeScalesAndThoseOfATextComponent) {
  ScaledHarness single(1);
  ScaledHarness twice(2);
  const Image small = picture_of(single, "Größe 12", {});
  const Image large = picture_of(twice, "Größe 12", {});
  EXPECT_EQ(count_greys(small) + count_greys(large), 0);
  EXPECT_EQ(ink_of(large).area, 4 * ink_of(small).area);
  EXPECT_EQ(ink_of(large).size(), 2 * ink_of(small).size());
  UnlitViewer viewer(in_2d());
  EXPECT_EQ(ink_of(viewer.capture(Script().add(1, Position{99, 50}, Text("Größe 12")).tick())).area,
            ink_of(small).area);
  EXPECT_EQ(measure_text("Größe 12\nab"), glm::vec2(8 * 7, 2 * 13));
}

TEST(Text, FillsTheBoxThatItMeasuresWhereverItIsAlignedAndAtAnyScale) {
  const std::string_view text = "Ωmega and Привет, set in three lines";
  for (const char* file : {truetype_file, opentype_file}) {
    for (const auto& [scale, align] : {std::pair{1.0F, glm::vec2(0, 0)}, {1.5F, {0.5F, 0.5F}}, {2.0F, {1, 1}}}) {
      ScaledHarness harness(scale);
      const TextStyle style{.font = load_font(file), .size = 12, .align = align, .wrap_width = 98};
      const glm::vec2 size = measure_text(text, style);
      const glm::vec2 low = ScaledHarness::offset + glm::vec2(100, 70) - align * size;
      const Blob ink = find_blob(picture_of(harness, text, style, {100, 70}), white, 200);
      EXPECT_THAT(size.x, testing::AllOf(testing::Gt(65), testing::Le(98)));
      EXPECT_NEAR(size.y / measure_text("", style).y, 3, 0.2);
      EXPECT_THAT(glm::vec2(ink.low) / scale, is_near(low.x + 1, low.y + 2, 2)) << file << scale;
      EXPECT_THAT(glm::vec2(ink.high) / scale, is_near(low.x + size.x - 1, low.y + size.y - 2, 2.5F)) << file << scale;
    }
  }
}

TEST(Text, AlignsItsLinesWithEachOther) {
  ScaledHarness harness(1);
  const auto left_of_second_line = [&](float align) {
    return ink_of(picture_of(harness, "        \nHH", {.align = {align, 0}}, {100, 9})).low.x;
  };
  EXPECT_EQ(left_of_second_line(0.5F), left_of_second_line(0) - 7);
  EXPECT_EQ(left_of_second_line(1), left_of_second_line(0) - 14);
}

TEST(Text, BreaksLinesAtWordsAndCutsOnlyOneThatIsTooLong) {
  using testing::ElementsAre;
  EXPECT_THAT(glyphs_by_line("one two   three", 7 * 7), ElementsAre(6, 5));
  EXPECT_THAT(glyphs_by_line("abcdefghij k", 4 * 7), ElementsAre(4, 4, 3));
  EXPECT_THAT(glyphs_by_line("well-known -12", 7 * 7), ElementsAre(5, 5, 3));
  EXPECT_THAT(glyphs_by_line("\xEF\xBB\xBF"
                             "a\r\n\r\nb\n",
                             0),
              ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(glyphs_by_line("日本語。日本", 3 * 9.6F), ElementsAre(2, 3, 1)) << "no line begins with a full stop";
  EXPECT_THAT(glyphs_by_line("ab", 1), ElementsAre(1, 1));
  EXPECT_EQ(measure_text("ab   \nc     ", {.wrap_width = 15}).x, 2 * 7);
  EXPECT_EQ(measure_text("a\tb").x, 5 * 7);

  const TextStyle style{.font = load_font(truetype_file), .size = 17.3F};
  EXPECT_LT(measure_text("AV", style).x, measure_text("A", style).x + measure_text("V", style).x - 0.5F) << "kerning";
  TextStyle fitted = style;
  fitted.wrap_width = measure_text("To wAVe a flag", style).x;
  EXPECT_EQ(measure_text("To wAVe a flag", fitted), measure_text("To wAVe a flag", style));
}

TEST(Text, ShowsABoxForWhatTheFontLacksAndAMarkForWhatIsMalformed) {
  ScaledHarness harness(1);
  for (const Font& font : {Font(), load_font(truetype_file), load_font(opentype_file)}) {
    const TextStyle style{.font = font, .size = 40};
    const Image image = picture_of(harness, "龍", style);
    const Blob box = ink_of(image);
    EXPECT_EQ(box.area, box.size().x * box.size().y - (box.size().x - 4) * (box.size().y - 4));
    EXPECT_GT(box.size().x, 12);
    EXPECT_EQ(picture_of(harness, "\U0010FFFD", style), image);
    for (const char* malformed : {"\xFF", "\xE9", "\xC0\x80", "\xED\xA0\x80", "\xF0\x9F"})
      EXPECT_EQ(picture_of(harness, malformed, style), picture_of(harness, "\uFFFD", style));
  }
}

TEST(Text, OfAnySizeIsDrawnAndGlyphsThatAreNoLongerUsedAreDropped) {
  ScaledHarness harness(1);
  const Font font = load_font(truetype_file);
  const Image first = picture_of(harness, "Still here", {.font = font});
  std::size_t most_pages = 0;
  for (int size = 300; size < 400; size += 3) {
    picture_of(harness, "MW", {.font = font, .size = static_cast<float>(size)});
    picture_of(harness, "@%", {.font = font, .size = static_cast<float>(size)});
    most_pages = std::max(most_pages, harness.display.glyph_pages());
  }
  EXPECT_EQ(most_pages, 5);
  EXPECT_EQ(picture_of(harness, "Still here", {.font = font}), first);

  // The stem of I runs from 201 to 403 of the 2,048.
  const Blob stem = ink_of(picture_of(harness, "I", {.font = font, .size = 1536}, {-130, -600}));
  EXPECT_NEAR(stem.size().x, 202 * 0.75, 2);
  EXPECT_NEAR(stem.low.x, 40 - 130 + 201 * 0.75, 2);
}

TEST(Font, ThatIsBadIsRefusedByName) {
  const ScratchFolder folder;
  const std::string whole = detail::read_file(truetype_file, SIZE_MAX);
  const auto loading = [&](const std::string& bytes) {
    return [&, bytes] { load_font(folder.write("hud.ttf", bytes)); };
  };
  EXPECT_THAT([&] { load_font(folder / "lost.ttf"); }, fails_with("lost.ttf", "No such file"));
  EXPECT_THAT(loading(""), fails_with("hud.ttf", "empty"));
  EXPECT_THAT(loading("<html>Not found</html>"), fails_with("hud.ttf", "not a TrueType"));
  EXPECT_THAT(loading(whole.substr(0, whole.size() / 2)), fails_with("hud.ttf", "damaged"));
}

}  // namespace
}  // namespace tw::test
