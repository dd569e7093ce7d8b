#pragma once

#include <cstdint>
#include <vector>

namespace tw::detail {

/// Decides where in a buffer each chunk of a column lives, so that one which has not changed is not uploaded again.
/// A chunk keeps its slot for as long as every frame asks for it. Slot 0 is never handed out.
class SlotCache {
 public:
  struct Found {
    std::uint32_t slot;
    bool fresh;  ///< Whether the caller must fill it.
  };

  /// Returns the slot for `rows` rows of `version`. Version 0 means unversioned, and is always fresh.
  Found find(std::uint64_t version, std::size_t rows);

  /// Frees the slots that nobody has asked for since the last call.
  void end_frame();

 private:
  struct Slot {
    std::uint64_t version = 0;
    std::size_t rows = 0;
    bool wanted = false;
  };

  std::uint32_t& bucket_of(std::uint64_t version, std::size_t rows);
  void rebuild_index();

  std::vector<Slot> slots_{1};
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> index_ =
      std::vector<std::uint32_t>(64);  // Open addressing, at most half full. 0 is empty.
};

}  // namespace tw::detail
