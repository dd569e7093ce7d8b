#pragma once

#include "chaos/reference.hpp"
#include "support/scratch_folder.hpp"

namespace tw::chaos {

/// The solo game, with the operations on its timeline and the checks of each. For the thread that uses the simulation.
class CheckedSimulation {
 public:
  static constexpr std::uint32_t slot_count = 3;

  /// A system calls `on_tick`, which may throw.
  CheckedSimulation(std::uint64_t seed, const Bindings& bindings, const std::function<void()>& on_tick);

  Simulation& sim() { return sim_; }
  NoticeLog& notices() { return notices_; }
  Reference& reference() { return reference_; }

  /// Goes back to the last whole tick, if a system has thrown.
  void recover() { sim_.seek(sim_.moment().tick); }

  /// Compares the present and the notices with the reference's, and history's size with its budget.
  void verify();

  void save(std::uint32_t slot);

  /// Does nothing if the slot is empty.
  void load(std::uint32_t slot);

  /// Runs the first tick after a load, in which all of the save's jobs must answer.
  void step_after_load();

  void start_recording();

  /// If there is a recording, runs one new tick, ends it and replays it.
  void stop_recording();

  /// Changes the input of a few past ticks, and mostly runs on to the present again.
  void correct_input(Random& random);

 private:
  std::filesystem::path file_of(std::uint32_t slot, std::string_view owner) const;

  test::ScratchFolder folder_;
  TickRates rates_;
  Simulation sim_;
  NoticeLog notices_{sim_};
  Reference reference_;
  std::map<std::uint32_t, std::uint64_t> saved_hashes_;
  bool recording_ = false;
};

}  // namespace tw::chaos
