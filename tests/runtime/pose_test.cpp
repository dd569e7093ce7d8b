#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime.hpp>

namespace tw::test {
namespace {

Rotation about_y(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0)); }

TEST(Pose, ATurnFrom179ToMinus179PassesThrough180) {
  const Pose middle = blend({.rotation = about_y(179)}, {.rotation = about_y(-179)}, 0.5F);
  EXPECT_NEAR((middle.rotation * glm::vec3(1, 0, 0)).x, -1, 1e-6);
}

TEST(Pose, AMirrorSnaps) {
  const Pose middle = blend({.scale = {1, 1, 1}}, {.scale = {-1, 3, 1}}, 0.5F);
  EXPECT_EQ(middle.scale, glm::vec3(-1, 2, 1));
}

TEST(Pose, RelativeToUndoesCompose) {
  const Pose parent{{1, 2, 3}, about_y(40), {2, 3, 4}};
  const Pose local{{5, 6, 7}, about_y(-75), {1, 2, 0.5F}};
  const Pose back = relative_to(parent, compose(parent, local));
  EXPECT_LT(glm::length(back.position - local.position), 1e-5);
  EXPECT_NEAR(glm::dot(glm::quat(back.rotation), glm::quat(local.rotation)), 1, 1e-6);
  EXPECT_EQ(back.scale, local.scale);
}

}  // namespace
}  // namespace tw::test
