#include <fmt/format.h>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/float_mode.hpp>
#include <tickwork/runtime/detail/scoped_value.hpp>
#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/detail/zone.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "jobs/first_error.hpp"
#include "jobs/team.hpp"
#include "jobs/worker_priority.hpp"

namespace tw {

detail::ThreadState& detail::Team::thread_state() {
  // Only a cache. Holding the identity keeps a later team from being mistaken for this one.
  struct Cache {
    std::shared_ptr<const char> team;
    ThreadState* state = nullptr;
  };
  auto& last = per_thread<Cache>();
  if (last.team != identity_) last = {identity_, &arena_.thread_state()};
  return *last.state;
}

detail::ThreadState& detail::Team::join() {
  ThreadState& state = thread_state();
  const bool is_worker = Arena::on_worker();
  if (is_worker) LowWorkerPriority::apply_to_this_worker();
  if (std::exchange(state.counted, true)) return state;
  if (is_worker) {
    ++workers_used_;
  } else {
    caller_used_ = true;
  }
  return state;
}

const int& detail::loop_depth(Jobs& jobs) { return jobs.team_->thread_state().depth; }

void detail::for_ranges(Jobs& jobs, std::size_t count, FunctionRef<void(std::size_t, std::size_t)> body) {
  jobs.for_ranges(count, body);
}

int available_threads() { return std::min(detail::os::fit_to_cpu_quota(detail::Arena::usable_cores()), max_threads); }

Jobs::Jobs(JobOptions options) : inline_below_(options.inline_below) { set_threads(options.threads); }
Jobs::~Jobs() = default;

int Jobs::threads() const { return team_->threads(); }
int Jobs::threads_used() const { return team_->threads_used(); }

void Jobs::set_threads(int threads) {
  detail::check_thread_count(threads);
  const detail::StandardFloatMode standard;
  team_ = std::make_shared<detail::Team>(threads == 0 ? available_threads() : threads);
}

void detail::check_thread_count(int threads) {
  if (threads >= 0 && threads <= max_threads) return;
  throw Error(fmt::format("{} threads is out of range: use 1 to {}, or 0 for all the cores", threads, max_threads));
}

void Jobs::for_ranges(std::size_t count, detail::FunctionRef<void(std::size_t, std::size_t)> body) {
  if (count == 0) return;
  const detail::StandardFloatMode standard;
  detail::ThreadState& caller = team_->join();
  const detail::ScopedValue in_loop(caller.depth, caller.depth + 1);
  if (count == 1 || team_->threads() == 1) {
    body(0, count);
    return;
  }

  std::size_t done = 0;
  if (caller.expects_tiny_loops) {
    const Duration start = detail::cost_clock();
    // Each round is four times the one before, so that a loop of tiny items reads the clock only a few times.
    for (Duration forecast{}; forecast < inline_below_;) {
      const std::size_t end = std::min(count, 4 * done + 1);
      body(std::exchange(done, end), end);
      if (done == count) return;
      forecast =
          (detail::cost_clock() - start) * static_cast<std::int64_t>(count - done) / static_cast<std::int64_t>(done);
    }
  }

  detail::FirstError error;
  const char* const name = detail::Zone::innermost("parallel loop");
  const detail::Zone waiting("wait for workers", detail::ZoneKind::wait);
  team_->arena().for_ranges(done, count, [&](std::size_t begin, std::size_t end) {
    const auto run_part = [&] {
      const detail::Zone part(name, detail::ZoneKind::part);
      int& depth = team_->join().depth;
      const detail::ScopedValue in_part(depth, depth + 1);
      body(begin, end);
    };
    if (!error.failed(begin)) error.capture(run_part, begin);
  });
  error.rethrow();
}

}  // namespace tw
