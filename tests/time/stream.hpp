#pragma once

#include "files/frames.hpp"

namespace tw::test {

/// What the frames of a file hold.
struct Stream final : detail::ByteSink {
  Stream() = default;
  explicit Stream(const std::filesystem::path& file) {
    for (detail::FrameReader in(file); !in.at_end();) bytes.push_back(in.get<std::byte>());
  }

  void write(std::span<const std::byte> more) override { bytes.insert(bytes.end(), more.begin(), more.end()); }

  detail::Bytes bytes;
};

}  // namespace tw::test
