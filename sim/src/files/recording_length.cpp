#include "files/recording_length.hpp"

#include "files/program.hpp"
#include "files/recording_reader.hpp"
#include "files/state_walk.hpp"

namespace tw::detail {
namespace {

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
    const Progress progress = read_progress(in_);
    TypeTable types(in_);
    StateVisitor skipper;
    walk_state(in_, progress, types, skipper);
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
