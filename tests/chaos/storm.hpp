#pragma once

#include <tickwork/sim.hpp>

#include "support/scratch_folder.hpp"
#include "viewer/display.hpp"

namespace tw::test {

class StormySurface;

/// A flock in a make-believe window, and a twin that only ever ticks forwards on one thread.
class Storm {
 public:
  explicit Storm(std::uint64_t seed);

  /// Starts a loop, does `deeds` random things to it from another thread, and stops it, unless one of them was to
  /// throw. Then throws unless the twin, given the input that the flock ended up with, is in the same state.
  void run_episode(int deeds);

  std::int64_t tick() const { return sim_.moment().tick; }

  /// How many buffers, textures, framebuffers, renderbuffers, vertex arrays, queries and programs there are.
  int count_gl_objects();

 private:
  enum class Victim { none, system, frame };

  void build(Simulation& sim);
  void do_something(Loop& loop);
  void strike_if(Victim victim);
  void check_against_twin();

  Random random_;
  std::atomic<Victim> victim_{Victim::none};
  std::atomic<int> gl_messages_{0};
  Simulation sim_;
  Simulation twin_;
  StormySurface* surface_ = nullptr;
  std::unique_ptr<detail::Display> display_;
  ScratchFolder folder_;
};

}  // namespace tw::test
