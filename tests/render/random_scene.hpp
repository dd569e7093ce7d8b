// A 2D world in which anything may happen, though little of it in any one tick.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "render/fixtures.hpp"

namespace tw::test {

class RandomScene {
 public:
  RandomScene(unsigned seed, glm::vec2 field) : random_(seed), field_(field) {
    for (int i = 0; i < 24; ++i) spawn();
  }

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  glm::vec3 place() { return {between(-9, field_.x + 9), between(-9, field_.y + 9), 0}; }
  Color color() { return {byte(), byte(), byte(), one_in(2) ? byte() : std::uint8_t{255}}; }

  /// Noise, for atlases 1 and 2. Cut it into frames of 8 by 8.
  Image atlas() {
    Image image{16, 16};
    while (image.pixels.size() < 256) image.pixels.push_back(color());
    return image;
  }

  /// One of the entities that are alive.
  Entity any() { return objects_[below(objects_.size())].entity; }

  Frame tick() {
    for (Object& object : objects_) object.position += object.velocity;
    if (one_in(2)) change(objects_[below(objects_.size())]);
    if (one_in(6)) spawn();
    if (one_in(6) && objects_.size() > 12) despawn(below(objects_.size()));
    publish(circle, &Object::circle);
    publish(rectangle, &Object::rectangle);
    publish(sprite, &Object::sprite);
    publish(text, &Object::text);
    publish(masked_sprite, &Object::sprite, &Object::mask);
    publish(child, &Object::circle, &Object::parent);
    return script_.tick();
  }

 private:
  enum Kind : std::uint8_t { circle, rectangle, sprite, text, masked_sprite, child, kinds };

  struct Object {
    Entity entity;
    Kind kind = Kind::circle;
    glm::vec3 velocity{0};
    Position position;
    Rotation rotation;
    Scale scale;
    Color color;
    Layer layer;
    Circle circle;
    Rectangle rectangle;
    Sprite sprite;
    Text text;
    Mask mask;
    Parent parent;
  };

  static constexpr std::uint32_t aspects = 9;

  std::uint8_t byte() { return static_cast<std::uint8_t>(random_()); }

  void change(Object& object, std::uint32_t aspect) {
    switch (aspect) {
      case 0:
        object.kind = Kind{static_cast<std::uint8_t>(below(object.entity.index == 0 ? child : kinds))};
        break;
      case 1:
        object.position = object.kind == child ? place() / 9.0F : place();
        break;
      case 2:
        object.velocity = one_in(4) ? glm::vec3{between(-2, 2), between(-2, 2), 0} : glm::vec3(0);
        break;
      case 3:
        object.rotation = glm::angleAxis(one_in(2) ? 0 : between(0, 7), glm::vec3(0, 0, 1));
        break;
      case 4:
        object.scale = one_in(2) ? Scale() : Scale{between(-2, 2), between(0.1F, 2), 1};
        break;
      case 5:
        object.color = color();
        break;
      case 6:  // The lower layers are mostly still, and now and then something that is not strays into them.
        object.layer = {static_cast<std::int32_t>(below(4)), one_in(4) ? between(0.5F, 1.2F) : 1};
        object.layer.still = one_in(30) != (object.layer.order < 2);
        break;
      case 7:
        object.circle = {between(0.2F, 14)};
        object.rectangle = {{between(0.2F, 40), between(0.2F, 30)}};
        break;
      default:
        object.sprite = {{1 + below(2)}, below(4), one_in(2), one_in(2)};
        object.text = Text(std::to_string(below(100)) + (one_in(3) ? "\nab" : ""));
    }
  }

  void change(Object& object) {
    if (object.kind == masked_sprite && one_in(2)) {
      object.mask.cut({between(0, 64), between(0, 64)}, 12);
    } else {
      change(object, below(aspects));
    }
  }

  void spawn() {
    Object object{.entity = id(next_index_++), .parent = {id(0)}};
    for (std::uint32_t aspect = 0; aspect < aspects; ++aspect) change(object, aspect);
    objects_.push_back(object);
  }

  // As in a real world, the last row fills the gap. The first object stays, as it is every child's parent.
  void despawn(std::size_t row) {
    if (row == 0) return;
    objects_[row] = objects_.back();
    objects_.pop_back();
  }

  template <class T>
  std::vector<T> column(Kind kind, T Object::* member) const {
    std::vector<T> values;
    for (const Object& object : objects_) {
      if (object.kind == kind) values.push_back(object.*member);
    }
    return values;
  }

  void publish(Kind kind, auto... members) {
    script_.builder().add(column(kind, &Object::entity), column(kind, &Object::position),
                          column(kind, &Object::rotation), column(kind, &Object::scale), column(kind, &Object::color),
                          column(kind, &Object::layer), column(kind, members)...);
  }

  std::mt19937 random_;
  glm::vec2 field_;
  std::vector<Object> objects_;
  std::uint32_t next_index_ = 0;
  Script script_;
};

}  // namespace tw::test
