#pragma once

#include "peer/predictor.hpp"

namespace tw::net::detail {

/// What a peer has learnt of its desync.
struct DesyncReport {
  Predictor::Mismatch mismatch;
  std::int64_t last_good;
  std::optional<Desync> answer{};
  std::optional<Bytes> host_state{};

  /// Whether the host has sent everything that it will send.
  bool is_complete() const { return answer && (answer->parts.empty() || host_state); }

  /// Saves the available states in `folder`, and returns the error that describes the desync. `who` goes into the file
  /// names.
  MatchError conclude(const std::filesystem::path& folder, const std::string& who) const;
};

}  // namespace tw::net::detail
