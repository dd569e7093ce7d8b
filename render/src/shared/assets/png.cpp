#include "shared/assets/png.hpp"

#include <fmt/format.h>
#include <spng.h>

#include <memory>

#include <tickwork/runtime/error.hpp>

#include "shared/assets/image.hpp"

namespace tw::detail {
namespace {

std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> make_png_context(int flags) {
  return {spng_ctx_new(flags), spng_ctx_free};
}

void require_decoded(int status) {
  if (status == SPNG_OK) return;
  if (status == SPNG_IO_EOF) throw Error("it is cut short or damaged; copy it again");
  throw Error(fmt::format("it is damaged, or is not a valid PNG ({}); save it again", spng_strerror(status)));
}

void require_encoded(int status) {
  if (status != SPNG_OK) throw Error(fmt::format("it cannot be compressed: {}", spng_strerror(status)));
}

}  // namespace

Image decode_png(std::string_view file) {
  if (!file.starts_with("\x89PNG")) throw Error(file.empty() ? "it is empty" : "it is not a PNG; save it as one");
  const auto context = make_png_context(0);
  spng_ihdr header{};
  require_decoded(spng_set_crc_action(context.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
  require_decoded(spng_set_png_buffer(context.get(), file.data(), file.size()));
  require_decoded(spng_get_ihdr(context.get(), &header));
  require_size_in_limits(header.width, header.height);

  Image image{static_cast<int>(header.width), static_cast<int>(header.height),
              std::vector<Color>(std::size_t{header.width} * header.height)};
  require_decoded(spng_decode_image(context.get(), image.pixels.data(), image.pixels.size() * sizeof(Color),
                                    SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  require_decoded(spng_decode_chunks(context.get()));
  return image;
}

std::string encode_png(const Image& image) {
  const auto context = make_png_context(SPNG_CTX_ENCODER);
  spng_ihdr header{.width = static_cast<std::uint32_t>(image.width),
                   .height = static_cast<std::uint32_t>(image.height),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  require_encoded(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
  require_encoded(spng_set_ihdr(context.get(), &header));
  require_encoded(spng_encode_image(context.get(), image.pixels.data(), image.pixels.size() * sizeof(Color),
                                    SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int status = SPNG_OK;
  const std::unique_ptr<void, void (*)(void*)> bytes(spng_get_png_buffer(context.get(), &size, &status), std::free);
  require_encoded(status);
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace tw::detail
