// The seam behind which oneTBB stays: arena.cpp is the only file that includes it.
//
// The packaged library is not instrumented for ThreadSanitizer, which would therefore report every hand-over between
// its threads. So that file is compiled without the sanitizer and tells it of each fork, join and edge instead, while
// the jobs themselves, on this side, are checked in full. No exception may cross the seam.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>

namespace tw::detail {

inline constexpr const char* worker_thread_name = "tw worker";

/// What one thread is doing in one arena. Only that thread uses it.
struct ThreadState {
  int depth = 0;                    ///< How many loops and tasks it is inside.
  bool expects_tiny_loops = false;  ///< Its loops start inline, and wake the workers only once they prove long.
  bool counted = false;
};

/// A oneTBB arena of a fixed number of threads, the caller's included.
class Arena {
 public:
  /// All work in it runs in the floating-point mode that the caller has now.
  explicit Arena(int threads);
  ~Arena();

  /// The calling thread's state.
  ThreadState& thread_state();

  /// Calls `body(begin, end)` over ranges that together cover `begin` to `end`. While the caller waits for the last
  /// of them it takes up no other work.
  void for_ranges(std::size_t begin, std::size_t end, FunctionRef<void(std::size_t, std::size_t)> body);

  /// The cores in the process's affinity mask.
  static int usable_cores();

  /// Whether the calling thread is one of oneTBB's.
  static bool on_worker();

 private:
  friend class FlowGraph;
  struct Tbb;
  std::unique_ptr<Tbb> tbb_;
};

/// A oneTBB flow graph in an arena that outlives it.
class FlowGraph {
 public:
  /// Node n waits for each node in `predecessors[n]`.
  FlowGraph(Arena& arena, std::span<const std::vector<std::size_t>> predecessors);
  ~FlowGraph();

  /// Calls `body(n)` for each node.
  void run(FunctionRef<void(std::size_t)> body);

 private:
  struct Tbb;
  std::unique_ptr<Tbb> tbb_;
};

}  // namespace tw::detail
