#include "files/file_header.hpp"

#include <fmt/format.h>

#include "files/excerpt.hpp"

namespace tw::detail {
namespace {

enum class FileKind : std::uint8_t { save = 1, recording = 2 };

}  // namespace

FileInfo read_header(FrameReader& in) {
  const auto kind = in.get<FileKind>();
  if (kind != FileKind::save && kind != FileKind::recording) in.refuse_as_damaged("it is of no known kind");
  if (kind == FileKind::save && in.cut_short()) in.refuse("is truncated: use another copy");
  return {kind == FileKind::recording, in.cut_short(), in.get_text(), in.get_text()};
}

void write_header(ByteSink& out, const FileInfo& info) {
  out.put(info.is_recording ? FileKind::recording : FileKind::save);
  out.put_text(info.app);
  out.put_text(info.note);
}

void expect_header(FrameReader& in, bool recording, std::string_view app) {
  const FileInfo info = read_header(in);
  if (info.app != app)
    in.refuse(fmt::format("is from another app: {}, where this is {}", excerpt(info.app), excerpt(app)));
  if (info.is_recording != recording)
    in.refuse(recording ? "is a save, and no recording: load it" : "is a recording, and no save: replay it");
}

}  // namespace tw::detail

tw::FileInfo tw::inspect_file(const std::filesystem::path& file) {
  detail::FrameReader in(file);
  return detail::read_header(in);
}
