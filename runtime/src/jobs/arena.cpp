#include "jobs/arena.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <deque>

#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/jobs.hpp>

#ifdef TICKWORK_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace tw::detail {
namespace {

// What a thread did before `released(x)` happens before what any thread does after a later `acquired(x)`.
#ifdef TICKWORK_TSAN
void released(const void* key) { __tsan_release(const_cast<void*>(key)); }
void acquired(const void* key) { __tsan_acquire(const_cast<void*>(key)); }
#else
void released(const void* /*key*/) {}
void acquired(const void* /*key*/) {}
#endif

thread_local bool is_tbb_worker = false;

class WorkerSetup final : public tbb::task_scheduler_observer {
 public:
  explicit WorkerSetup(tbb::task_arena& arena) : task_scheduler_observer(arena) { observe(true); }
  ~WorkerSetup() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    if (is_worker && !std::exchange(is_tbb_worker, true)) os::set_thread_name(worker_thread_name);
  }
};

}  // namespace

struct Arena::Tbb {
  explicit Tbb(int threads) : arena(threads) {}

  // oneTBB starts no more workers than there are cores unless this limit is raised. The smallest live limit wins, so
  // every arena asks for the same one.
  tbb::global_control limit{tbb::global_control::max_allowed_parallelism, max_threads};
  tbb::task_arena arena;
  WorkerSetup setup{arena};  // This initialises the arena, which captures the floating-point settings.
  tbb::enumerable_thread_specific<ThreadState> thread_states;
};

Arena::Arena(int threads) : tbb_(std::make_unique<Tbb>(threads)) {}
Arena::~Arena() = default;

int Arena::usable_cores() { return tbb::info::default_concurrency(); }

bool Arena::on_worker() { return is_tbb_worker; }

ThreadState& Arena::thread_state() { return tbb_->thread_states.local(); }

void Arena::for_ranges(std::size_t begin, std::size_t end, FunctionRef<void(std::size_t, std::size_t)> body) {
  const char fork = 0;
  const char join = 0;
  released(&fork);
  tbb_->arena.execute([&] {
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(tbb::blocked_range(begin, end), [&](const tbb::blocked_range<std::size_t>& range) {
        acquired(&fork);
        body(range.begin(), range.end());
        released(&join);
      });
    });
  });
  acquired(&join);
}

struct FlowGraph::Tbb {
  using Signal = tbb::flow::continue_msg;

  explicit Tbb(tbb::task_arena& home) : arena(home) {}

  void run_node(std::size_t node) {
    acquired(this);
    for (const std::size_t earlier : predecessors[node]) acquired(&nodes[earlier]);
    (*body)(node);
    released(&nodes[node]);
  }

  tbb::task_arena& arena;
  std::span<const std::vector<std::size_t>> predecessors;
  const FunctionRef<void(std::size_t)>* body = nullptr;
  tbb::flow::graph graph;
  std::deque<tbb::flow::continue_node<Signal>> nodes;
};

FlowGraph::FlowGraph(Arena& arena, std::span<const std::vector<std::size_t>> predecessors) {
  // A flow graph belongs to the arena in which it is constructed.
  arena.tbb_->arena.execute([&] { tbb_ = std::make_unique<Tbb>(arena.tbb_->arena); });
  tbb_->predecessors = predecessors;
  for (std::size_t node = 0; node < predecessors.size(); ++node) {
    tbb_->nodes.emplace_back(tbb_->graph, [tbb = tbb_.get(), node](Tbb::Signal signal) {
      tbb->run_node(node);
      return signal;
    });
  }
  for (std::size_t node = 0; node < predecessors.size(); ++node) {
    for (const std::size_t earlier : predecessors[node]) tbb::flow::make_edge(tbb_->nodes[earlier], tbb_->nodes[node]);
  }
}

FlowGraph::~FlowGraph() = default;

void FlowGraph::run(FunctionRef<void(std::size_t)> body) {
  tbb_->body = &body;
  released(tbb_.get());
  tbb_->arena.execute([this] {
    for (std::size_t node = 0; node < tbb_->nodes.size(); ++node) {
      if (tbb_->predecessors[node].empty()) tbb_->nodes[node].try_put({});
    }
    tbb_->graph.wait_for_all();
  });
  for (const auto& node : tbb_->nodes) acquired(&node);
}

}  // namespace tw::detail
