// Transfers data that is too large for one record, such as a state. It goes in chunks, between a link's other records.
#pragma once

#include <memory>

#include "wire/link.hpp"

namespace tw::net::detail {

class Upload {
 public:
  Upload() = default;
  explicit Upload(std::shared_ptr<const Bytes> bytes) : bytes_(std::move(bytes)) {}

  /// Pushes chunks for as long as they leave room in the link's window.
  void feed(Link& link);

 private:
  std::shared_ptr<const Bytes> bytes_;  // Null once all are pushed.
  std::size_t pushed_ = 0;
};

class Download {
 public:
  explicit Download(std::size_t limit) : limit_(limit) {}

  /// Reads the rest of a chunk's record, and returns the data once it is complete. Memory is allocated only as bytes
  /// arrive.
  std::optional<Bytes> add(ByteReader& in);

 private:
  std::size_t limit_;
  Bytes bytes_;
};

}  // namespace tw::net::detail
