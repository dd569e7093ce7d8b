// What tickwork-inspect prints. Text from a file is escaped, so that it stays text. docs/debugging.md has the forms.
#pragma once

#include <ostream>

#include "inspect/stored_file.hpp"

namespace inspect {

/// With `only`, each shows that entity in each state that the file holds, and returns whether any has it.
bool dump_text(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out);
bool dump_json(StoredFile& file, std::optional<tw::Entity> only, std::ostream& out);

/// Prints a line for each difference, or each in the entity `only`. Returns how many there are. Throws if
/// neither has that entity.
std::size_t diff(StoredFile& a, StoredFile& b, std::optional<tw::Entity> only, std::ostream& out);

}  // namespace inspect
