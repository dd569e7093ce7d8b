#pragma once

#include <tickwork/sim/file_info.hpp>

#include "files/frames.hpp"

namespace tw::detail {

void write_header(ByteSink& out, const FileInfo& info);
FileInfo read_header(FrameReader& in);

/// Reads the header, and refuses a file of the other kind or of another app.
void expect_header(FrameReader& in, bool recording, std::string_view app);

}  // namespace tw::detail
