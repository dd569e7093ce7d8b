// The types of a file, which it describes before the values that have them.
#pragma once

#include <deque>
#include <unordered_map>

#include <tickwork/runtime/description.hpp>

#include "files/frames.hpp"

namespace tw::detail {

class TypeTableWriter {
 public:
  /// Adds a type, and all the types that it is made of.
  void add(const TypeDescription& type);

  /// Writes the table. Call it after the last `add`.
  void write(ByteSink& out) const;

  /// Writes a reference to a type that was added.
  void put(ByteSink& out, const TypeDescription& type) const { out.put(indices_.at(&type)); }

 private:
  void write(ByteSink& out, const TypeDescription& type) const;

  std::vector<const TypeDescription*> types_;
  std::unordered_map<const TypeDescription*, std::uint32_t> indices_;
};

/// The types that a file describes. Their descriptions have no offsets and no traits, and may be recursive.
class TypeTable {
 public:
  /// Reads a table. A file of format 1 has none, and gives only a name and a size where it uses a type.
  explicit TypeTable(FrameReader& in);
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;

  /// Reads a reference to a type.
  const TypeDescription& get();

  /// Adds a type of format 1, of which only the name and the size are known.
  const TypeDescription& add_undescribed(std::string name, std::uint64_t size);

 private:
  void read(TypeDescription& type);
  FieldDescription read_field();
  std::string read_name();

  FrameReader& in_;
  std::deque<TypeDescription> types_;
};

}  // namespace tw::detail
