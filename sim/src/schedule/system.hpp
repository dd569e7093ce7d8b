#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schedule/access.hpp"
#include "schedule/chunk_loop.hpp"
#include "schedule/command_runner.hpp"
#include "schedule/system_profile.hpp"

namespace tw::detail {

struct SystemDefinition {
  std::string name;
  Routine routine;
  Routine condition;  ///< Its `run` is empty if the system has no condition.
  SystemOptions options;
  bool startup;
};

/// What happened when a system was last due.
struct SystemRun {
  enum class Outcome : std::uint8_t { never_due, condition_false, ran };

  Outcome outcome = Outcome::never_due;
  std::optional<std::size_t> entities{};
  std::optional<Duration> time{};  ///< Only if it was timed.
};

/// A named routine, and when it runs.
class System {
 public:
  /// Throws if its parameters conflict with each other.
  System(SystemDefinition definition, Context& context);

  const std::string& name() const { return name_; }
  const SystemOptions& options() const { return options_; }
  std::span<const Use> uses() const { return uses_; }
  std::span<Invocation::Parameter> parameters() { return body_.parameters(); }
  std::span<const Term> terms() const { return terms_; }
  bool startup() const { return startup_; }
  bool changes_captures() const { return changes_captures_; }
  bool runs_every_tick() const { return !startup_ && options_.every == 1 && !condition_; }

  /// When the system runs, what it writes and which events it takes, as text and as a hash of that text. Files hold
  /// both. Its other reads are left out, because they may change without changing a result.
  std::string effects() const;
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Whether nothing else runs while it does.
  bool exclusive() const { return exclusive_; }

  bool per_entity() const { return body_.entities() != nullptr; }

  /// Whether it takes its entities in order, on one thread.
  bool serial() const { return serial_; }

  bool due_in(std::int64_t tick) const {
    return startup_ ? tick == 1 : options_.every == 1 || tick % options_.every == 0;
  }
  bool due() const { return due_in(context_.tick.number); }

  /// Finds its resources.
  void connect();

  /// Registers its inboxes and event queues with the bus, at its position in the schedule's order.
  void attach(EventBus& bus, std::size_t position);

  /// Returns whether it runs in this tick. If so, `run_once` or `loop` does that, and `end_run` follows.
  bool begin_run(EventBus& bus);
  void run_once() { body_.call_once(); }
  ChunkLoop& loop() { return loop_; }
  void end_run();

  SystemProfile& profile() { return profile_; }

  /// A run stores only its outcome, and its time if that is taken. The rest is gathered here.
  SystemRun last_run() const { return {outcome_, body_.entity_count(), profile_.last_time()}; }

  bool has_commands() const;
  void run_commands(CommandRunner& runner);

  /// Throws the exception that is being handled again, inside an error that names the system and the tick.
  [[noreturn]] void fail() const;

 private:
  std::string name_;
  SystemOptions options_;
  bool startup_;
  bool changes_captures_;
  SystemRun::Outcome outcome_ = SystemRun::Outcome::never_due;
  Context& context_;
  std::uint64_t salt_;
  std::span<const Term> terms_;
  std::vector<Use> uses_;
  bool serial_;
  bool exclusive_;
  SystemProfile profile_;
  Invocation body_;
  ChunkLoop loop_{body_, serial_};
  std::optional<Invocation> condition_;
  std::size_t position_ = 0;
  std::uint64_t fingerprint_ = 0;  // Set only for a system that takes events.
  bool warned_of_random_ = false;
  std::vector<Inbox*> inboxes_;
  std::vector<CommandQueue*> commands_;
};

}  // namespace tw::detail
