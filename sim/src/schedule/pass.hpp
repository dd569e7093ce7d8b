#pragma once

#include "schedule/system.hpp"

namespace tw::detail {

/// What the graph and the profiler call systems that are fused.
std::string joined_names(std::span<System* const> systems);

/// The work of one task of the graph: a system, or several that touch only their own entity and so are fused. Fused
/// systems take turns on a few rows at a time, while those rows are in the cache, with no barrier between the systems.
class Pass {
 public:
  /// The systems are in the schedule's order.
  Pass(std::vector<System*> systems, Context& context) : systems_(std::move(systems)), context_(context) {}

  /// Runs the systems that are due and whose condition holds. Returns the name of the profiler zone, or null if there
  /// was none.
  const char* run(EventBus& bus);

 private:
  const char* zone_name();
  void find_chunks();
  void run_chunks();
  void run_strips(std::span<const ChunkPlace> places) const;
  void run_as(System& system, FunctionRef<void()> work) const;
  void report(Duration length) const;

  std::vector<System*> systems_;
  Context& context_;
  std::vector<System*> running_;
  bool profiled_ = false;
  const char* zone_name_ = nullptr;  // The name for the systems in `zone_name_for_`.
  std::vector<System*> zone_name_for_;

  std::vector<ChunkPlace> chunks_;  // The chunks that any system in `chunks_for_` selects, as of `rows_seen_`.
  std::vector<System*> chunks_for_;
  std::uint64_t rows_seen_ = 0;
  std::vector<ChunkPlace> cheap_;
  std::vector<ChunkPlace> costly_;
};

}  // namespace tw::detail
