#pragma once

#include <memory>
#include <vector>

namespace tw::detail {

/// Bytes with the size and the alignment of some type, in which no object is constructed.
class ScratchObject {
 public:
  ScratchObject(std::size_t size, std::size_t alignment, std::byte fill = {})
      : storage_(size + alignment, fill), start_(storage_.data()) {
    std::size_t room = storage_.size();
    std::align(alignment, size, start_, room);
  }
  ScratchObject(const ScratchObject&) = delete;
  ScratchObject& operator=(const ScratchObject&) = delete;

  std::byte* data() const { return static_cast<std::byte*>(start_); }

 private:
  std::vector<std::byte> storage_;
  void* start_;
};

}  // namespace tw::detail
