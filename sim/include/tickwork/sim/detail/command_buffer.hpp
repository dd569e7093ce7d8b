#pragma once

#include <atomic>
#include <memory>
#include <thread>
#include <vector>

#include <tickwork/runtime/detail/pooled_vector.hpp>
#include <tickwork/sim/detail/job_request.hpp>
#include <tickwork/sim/detail/packing.hpp>
#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// Whether an id is a placeholder for an entity that has not been spawned yet. No real index is so high.
constexpr bool is_provisional(Entity entity) { return entity.index >> 30 == 3; }

/// Makes provisional ids that are the same on any thread count. The index encodes the row, and the generation encodes
/// the source and the number of the spawn. Both are scrambled, so that an id is unlikely to equal one from another
/// tick, or a number in an opaque type.
class ProvisionalIdMaker {
 public:
  static constexpr std::uint32_t max_spawns = 1 << 20;
  static constexpr std::uint32_t max_sources = (1 << 12) - 1;

  /// `source` is the index of the `Commands` parameter among those of all systems.
  ProvisionalIdMaker(std::uint64_t scramble, std::size_t source, std::size_t first_row)
      : scramble_(scramble), source_(source), first_row_(first_row) {}

  /// Returns the id for the `nth` spawn of the call for `row`, or `Entity{}` past the limits.
  Entity id_of(std::size_t row, std::uint32_t nth) const {
    constexpr std::uint32_t never_zero = max_sources * max_spawns + 0x5'A3C7;
    if (nth >= max_spawns || source_ >= max_sources) return {};
    return {static_cast<std::uint32_t>((first_row_ + row) ^ scramble_) | 3U << 30,
            (static_cast<std::uint32_t>(source_) * max_spawns + nth) ^ never_zero};
  }

  [[noreturn]] static void refuse_past_limits();

 private:
  std::uint64_t scramble_;
  std::size_t source_;
  std::size_t first_row_;
};

/// The commands or events from one range of one system's entities. Merging these buffers in a fixed order keeps
/// parallel systems deterministic.
class CommandBuffer {
 public:
  /// Makes a buffer for the calling thread, whose `loop_depth` is `depth`.
  CommandBuffer(BlockPool& pool, const int& depth, ProvisionalIdMaker maker, std::atomic<bool>& flag)
      : bytes(pool), ids(maker), ids_requested(&flag), own_depth_(depth), depth_(&depth) {}

  PooledVector<std::byte> bytes;
  ProvisionalIdMaker ids;
  std::atomic<bool>* ids_requested;  ///< Lasts as long as the system. Relaxed: it is read once the threads are joined.
  std::vector<JobRequest> jobs;
  std::uint32_t spawns = 0;

  /// Throws in a parallel loop that began after the buffer was made, even one so short that it stays on this thread.
  void require_own_loop() const {
    if (owner_ != std::this_thread::get_id() || *depth_ != own_depth_) [[unlikely]]
      refuse_nested_loop();
  }

  /// Makes room for `size` more bytes.
  std::byte* append(std::size_t size) {
    require_own_loop();
    return bytes.extend(size);
  }

  /// Returns what to pack for `value`: plain data itself, or else a copy that lasts as long as the buffer.
  template <class T>
  const T& keep(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return value;  // NOLINT(bugprone-return-const-ref-from-parameter): it is packed at once
    } else {
      require_own_loop();
      return *static_cast<const T*>(kept_.emplace_back(std::make_shared<T>(value)).get());
    }
  }

 private:
  [[noreturn]] static void refuse_nested_loop();

  std::vector<std::shared_ptr<void>> kept_;
  int own_depth_;
  const int* depth_;
  std::thread::id owner_ = std::this_thread::get_id();
};

enum class Op : std::uint16_t { spawn, despawn, add, remove, set_parent, teleport, notify, stop };

/// An entity. With a generation of 0 it means the nth entity that this buffer spawns, counted from 1.
using Target = Entity;

/// The header of each command in a buffer. The command's values follow it without gaps.
struct Command {
  Op op;
  std::uint16_t type_count;
  std::uint32_t value_bytes;
  Target target;  ///< For a spawn, its provisional id.
  const TypeId* types;
};

template <class... Components>
inline constexpr std::array<TypeId, sizeof...(Components)> component_ids{component_id<Components>()...};

template <class T>
inline constexpr std::array<TypeId, 1> one_type_id{type_id<T>};

}  // namespace tw::detail
