#pragma once

#include <cstdint>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// Throws unless `image` has some pixels, and as many as its size says.
void require_consistent_size(const Image& image);

/// Throws if a picture of this size is past the limits that `Image` states.
void require_size_in_limits(std::int64_t width, std::int64_t height);

}  // namespace tw::detail
