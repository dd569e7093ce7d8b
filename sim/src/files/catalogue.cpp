#include "files/catalogue.hpp"

#include <mutex>
#include <set>

namespace tw::detail {
namespace {

struct Catalogue {
  std::mutex mutex;  // A shared library may be loaded at any time.
  std::multiset<TypeId> types;
};

Catalogue& catalogue() {
  static Catalogue the_one;
  return the_one;
}

}  // namespace

Enrolment::Enrolment(TypeId type) : type_(type) {
  const std::scoped_lock lock(catalogue().mutex);
  catalogue().types.insert(type_);
}

Enrolment::~Enrolment() {
  const std::scoped_lock lock(catalogue().mutex);
  catalogue().types.erase(catalogue().types.find(type_));
}

std::multimap<std::string, TypeId> enrolled_types() {
  const std::scoped_lock lock(catalogue().mutex);
  std::multimap<std::string, TypeId> by_name;
  for (const TypeId type : catalogue().types) by_name.emplace(type->name(), type);
  return by_name;
}

}  // namespace tw::detail
