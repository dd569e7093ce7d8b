#include <numbers>

#include "render/gltf_fixture.hpp"

namespace tw::test {
namespace {

TEST_F(Gltf, DrawsNodesTexturesAndBaseColourFromBothForms) {
  const Image image = picture_of(load());
  EXPECT_THAT(find_blob(image, red, 1).center, is_near(120, 40));
  EXPECT_THAT(find_blob(image, green, 1).center, is_near(140, 40));
  EXPECT_EQ(find_blob(image, {0, 0, 188}, 1).area, 400);
  EXPECT_EQ(picture_of(load_model(folder.write("model.glb", as_glb()))), image);
}

TEST_F(Gltf, KeepsAMirroredNodeFacingOutAndFitsItToARadius) {
  edit("[2, 2, 2]", "[-2, 2, 2]");
  const Blob blob = find_blob(picture_of(fit(load(), 10 * std::numbers::sqrt2_v<float>)), red, 1);
  EXPECT_THAT(blob.center, is_near(105, 45));
  EXPECT_EQ(blob.area, 100);
}

TEST_F(Gltf, ReadsVertexColoursAndSparseAccessors) {
  edit(R"("TEXCOORD_0": 1)", R"("COLOR_0": 3)");
  edit(R"("SCALAR"})", R"("SCALAR"}, {"componentType": 5121, "normalized": true, "count": 4, "type": "VEC3", "sparse":
    {"count": 1, "indices": {"bufferView": 0, "byteOffset": 60, "componentType": 5123},
     "values": {"bufferView": 0, "byteOffset": 48}}})");
  const std::vector<Vertex> vertices = load().parts.at(0).vertices;
  EXPECT_EQ(vertices.at(1).color, black);
  EXPECT_EQ(vertices.at(2).color, (Color{0, 255, 255}));
}

TEST_F(Gltf, HidesAnUntexturedPartWhoseAlphaIsZero) {
  edit(R"([1, 1, 0.5, 1], "baseColorTexture": {"index": 0}})", R"([1, 1, 1, 0]}, "alphaMode": "OPAQUE")");
  EXPECT_EQ(find_blob(picture_of(load()), white).area, 1600);
  edit("OPAQUE", "MASK");
  EXPECT_EQ(find_blob(picture_of(load()), white).area, 0);
  edit("MASK", "BLEND");
  EXPECT_EQ(find_blob(picture_of(load()), white).area, 0);
}

TEST_F(Gltf, FindsFilesOnlyFromItsOwnFolderAndWithinTheLimit) {
  const Image wanted = picture_of(load());
  std::filesystem::rename(folder / "my picture.png", folder / "a+b.png");
  edit("my%20picture.png", "a+b.png");
  EXPECT_EQ(picture_of(load()), wanted);

  const ScratchFolder elsewhere;
  std::filesystem::rename(folder / "a+b.png", elsewhere / "a+b.png");
  const std::filesystem::path working = std::filesystem::current_path();
  std::filesystem::current_path(elsewhere.path());
  EXPECT_THAT([&] { load(); }, fails_with("a+b.png is missing"));
  std::filesystem::current_path(working);

  std::filesystem::resize_file(folder.write("a+b.png", ""), Model::max_file_bytes + 1);
  EXPECT_THAT([&] { load(); }, fails_with("a+b.png", "limit"));
  edit("a+b.png", (elsewhere / "a+b.png").generic_string());
  EXPECT_THAT([&] { load(); }, fails_with("beside the model"));
}

TEST_F(Gltf, ReadsADataUri) {
  const Image wanted = picture_of(load());
  edit("my%20data.bin",
       "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACgQQAAAAAAAAAAAAAAAAAAoEEAAAAAAACgQQAAoEEAAAAAAP///wAA/"
       "wAAAAEAAgADAA==");
  EXPECT_EQ(picture_of(load()), wanted);
  edit(";base64,", ";base64,?");
  EXPECT_THAT([&] { load(); }, fails_with("base64"));
}

TEST_F(Gltf, NamesTheFileAndTheCauseOfEachFault) {
  const std::vector<std::array<std::string, 3>> faults{
      {R"("count": 4, "type": "VEC3")", R"("count": 9, "type": "VEC3")", "past the end"},
      {R"("count": 4, "type": "VEC3")", R"("count": 99999999999, "type": "VEC3")", "limit"},
      {R"("count": 4, "type": "VEC2")", R"("count": 3, "type": "VEC2")", "3 values of TEXCOORD_0"},
      {R"("byteOffset": 56)", R"("byteOffset": 48)", "index 65280 is out of range"},
      {R"("buffer": 0, "byteLength": 64)", R"("buffer": 0, "byteLength": 68)", "past the end of its buffer"},
      {R"("POSITION": 0)", R"("POSITION": 7)", "accessor 7 is out of range"},
      {R"("mesh": 0)", R"("mesh": 4)", "mesh 4 is out of range"},
      {R"("mesh": 0)", R"("children": [0])", "its own ancestor"},
      {R"("mode": 5)", R"("mode": 0)", "no triangles"},
      {"[2, 2, 2]", "[2, 2]", "scale has 2 numbers"},
      {"[2, 2, 2]", "[1e300, 2, 2]", "finite"},
      {"my%20data.bin", "gone.bin", "gone.bin"},
      {"my%20picture.png", "gone.png", "image gone.png is missing"},
      {"my%20picture.png", "my%20data.bin", "damaged"},
      {R"("scenes")", R"("extensionsRequired": ["KHR_texture_basisu"], "scenes")", "KHR_texture_basisu"},
      {R"("2.0")", R"("1.0")", "glTF 1.0"},
      {"}]}", "", "valid glTF"}};
  const std::string whole = json;
  for (const auto& [from, to, cause] : faults) {
    json = whole;
    edit(from, to);
    EXPECT_THAT([&] { load(); }, fails_with("model.gltf", cause));
  }
  EXPECT_THAT([&] { load_model(folder / "absent.glb"); }, fails_with("absent.glb", "No such file"));
}

TEST_F(Gltf, RefusesEveryTruncationOfABinaryFile) {
  const std::string whole = as_glb();
  for (std::size_t size = 0; size < whole.size(); size += size < 32 ? 1 : 13) {
    EXPECT_THAT([&] { load_model(folder.write("cut.glb", whole.substr(0, size))); }, fails_with("cut.glb")) << size;
  }
}

TEST(Models, DrawEachOfManyParts) {
  Model model;
  for (int i = 0; i < 10; ++i) {
    const auto x = static_cast<float>(10 * i);
    model.parts.push_back({.vertices = {{{x, 0, 0}}, {{x + 8, 0, 0}}, {{x, 8, 0}}}, .color = i % 2 == 0 ? red : green});
  }
  const Image image = picture_of(model);
  for (int i = 0; i < 10; ++i) EXPECT_THAT(image.at(101 + 10 * i, 48), LooksLike(i % 2 == 0 ? red : green));
}

TEST(Models, AreCheckedAsTheyAreAdded) {
  UnlitViewer viewer;
  const std::vector<Vertex> three(3);
  EXPECT_THAT([&] { viewer.add_model({}); }, fails_with("no triangles"));
  EXPECT_THAT([&] { viewer.add_model({{{three, {0, 1}}}}); }, fails_with("2 corners"));
  EXPECT_THAT([&] { viewer.add_model({{{.vertices = three, .texture = 0}}}); }, fails_with("texture 0"));
  EXPECT_THAT([&] { viewer.add_model({{{three}}, {{Image{2, 2}}}}); }, fails_with("2x2 has 0 pixels"));
}

}  // namespace
}  // namespace tw::test
