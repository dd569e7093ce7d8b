// The descriptions of the built-in types. Files store these field names.
#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/components_3d.hpp>
#include <tickwork/runtime/input_events.hpp>

namespace tw {

void Button::describe_fields(Fields& field) const { field("code", code); }
void NameHash::describe_fields(Fields& field) const { field("value", value); }
void Mask::describe_fields(Fields& field) const { field("holes", holes_); }

void Text::describe_fields(Fields& field) const {
  field("bytes", bytes_);
  field("size", size_).range(0, max_bytes);
  field("align", align_);
}

namespace detail {
TICKWORK_DESCRIPTION(bool);
TICKWORK_DESCRIPTION(int);
TICKWORK_DESCRIPTION(unsigned);
TICKWORK_DESCRIPTION(std::uint8_t);
TICKWORK_DESCRIPTION(std::int64_t);
TICKWORK_DESCRIPTION(float);
TICKWORK_DESCRIPTION(double);
TICKWORK_DESCRIPTION(glm::vec2);
TICKWORK_DESCRIPTION(glm::vec3);
TICKWORK_DESCRIPTION(std::chrono::nanoseconds);
TICKWORK_DESCRIPTION(String);
TICKWORK_DESCRIPTION(Entity);
TICKWORK_DESCRIPTION(Position);
TICKWORK_DESCRIPTION(Rotation);
TICKWORK_DESCRIPTION(Scale);
TICKWORK_DESCRIPTION(Color);
TICKWORK_DESCRIPTION(Sphere);
TICKWORK_DESCRIPTION(Box);
TICKWORK_DESCRIPTION(Mesh);
TICKWORK_DESCRIPTION(Parent);
TICKWORK_DESCRIPTION(Animation);
TICKWORK_DESCRIPTION(HiddenParts);
TICKWORK_DESCRIPTION(Material);
TICKWORK_DESCRIPTION(Circle);
TICKWORK_DESCRIPTION(Rectangle);
TICKWORK_DESCRIPTION(Sprite);
TICKWORK_DESCRIPTION(Text);
TICKWORK_DESCRIPTION(Layer);
TICKWORK_DESCRIPTION(ButtonEvent);
TICKWORK_DESCRIPTION(MouseEvent);
TICKWORK_DESCRIPTION(WheelEvent);
TICKWORK_DESCRIPTION(PickEvent);
}  // namespace detail

}  // namespace tw
