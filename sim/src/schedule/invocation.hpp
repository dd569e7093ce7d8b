#pragma once

#include <memory>
#include <string>

#include <tickwork/sim/system.hpp>

#include "schedule/context.hpp"
#include "schedule/event_bus.hpp"
#include "world/selection.hpp"

namespace tw::detail {

/// A routine, with the state behind each of its parameters.
class Invocation {
 public:
  struct Parameter {
    Term term{};
    std::unique_ptr<Selection> selection;  ///< For a query or a lookup.
    CommandQueue queue;                    ///< For `Commands` or `Send`.
    Inbox inbox;                           ///< For `Events`.
    std::size_t source = 0;                ///< For `Commands`. See `ProvisionalIdMaker`.
  };

  Invocation(Routine routine, Context& context);

  /// Finds the resources. Throws, naming `system`, if one is missing.
  void connect(const std::string& system);

  std::span<Parameter> parameters() { return parameters_; }

  /// The entities that the routine runs for. Null if it runs once.
  Selection* entities() const { return entities_.get(); }

  /// How many entities the routine had at the last `begin`: its own, or else those of its largest query or lookup.
  std::optional<std::size_t> entity_count() const;

  /// Gets ready for the calls of one run.
  void begin(const Tick& tick);

  /// Gives a call the arguments that are the same for every entity.
  void bind(Call& call) const {
    for (std::size_t i = 0; i < routine_.terms.size(); ++i) call.in[i] = shared_.in[i], call.out[i] = shared_.out[i];
  }

  /// Any number of threads may call it at once.
  void call(Call& call) { buffered_.empty() ? run(call) : call_with_buffers(call, 0); }

  /// Calls a routine that runs once.
  void call_once() { call(shared_); }

  /// Whether the routine has returned true since this was last asked.
  bool take_result() { return returned_true_.lower(); }

  void end();

 private:
  void run(const Call& call) {
    if (context_.stack_fill) [[unlikely]]
      fill_stack(*context_.stack_fill);
    if (routine_.run(call, context_.simd)) returned_true_.raise();
  }
  void call_with_buffers(Call& call, std::size_t made);
  TICKWORK_NOINLINE TICKWORK_NO_ADDRESS_SANITIZER static void fill_stack(std::byte value);

  Routine routine_;
  Context& context_;
  std::vector<Parameter> parameters_;
  std::vector<Selection*> selections_;  // The selections of the parameters.
  std::vector<std::size_t> buffered_;   // The parameters that have a `CommandQueue`.
  std::unique_ptr<Selection> entities_;
  Call shared_{};
  Tick tick_;
  SharedFlag returned_true_;
};

}  // namespace tw::detail
