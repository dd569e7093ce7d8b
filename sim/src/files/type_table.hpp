// The types of a file, which it describes before the values that have them.
#pragma once

#include <deque>
#include <unordered_map>

#include <tickwork/runtime/description.hpp>

#include "files/frames.hpp"

namespace tw::detail {

class TypeTableWriter {
 public:
  /// Enters a type, and all that it is made of.
  void add(const TypeDescription& type);

  /// With no more to add.
  void write(ByteSink& out) const;

  /// Refers to a type that was added.
  void put(ByteSink& out, const TypeDescription& type) const { out.put(indices_.at(&type)); }

 private:
  void write(ByteSink& out, const TypeDescription& type) const;

  std::vector<const TypeDescription*> types_;
  std::unordered_map<const TypeDescription*, std::uint32_t> indices_;
};

/// Its descriptions have no offsets and no traits, and may hold themselves.
class TypeTable {
 public:
  /// Reads one. A file of format 1 has none, and says only a name and a size where it uses a type.
  explicit TypeTable(FrameReader& in);
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;

  /// Reads a reference to a type.
  const TypeDescription& get();

  /// For format 1.
  const TypeDescription& add_undescribed(std::string name, std::uint64_t size);

 private:
  void read(TypeDescription& type);
  FieldDescription read_field();
  std::string read_name();

  FrameReader& in_;
  std::deque<TypeDescription> types_;
};

}  // namespace tw::detail
