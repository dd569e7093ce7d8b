#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schedule/access.hpp"
#include "schedule/command_runner.hpp"
#include "schedule/invocation.hpp"

namespace tw::detail {

/// For each type of event, the inboxes of the systems that read it.
class Subscriptions {
 public:
  void add(TypeId event, Inbox& inbox);
  std::span<Inbox* const> readers_of(TypeId event) const;

 private:
  struct Entry {
    TypeId event;
    std::vector<Inbox*> readers{};
  };

  std::vector<Entry> entries_;
};

struct SystemDefinition {
  std::string name;
  Routine routine;
  Routine condition;  ///< With no `run` if there is none.
  SystemOptions options;
  bool startup;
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
  bool startup() const { return startup_; }
  bool changes_captures() const { return changes_captures_; }
  bool runs_every_tick() const { return !startup_ && options_.every == 1 && !condition_; }

  /// Whether nothing else runs while it does.
  bool exclusive() const { return exclusive_; }

  bool due() const { return startup_ ? context_.tick.number == 1 : context_.tick.number % options_.every == 0; }

  /// Finds its resources and enters its inboxes.
  void connect(Subscriptions& subscriptions);

  /// Runs it if its condition holds, and delivers the events that it sent.
  void run(const Subscriptions& subscriptions);

  void run_commands(CommandRunner& runner);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  SystemOptions options_;
  bool startup_;
  bool changes_captures_;
  Context& context_;
  std::uint64_t salt_;
  std::vector<Use> uses_;
  bool serial_;
  bool exclusive_;
  Invocation body_;
  std::optional<Invocation> condition_;
};

}  // namespace tw::detail
