#include <algorithm>
#include <mutex>
#include <vector>

#include <tickwork/sim/detail/type_registration.hpp>

namespace tw::detail {
namespace {

struct Registrations {
  std::mutex mutex;  // A shared library may be loaded at any time.
  std::vector<TypeId> types;
};

Registrations& registrations() {
  static Registrations the_one;
  return the_one;
}

}  // namespace

TypeRegistration::TypeRegistration(TypeId type) : type_(type) {
  const std::scoped_lock lock(registrations().mutex);
  registrations().types.push_back(type_);
}

TypeRegistration::~TypeRegistration() {
  const std::scoped_lock lock(registrations().mutex);
  std::vector<TypeId>& types = registrations().types;
  types.erase(std::ranges::find(types, type_.address(), &TypeId::address));
}

std::vector<TypeId> registered_types() {
  const std::scoped_lock lock(registrations().mutex);
  return registrations().types;
}

}  // namespace tw::detail
