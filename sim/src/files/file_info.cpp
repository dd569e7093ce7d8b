#include <algorithm>

#include <tickwork/runtime/reflection.hpp>
#include <tickwork/sim/file_info.hpp>

#include "files/program.hpp"
#include "files/recording_reader.hpp"

namespace tw::detail {
namespace {

/// Reads past a stored state, and returns its tick.
std::int64_t skip_state(FrameReader& in) {
  const Progress progress = read_progress(in);
  TypeTable types(in);
  read_ids(in);
  for (std::size_t tables = in.get_count(1); tables > 0; --tables) {
    StoredTableHead head = read_table_head(in, types);
    head.components.insert(head.components.begin(), &describe<Entity>());
    for (const TypeDescription* column : head.components) {
      for (std::size_t first = 0; first < head.rows; first += chunk_rows)
        read_chunk(in, *column, std::min(chunk_rows, head.rows - first));
    }
  }
  for (std::size_t left = in.get_count(1); left > 0; --left) read_stored_resource(in, types);
  for (std::size_t left = in.get_count(1); left > 0; --left) read_stored_inbox(in, types);
  for (std::size_t left = count_since_format_2(in); left > 0; --left) {
    read_due_tick(in, progress);
    read_stored_result(in, types);
  }
  return progress.moment.tick;
}

struct NoMessages {};

/// Goes through a recording as a replay would, and keeps nothing but the numbers of its ticks.
class TickCounter final : public RecordingReader<std::int64_t, NoMessages> {
 public:
  using RecordingReader::RecordingReader;

  TickRange count() {
    std::int64_t tick = read_start();
    TickRange range{tick, tick};
    for (;; ++tick) {
      range.newest = std::max(range.newest, tick);
      tick = take_jump().value_or(tick);
      range = {std::min(range.oldest, tick), std::max(range.newest, tick)};
      if (done()) return range;
      pop();
    }
  }

 private:
  std::int64_t read_state() override { return skip_state(in_); }
  void read_program() override { detail::read_program(in_); }

  void read_types() override {
    TypeTable types(in_);
    for (std::size_t left = in_.get_count(1); left > 0; --left) types.get();
  }

  NoMessages read_messages() override {
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      in_.get_text();
      in_.get_sized();
    }
    return {};
  }
};

}  // namespace
}  // namespace tw::detail

tw::FileInfo tw::inspect_file(const std::filesystem::path& file) {
  detail::FrameReader in(file);
  FileInfo info = detail::read_header(in);
  if (info.is_recording) {
    info.ticks = detail::TickCounter(std::move(in)).count();
  } else {
    info.ticks.oldest = info.ticks.newest = detail::read_progress(in).moment.tick;
  }
  return info;
}
