// The commands of tickwork-inspect. Text from a file is escaped before it is printed. docs/debugging.md describes the
// output.
#pragma once

#include <ostream>

#include "inspect/stored_file.hpp"

namespace inspect {

/// Print a file as text or as JSON. With `only`, they show just that entity, in each state that the file holds, and
/// return whether any state has it.
bool dump_text(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out);
bool dump_json(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out);

/// Prints a line for each difference, or for each difference in the entity `only`, and returns how many there are.
/// Throws if neither file has that entity.
std::size_t diff(StoredFile& a, StoredFile& b, std::optional<tw::Entity> only, std::ostream& out);

}  // namespace inspect
