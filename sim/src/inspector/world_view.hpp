// What a world holds, as an inspector shows it. These implement `Inspector::parts`, `archetypes` and `find`.
#pragma once

#include <tickwork/runtime/inspection.hpp>

#include "world/store.hpp"

namespace tw::detail {

std::vector<FieldValue> parts_in(Store& store, const FieldPath& field, std::size_t first, std::size_t count);
std::vector<ArchetypeStatus> archetypes_in(Store& store);
std::vector<EntitySearchResult> find_entities(Store& store, std::string_view search, std::size_t most);

}  // namespace tw::detail
