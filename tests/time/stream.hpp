#pragma once

#include "files/frames.hpp"

namespace tw::test {

/// The uncompressed stream that the frames of a file hold.
inline detail::Bytes stream_of(const std::filesystem::path& file) {
  detail::Bytes bytes;
  for (detail::FrameReader in(file); !in.at_end();) bytes.push_back(in.get<std::byte>());
  return bytes;
}

}  // namespace tw::test
