// A file names its components, and may hold one that this run has yet to spawn. So each type that a program uses as a
// component anywhere enrols itself as the program starts, and no app has to keep a list.
#pragma once

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

class Enrolment {
 public:
  explicit Enrolment(TypeId type);
  Enrolment(const Enrolment&) = delete;
  Enrolment& operator=(const Enrolment&) = delete;
  ~Enrolment();

 private:
  TypeId type_;
};

template <class T>
inline const Enrolment enrolment{type_id<T>};

}  // namespace tw::detail
