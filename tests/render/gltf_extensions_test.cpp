// What exporters and optimisers add to a file: it is drawn, reported or refused.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "render/gltf_fixture.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Gltf, TransformsTextureCoordinates) {
  edit(R"({"index": 0})", R"({"index": 0, "texCoord": 5, "extensions": {"KHR_texture_transform":
    {"offset": [0.5, 0.25], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 0}}})");
  const std::vector<Vertex> vertices = load().parts.at(0).vertices;
  EXPECT_THAT(vertices.at(0).uv, is_near(3.5F, 0.25F, 1e-5F));   // It was (0, 1),
  EXPECT_THAT(vertices.at(3).uv, is_near(0.5F, -1.75F, 1e-5F));  // and this (1, 0).
}

TEST_F(Gltf, DecompressesMeshopt) {
  const Image wanted = picture_of(load());
  constexpr std::uint32_t twenty = 0x02'000005;  // As the exponential filter stores it: 5 times 2 to the power of 2.
  const std::array<std::uint32_t, 12> filtered{0, 0, 0, twenty, 0, 0, 0, twenty, 0, twenty, twenty, 0};
  std::string packed(meshopt_encodeVertexBufferBound(4, 12), '\0');
  packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                           filtered.data(), 4, 12));
  add_view(packed);
  edit(R"(], "buffers")", fmt::format(R"(, {{"buffer": 1, "byteLength": 48, "extensions": {{"EXT_meshopt_compression":
    {{"buffer": 0, "byteOffset": 64, "byteLength": {}, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES",
      "filter": "EXPONENTIAL"}}}}}}], "buffers")",
                                      packed.size()));
  json.insert(json.rfind(']'), R"(, {"byteLength": 48000})");
  edit(R"("bufferView": 0, "componentType": 5126)", R"("bufferView": 2, "componentType": 5126)");
  edit(R"("scenes")", R"("extensionsRequired": ["EXT_meshopt_compression"], "scenes")");
  EXPECT_EQ(picture_of(load()), wanted);

  const std::string whole = json;
  for (const auto& [from, to] : {std::pair{R"("byteStride": 12)", R"("byteStride": 10)"},
                                 {"ATTRIBUTES", "TRIANGLES"},
                                 {"EXPONENTIAL", "QUATERNION"},
                                 {R"("byteOffset": 64, "byteLength": )", R"("byteLength": )"}}) {
    json = whole;
    json.replace(json.rfind(from), std::strlen(from), to);
    EXPECT_THAT([&] { load(); }, fails_with("meshopt data")) << to;
  }
}

std::string draco_square() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_UINT8);
  const std::array<glm::vec3, 4> corners{{{0, 0, 0}, {20, 0, 0}, {0, 20, 0}, {20, 20, 0}}};
  const std::array<std::array<std::uint8_t, 2>, 4> texels{{{0, 255}, {255, 255}, {0, 0}, {255, 0}}};
  for (const auto& [face, a, b, c] : {std::array{0U, 0U, 1U, 2U}, {1, 2, 1, 3}}) {
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), &corners[a], &corners[b], &corners[c]);
    builder.SetAttributeValuesForFace(uvs, draco::FaceIndex(face), &texels[a], &texels[b], &texels[c]);
  }
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

TEST_F(Gltf, DecompressesDraco) {
  const Image wanted = picture_of(load());
  add_view(draco_square());
  std::fill_n(data.begin(), 64, '\0');
  edit(R"("mode": 5)", R"("extensions": {"KHR_draco_mesh_compression":
    {"bufferView": 1, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}})");
  edit(R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")");
  EXPECT_EQ(picture_of(load()), wanted);
  data[64] = 'X';
  EXPECT_THAT([&] { load(); }, fails_with("Draco"));
}

TEST_F(Gltf, ReportsWhatItDoesNotDraw) {
  edit(R"("scenes")", R"("extensionsRequired": ["KHR_lights_punctual"], "scenes")");
  EXPECT_THAT(load().warnings, ElementsAre());
  edit(R"(["KHR_lights_punctual"])", R"(["KHR_materials_sheen"], "extensionsUsed": ["EXT_mesh_gpu_instancing"])");
  edit(R"({"pbrMetallicRoughness")",
       R"({"normalTexture": {"index": 0}, "emissiveFactor": [1, 0, 0], "pbrMetallicRoughness")");
  edit(R"("material": 0})", R"("material": 0}, {"attributes": {"POSITION": 0}, "mode": 1})");
  EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("sheen"), HasSubstr("instancing"), HasSubstr("normal maps"),
                                           HasSubstr("emissive"), HasSubstr("lines")));
}

TEST_F(Gltf, DrawsBlendedPartsAsMasksUntilItsMaterialsAreAskedFor) {
  edit("[1, 1, 0.5, 1]", "[1, 1, 1, 0.5]");
  edit(R"({"pbrMetallicRoughness")",
       R"({"alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness")");
  Model model = load();
  EXPECT_EQ(model.parts.at(0).material, (Material{Blending::alpha, true}));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("use_materials")));
  EXPECT_EQ(picture_of(model).at(120, 40), red);
  model.use_materials = true;
  EXPECT_THAT(picture_of(model).at(120, 40), LooksLike(Color{188, 0, 0}));
}

TEST_F(Gltf, TakesTheDiffuseColourOfAGlossyMaterial) {
  const Image wanted = picture_of(load());
  edit(R"({"pbrMetallicRoughness": {"baseColorFactor")",
       R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor")");
  edit(R"("baseColorTexture": {"index": 0})", R"("diffuseTexture": {"index": 0}})");
  EXPECT_EQ(picture_of(load()), wanted);
}

TEST_F(Gltf, AddsMorphTargetsByTheirDefaultWeights) {
  edit(R"("mode": 5)", R"("mode": 5, "targets": [{"POSITION": 0}])");
  edit(R"({"primitives")", R"({"weights": [-0.5], "primitives")");
  EXPECT_EQ(load().parts.at(0).vertices.at(3).position, glm::vec3(30, 0, 0));
}

}  // namespace
}  // namespace tw::test
