#pragma once

#include "peer/predictor.hpp"

namespace tw::net::detail {

/// What a peer has learnt of its desync.
struct DesyncReport {
  Predictor::Mismatch mismatch;
  std::int64_t last_good;
  std::optional<Desync> answer{};
  std::optional<Bytes> host_state{};

  /// Whether the host has said all that it will.
  bool is_complete() const { return answer && (answer->parts.empty() || host_state); }

  /// Saves the states that there are in `folder`, and puts it all in words. `who` is for the files' names.
  MatchError conclude(const std::filesystem::path& folder, const std::string& who) const;
};

}  // namespace tw::net::detail
