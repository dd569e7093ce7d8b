#pragma once

#include <stdexcept>

namespace tw {

/// The exception that Tickwork throws. The message is one line that names the cause and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tw
