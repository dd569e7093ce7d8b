// A file's values, with no C++ type to load them into. Each stored type is given a packed layout in memory, so that a
// `tw::ValueView` can read them as it does a program's own.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include <tickwork/runtime/reflection.hpp>

#include "files/frames.hpp"

namespace inspect {

/// Values of one type, in a row.
class StoredValues {
 public:
  const tw::TypeDescription& type() const { return *type_; }
  std::size_t size() const { return size_; }
  tw::ValueView operator[](std::size_t index) const { return {*type_, buffers_.back().data() + index * type_->size}; }

 private:
  friend class ValueDecoder;

  std::shared_ptr<const void> layouts_;
  const tw::TypeDescription* type_ = nullptr;
  std::size_t size_ = 0;
  std::vector<tw::detail::Bytes> buffers_;  // The lists' buffers, and last that of the values, which point into them.
};

/// Decodes stored values. The stored types that it is given must outlive it, but the values that it returns do not
/// depend on its lifetime.
class ValueDecoder {
 public:
  explicit ValueDecoder(tw::detail::FrameReader& in) : in_(in) {}

  /// Refuses the file unless the bytes are just that many values.
  StoredValues decode(const tw::TypeDescription& stored, std::span<const std::byte> bytes, std::size_t count = 1);

 private:
  const tw::TypeDescription& layout_of(const tw::TypeDescription& stored);
  const tw::TypeDescription& lay_out(const tw::TypeDescription& stored, int depth);

  tw::detail::FrameReader& in_;
  std::shared_ptr<std::deque<tw::TypeDescription>> layouts_ = std::make_shared<std::deque<tw::TypeDescription>>();
  std::map<const tw::TypeDescription*, const tw::TypeDescription*> by_stored_;
  std::vector<tw::TypeDescription*> containers_;  // Containers whose element types still need to be laid out.
};

}  // namespace inspect
