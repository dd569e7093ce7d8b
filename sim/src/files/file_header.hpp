#pragma once

#include <tickwork/sim/file_info.hpp>

#include "files/frames.hpp"

namespace tw::detail {

/// What follows the first state in a recording is a run of these, each with its own contents.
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

/// Hashes and corrections are for one of this many ticks before them, so that is how far a reader must look ahead.
inline constexpr std::int64_t amendable_ticks = 4096;

void write_header(ByteSink& out, const FileInfo& info);
FileInfo read_header(FrameReader& in);

/// Reads the header, and refuses a file of the other kind or of another app.
void expect_header(FrameReader& in, bool recording, std::string_view app);

/// Text from a file, cut down to what can stand in a one-line message. An excerpt is also in quotes.
std::string one_line(std::string_view text, std::size_t longest = 1000);
std::string excerpt(std::string_view text);

}  // namespace tw::detail
