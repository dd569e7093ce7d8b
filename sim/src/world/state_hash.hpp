#pragma once

#include <map>
#include <span>
#include <string>

#include <tickwork/runtime/jobs.hpp>

#include "world/free_id_hasher.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// Hashes of a state, one for each named part of it, so that a difference can be traced to a component.
/// Recordings hold them, so how they are computed is part of the file format.
class Digests {
 public:
  using Parts = std::map<std::string, std::uint64_t>;

  /// Format 1 has other names for some types, and hashes more bytes of some.
  explicit Digests(bool format_1 = false) : format_1_(format_1) {}

  /// Mixes `bytes` into the hash of `part`.
  void add(const std::string& part, std::span<const std::byte> bytes);

  template <class T>
  void add_value(const std::string& part, const T& value) {
    static_assert(std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>);
    add(part, std::as_bytes(std::span(&value, 1)));
  }

  /// Mixes values into the part that is named after their type.
  void add_values(TypeId type, const void* values, std::size_t count);

  /// Mixes in every entity and resource.
  void add_store(Store& store, FreeIdHasher& free_ids, Jobs& jobs);

  const Parts& parts() const { return parts_; }

  /// How many bytes went into them.
  std::size_t bytes_read() const { return bytes_read_; }

  /// One hash of all the parts.
  std::uint64_t total() const;

 private:
  std::string name_of(TypeId type) const { return format_1_ ? type->format_1_name() : type->name(); }
  std::span<const std::byte> bytes_of(TypeId type, const void* values, std::size_t count, Bytes& scratch) const;
  void add_table(const Table& table, Jobs& jobs);

  bool format_1_;
  Parts parts_;
  std::size_t bytes_read_ = 0;
};

}  // namespace tw::detail
