// Skins and clips from a file.
#include "render/gltf_fixture.hpp"

namespace tw::test {
namespace {

/// The square's left edge follows a joint at the origin, and its right edge one at x = 30 that was bound at x = 20.
class SkinnedGltf : public Gltf {
 protected:
  SkinnedGltf() {
    add_floats("VEC4", 4, {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
    add_floats("VEC4", 4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    add_floats("MAT4", 2,
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -20, 0, 0, 1});
    add_floats("SCALAR", 2, {0, 2});
    add_floats("VEC3", 2, {30, 0, 0, 70, 0, 0});
    edit(R"("TEXCOORD_0": 1)", R"("JOINTS_0": 3, "WEIGHTS_0": 4)");
    edit(R"("material": 0)", R"("extras": 0)");
    edit(R"([{"nodes": [0]}])", R"([{"nodes": [0, 2]}], "skins": [{"joints": [2, 3], "inverseBindMatrices": 5}])");
    edit(R"("mesh": 0})", R"("mesh": 0, "skin": 0}, {"children": [3]}, {"name": "tip", "translation": [30, 0, 0]})");
  }

  void add_clips(const std::vector<std::string>& starts) {
    std::string list;
    for (const std::string& start : starts) {
      list += (list.empty() ? "{" : ", {") + start + R"("samplers": [{"input": 6, "output": 7}],
        "channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}]})";
    }
    edit(R"("scenes")", R"("animations": [)" + list + R"(], "scenes")");
  }

  Blob outline(NameHash clip) {
    UnlitViewer viewer;
    const Animation halfway{{.clip = clip, .offset = std::chrono::seconds(1), .speed = 0}};
    return find_blob(viewer.capture(Script().add(1, Position{}, viewer.add_model(load()), halfway).tick()), white);
  }
};

TEST_F(SkinnedGltf, GoesWhereItsJointsAreWhateverItsOwnNodeSays) {
  for (int round = 0; round < 2; ++round) {
    const Blob rest = find_blob(picture_of(load()), white);
    EXPECT_EQ(rest.low, glm::ivec2(100, 30)) << round;
    EXPECT_EQ(rest.size(), glm::ivec2(30, 20)) << round;
    add_clips({""});
  }
}

TEST_F(SkinnedGltf, PlaysClipsByNameOrIndex) {
  add_clips({R"("name": "stretch", )", "", R"("name": "stretch", )"});
  for (const NameHash clip : {"stretch", "1", "stretch.2"}) EXPECT_EQ(outline(clip).size(), glm::ivec2(50, 20));
  EXPECT_EQ(outline("absent").size(), glm::ivec2(30, 20));
  EXPECT_EQ(load().clips.at(0).seconds(), 2);
  edit(R"("output": 7)", R"("output": 7, "interpolation": "STEP")");
  EXPECT_EQ(outline("stretch").size(), glm::ivec2(30, 20));
}

TEST_F(SkinnedGltf, LeavesOutABrokenClipAndRefusesABrokenSkin) {
  add_clips({R"("name": "broken", )", R"("name": "whole", )"});
  edit(R"("output": 7)", R"("output": 7, "interpolation": "CUBICSPLINE")");
  EXPECT_THAT(load().warnings, testing::ElementsAre(testing::HasSubstr("broken is left out")));
  EXPECT_EQ(outline("whole").size(), glm::ivec2(50, 20));
  edit("[2, 3]", "[2, 3, 2]");
  EXPECT_THAT([&] { load(); }, fails_with("fewer inverse bind matrices"));
  edit("[2, 3, 2]", "[2]");
  EXPECT_THAT([&] { load(); }, fails_with("joint 1 is out of range"));
}

}  // namespace
}  // namespace tw::test
