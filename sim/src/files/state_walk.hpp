// Goes through a stored state with no program to match it to.
#pragma once

#include "files/state_parts.hpp"

namespace tw::detail {

/// Receives each part of a state, in the file's order. The bytes of a part are valid only during its call. The base
/// class ignores every part, and so skips the state.
class StateVisitor {
 public:
  virtual ~StateVisitor() = default;

  virtual void on_ids(StoredIds&& /*ids*/) {}

  /// The table's chunks follow, one column after another. Column 0 holds the ids of its entities.
  virtual void on_table(std::size_t /*columns*/) {}
  virtual void on_chunk(std::size_t /*column*/, const EncodedValues& /*chunk*/) {}

  virtual void on_resource(const StoredResource& /*resource*/) {}
  virtual void on_inbox(const StoredInbox& /*inbox*/) {}
  virtual void on_due_job(std::int64_t /*due*/, const EncodedValues& /*result*/) {}
};

/// Reads the rest of a state, after its progress and its type table.
void walk_state(FrameReader& in, const Progress& progress, TypeTable& types, StateVisitor& visitor);

}  // namespace tw::detail
