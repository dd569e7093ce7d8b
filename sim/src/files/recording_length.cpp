#include "files/recording_length.hpp"

#include <algorithm>

#include <tickwork/runtime/reflection.hpp>

#include "files/program.hpp"
#include "files/recording_reader.hpp"

namespace tw::detail {
namespace {

/// Reads past a stored state.
void skip_state(FrameReader& in) {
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
}

struct Skipped {};

/// Goes through a recording as a replay would, and only counts its ticks.
class TickCounter final : public RecordingReader<Skipped, Skipped> {
 public:
  using RecordingReader::RecordingReader;

  std::int64_t count() {
    std::int64_t ticks = 0;
    for (read_start(); !done(); pop()) ++ticks;
    return ticks;
  }

 private:
  Skipped read_state() override {
    skip_state(in_);
    return {};
  }

  void read_program() override { detail::read_program(in_); }

  void read_types() override {
    TypeTable types(in_);
    for (std::size_t left = in_.get_count(1); left > 0; --left) types.get();
  }

  Skipped read_messages() override {
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      in_.get_text();
      in_.get_sized();
    }
    return {};
  }
};

}  // namespace

std::int64_t recording_length(FrameReader in, std::string_view app) {
  expect_header(in, true, app);
  return TickCounter(std::move(in)).count();
}

}  // namespace tw::detail
