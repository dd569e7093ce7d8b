// PNG files are written here by hand, so that each kind is known to be what it says.
#include "render/fixtures.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

std::string four_bytes(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string png_chunk(const std::string& name, const std::string& data) {
  std::uint32_t sum = UINT32_MAX;
  for (const char byte : name + data) {
    sum ^= static_cast<std::uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xEDB8'8320;
  }
  return four_bytes(static_cast<std::uint32_t>(data.size())) + name + data + four_bytes(~sum);
}

/// A zlib stream of one block that is not compressed.
std::string zlib_stored(const std::string& bytes) {
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const char byte : bytes) {
    low = (low + static_cast<std::uint8_t>(byte)) % 65'521;
    high = (high + low) % 65'521;
  }
  const std::size_t size = bytes.size();
  const std::string length{static_cast<char>(size), static_cast<char>(size >> 8), static_cast<char>(~size),
                           static_cast<char>(~size >> 8)};
  return "\x78\x01\x01" + length + bytes + four_bytes(high << 16 | low);
}

struct PngFile {
  enum Type : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

  Type type = rgba;
  int depth = 8;
  bool interlaced = false;
  glm::ivec2 size{11, 9};

  int channels() const { return std::array{1, 0, 3, 1, 2, 0, 4}[type]; }
  int sample(int x, int y, int channel) const { return (x * 7919 + y * 3571 + channel * 20'011) % (1 << depth); }

  static Color entry(int index) {
    const auto byte = [index](int factor) { return static_cast<std::uint8_t>(index * factor); };
    return {byte(3), byte(51), byte(201), byte(85)};
  }

  Color pixel(int x, int y) const {
    const auto byte = [&](int channel) {
      const int value = sample(x, y, channel);
      return static_cast<std::uint8_t>(depth == 16 ? value >> 8 : value * 255 / ((1 << depth) - 1));
    };
    if (type == palette) return entry(sample(x, y, 0));
    Color color = channels() < 3 ? Color{byte(0), byte(0), byte(0)} : Color{byte(0), byte(1), byte(2)};
    if (type >= grey_alpha) color.a = byte(channels() - 1);
    return color;
  }

  std::string row(int y, int first_x, int step) const {
    std::string bytes(1, '\0');  // No filter.
    int bits = 0;
    for (int x = first_x; x < size.x; x += step) {
      for (int bit = 0; bit < channels() * depth; ++bit, ++bits) {
        if (bits % 8 == 0) bytes += '\0';
        const int value = sample(x, y, bit / depth) >> (depth - 1 - bit % depth) & 1;
        bytes.back() = static_cast<char>(bytes.back() | value << (7 - bits % 8));
      }
    }
    return bytes;
  }

  std::string rows() const {
    using Passes = std::vector<std::array<int, 4>>;  // The first x and y of each, and its steps.
    const Passes adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                       {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    std::string bytes;
    for (const auto& [x, first_y, across, down] : interlaced ? adam7 : Passes{{0, 0, 1, 1}}) {
      for (int y = first_y; y < size.y; y += down) bytes += row(y, x, across);
    }
    return bytes;
  }

  std::string with_data(const std::string& data) const {
    const std::string kind{static_cast<char>(depth), static_cast<char>(type), 0, 0, static_cast<char>(interlaced)};
    std::string file = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", four_bytes(size.x) + four_bytes(size.y) + kind);
    if (type == palette) {
      std::string colors;
      std::string alphas;
      for (int index = 0; index < 1 << depth; ++index) {
        const auto [r, g, b, a] = entry(index);
        colors += {static_cast<char>(r), static_cast<char>(g), static_cast<char>(b)};
        alphas += static_cast<char>(a);
      }
      file += png_chunk("PLTE", colors) + png_chunk("tRNS", alphas);
    }
    return file + png_chunk("IDAT", data) + png_chunk("IEND", "");
  }

  std::string bytes() const { return with_data(zlib_stored(rows())); }
};

TEST(Png, LoadsEveryTypeAtEveryDepthInterlacedOrNot) {
  const ScratchFolder folder;
  const std::vector<std::pair<PngFile::Type, std::vector<int>>> kinds{{PngFile::grey, {1, 2, 4, 8, 16}},
                                                                      {PngFile::palette, {1, 2, 4, 8}},
                                                                      {PngFile::grey_alpha, {8, 16}},
                                                                      {PngFile::rgb, {8, 16}},
                                                                      {PngFile::rgba, {8, 16}}};
  for (const auto& [type, depths] : kinds) {
    for (const int depth : depths) {
      for (const bool interlaced : {false, true}) {
        const PngFile png{type, depth, interlaced};
        Image expected{png.size.x, png.size.y};
        for (int i = 0; i < png.size.x * png.size.y; ++i) {
          expected.pixels.push_back(png.pixel(i % png.size.x, i / png.size.x));
        }
        EXPECT_EQ(load_png(folder.write("kind.png", png.bytes())), expected)
            << "type " << +type << ", depth " << depth << ", interlaced " << interlaced;
      }
    }
  }
}

TEST(Png, LoadsWhatWasSaved) {
  const ScratchFolder folder;
  const Image image{2, 2, {red, green, {1, 2, 3, 4}, white}};
  save_png(image, folder / "saved.png");
  EXPECT_EQ(load_png(folder / "saved.png"), image);
}

TEST(Png, NamesTheFileAndTheCauseOfAFailure) {
  const ScratchFolder folder;
  const std::string good = PngFile().bytes();
  std::string flipped = good;
  flipped[good.size() / 2] ^= 1;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"GIF89a", "not a PNG"},
      {good.substr(0, good.size() / 2), "cut short"},
      {flipped, "damaged"},
      {PngFile().with_data("no zlib stream"), "not a valid PNG"},
      {PngFile().with_data(zlib_stored("too few pixels")), "not a valid PNG"},
      {PngFile{.size = {0, 0}}.with_data(""), "not a valid PNG"},
      {PngFile{.size = {16'385, 1}}.with_data(""), "16385x1, and the limit"},
      {PngFile{.size = {16'000, 16'000}}.with_data(""), "16000x16000, and the limit"},
      {PngFile{.size = {-1, -1}}.with_data(""), "invalid image width"}};
  for (const auto& [bytes, cause] : cases) {
    const std::filesystem::path file = folder.write("bad.png", bytes);
    EXPECT_THAT([&] { load_png(file); }, fails_with("bad.png", cause));
  }
  EXPECT_THAT([&] { load_png(folder / "lost.png"); }, fails_with("lost.png", "No such file"));
  EXPECT_THAT([&] { load_png(folder.path()); }, fails_with("directory"));
}

TEST(Png, RefusesAFileThatIsCutOrChangedAtAnyByte) {
  const ScratchFolder folder;
  const std::string good = PngFile{PngFile::palette, 1}.bytes();
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] ^= 0x10;
    EXPECT_THROW(load_png(folder.write("changed.png", changed)), Error) << at;
    if (at + 4 >= good.size()) continue;  // The last checksum covers no data.
    EXPECT_THROW(load_png(folder.write("cut.png", good.substr(0, at))), Error) << at;
  }
}

}  // namespace
}  // namespace tw::test
