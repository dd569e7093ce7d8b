#pragma once

#include <map>
#include <string>

#include <tickwork/sim/detail/catalogue.hpp>

namespace tw::detail {

/// Every type that this program uses as a component, by name. Any thread.
std::multimap<std::string, TypeId> enrolled_types();

}  // namespace tw::detail
