#pragma once

#include <string>

#include "programs/program.hpp"

namespace tw::test {

/// Runs a program on Tickwork and on the model. Returns their first difference, or nothing.
std::string first_difference(const Program& program);

}  // namespace tw::test
