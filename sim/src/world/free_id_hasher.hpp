#pragma once

#include <xxhash.h>

#include "world/free_ids.hpp"

namespace tw::detail {

/// Hashes a stack of free ids as if it were one array. It caches the hash state after each page, so it reads only the
/// pages that have changed since the last time.
class FreeIdHasher {
 public:
  std::uint64_t hash(const FreeIds& ids, std::uint64_t seed);

  /// How many ids it has read so far.
  std::size_t ids_read() const { return ids_read_; }

 private:
  struct FreeState {
    void operator()(XXH3_state_t* state) const { XXH3_freeState(state); }
  };
  using HashState = std::unique_ptr<XXH3_state_t, FreeState>;

  struct Checkpoint {
    std::shared_ptr<const FreeIds::Page> page;
    HashState state;
  };

  /// The state after the checkpoints so far and then `ids`.
  HashState extended(std::span<const Entity> ids);

  std::uint64_t seed_ = 0;
  std::vector<Checkpoint> checkpoints_;  // By depth.
  std::size_t ids_read_ = 0;
};

}  // namespace tw::detail
