#pragma once

#include <gmock/gmock.h>

#include <tickwork/runtime/error.hpp>

namespace tw::test {

/// Matches a callable that throws a `tw::Error` whose message holds each of `parts`.
template <class... Parts>
auto fails_with(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(parts)..., testing::Not(testing::IsEmpty())));
}

}  // namespace tw::test
