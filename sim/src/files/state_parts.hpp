// Reads the parts of a stored state as the file has them, without matching them to a program. docs/file-format.md has
// their order. A checksum shows only that a file is as it was written, so nothing that it says is trusted. The bytes of
// a value are valid until the next read.
#pragma once

#include "files/type_table.hpp"
#include "time/state.hpp"

namespace tw::detail {

Progress read_progress(FrameReader& in);

/// Reads a tick rate, and refuses one that is out of range.
double read_rate(FrameReader& in);

/// Reads the length of a list that was added in format 2. In format 1 it is zero.
inline std::size_t count_since_format_2(FrameReader& in) { return in.version() < 2 ? 0 : in.get_count(1); }

struct StoredIds {
  bool format_1_order = false;  ///< A file of format 1 does not store this flag.
  std::size_t slot_count = 0;
  std::vector<Entity> free_ids{};
};
StoredIds read_ids(FrameReader& in);

/// Refuses ids that are out of range or not distinct. `living` holds the ids in the tables.
void check_ids(const FrameReader& in, const StoredIds& ids, std::span<const std::span<const Entity>> living);

struct StoredTableHead {
  std::vector<const TypeDescription*> components;
  std::size_t rows = 0;
};
StoredTableHead read_table_head(FrameReader& in, TypeTable& types);

/// Reads one chunk of a column. Each column follows the one before, and the ids come first. A tag has no bytes.
std::span<const std::byte> read_chunk(FrameReader& in, const TypeDescription& type, std::size_t rows);

struct StoredResource {
  const TypeDescription* type;
  bool saved_itself;
  std::span<const std::byte> bytes;
};
StoredResource read_stored_resource(FrameReader& in, TypeTable& types);

/// Consecutive values of one type.
struct EncodedValues {
  const TypeDescription* type;
  std::size_t count;
  std::span<const std::byte> bytes;
};

struct StoredInbox {
  std::string system;
  std::uint64_t fingerprint;
  EncodedValues events;
};
StoredInbox read_stored_inbox(FrameReader& in, TypeTable& types);

/// Reads the result of a job.
EncodedValues read_stored_result(FrameReader& in, TypeTable& types);

/// Reads a job's due tick, which is stored before its result.
std::int64_t read_due_tick(FrameReader& in, const Progress& progress);

}  // namespace tw::detail
