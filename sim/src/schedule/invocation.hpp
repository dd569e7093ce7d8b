#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tickwork/sim/system.hpp>

#include "schedule/context.hpp"
#include "world/selection.hpp"

namespace tw::detail {

/// The events of one type that wait for one system.
using Inbox = std::vector<std::byte>;

/// A routine, with the state behind each of its parameters.
class Invocation {
 public:
  struct Parameter {
    Term term;
    std::unique_ptr<Selection> selection{};  ///< Of a query or a lookup.
    std::vector<CommandBuffer> buffers{};    ///< Of `Commands` or `Send`: one for each chunk.
    Inbox inbox{};                           ///< Of `Events`.
  };

  Invocation(Routine routine, Context& context);

  /// Finds the resources. Throws, naming `system`, if one is missing.
  void connect(const std::string& system);

  /// Returns what a condition found.
  bool run(const Tick& tick, bool serial);

  std::span<Parameter> parameters() { return parameters_; }

 private:
  void prepare(std::size_t chunks);
  void bind(Call& call, std::size_t chunk);

  Routine routine_;
  Context& context_;
  std::vector<Parameter> parameters_;
  std::unique_ptr<Selection> entities_;  // Null if it runs once.
  Call shared_;                          // The arguments that are the same for every chunk.
  Tick tick_;
};

}  // namespace tw::detail
