#include "files/byte_sink.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

void ByteSink::put_sized(std::span<const std::byte> bytes) {
  put_count(bytes.size());
  write(bytes);
}

void ByteSink::put_text(std::string_view text) {
  if (text.size() > max_text_bytes)
    throw Error(fmt::format("a note or a name of {} bytes is too long for a file: use at most {}", text.size(),
                            max_text_bytes));
  put_sized(std::as_bytes(std::span(text)));
}

}  // namespace tw::detail
