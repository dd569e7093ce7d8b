// Files hold these names.
#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/input_events.hpp>

namespace tw {

void Button::describe_fields(Fields& field) const { field("code", code); }
void Mask::describe_fields(Fields& field) const { field("holes", holes_); }

void Text::describe_fields(Fields& field) const {
  field("bytes", bytes_);
  field("size", size_).range(0, max_bytes);
  field("align", align_);
}

}  // namespace tw
