#pragma once

#include <tickwork/sim/file_info.hpp>

#include "files/frames.hpp"

namespace tw::detail {

/// After its first state, a recording is a sequence of entries. Each starts with its kind.
enum class Entry : std::uint8_t {
  tick = 1,
  hashes = 2,
  state = 3,
  correction = 4,
  program = 5,
  types = 6,
  predictions = 7,
  retraction = 8
};

/// Hashes and corrections refer at most this many ticks back, so a reader must look this far ahead.
inline constexpr std::int64_t amendable_ticks = 4096;

void write_header(ByteSink& out, const FileInfo& info);
FileInfo read_header(FrameReader& in);

/// Reads the header, and refuses a file of the other kind or of another app.
void expect_header(FrameReader& in, bool recording, std::string_view app);

/// These shorten and sanitise text from a file for a one-line message. `excerpt` also puts it in quotes.
std::string one_line(std::string_view text, std::size_t longest = 1000);
std::string excerpt(std::string_view text);

}  // namespace tw::detail
