// A small glTF file, for tests to edit.
#pragma once

#include "render/fixtures.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A textured strip of two triangles, 20 units square, under a parent that doubles it and a node that moves it.
class Gltf : public testing::Test {
 protected:
  Gltf() { save_png({2, 2, {red, green, blue, white}}, folder / "my picture.png"); }

  void edit(const std::string& from, const std::string& to) { json.replace(json.find(from), from.size(), to); }

  /// Adds `bytes` to the buffer, and a view of them. Returns the view's index.
  std::string add_view(const std::string& bytes) {
    edit(R"(], "buffers")", R"(, {"buffer": 0, "byteOffset": )" + std::to_string(data.size()) + R"(, "byteLength": )" +
                                std::to_string(bytes.size()) + R"(}], "buffers")");
    const std::string length = R"(bin", "byteLength": )";
    const std::size_t before = data.size();
    data += bytes;
    data.resize((data.size() + 3) / 4 * 4);
    edit(length + std::to_string(before), length + std::to_string(data.size()));
    return std::to_string(views++);
  }

  /// Adds an accessor of floats. The first that is added has the index 3.
  void add_floats(const std::string& type, int count, const std::vector<float>& numbers) {
    const std::string view = add_view(bytes_of(numbers));
    edit("],\n    \"bufferViews", R"(, {"componentType": 5126, "bufferView": )" + view + R"(, "count": )" +
                                      std::to_string(count) + R"(, "type": ")" + type + "\"}],\n    \"bufferViews");
  }

  Model load() {
    folder.write("my data.bin", data);
    return load_model(folder.write("model.gltf", json));
  }

  std::string as_glb() {
    edit(R"("uri": "my%20data.bin", )", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto words = [](std::size_t first, std::size_t second) {
      return bytes_of(std::vector{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second)});
    };
    return "glTF" + words(2, 28 + json.size() + data.size()) + words(json.size(), 0x4E4F534A) + json +
           words(data.size(), 0x4E4942) + data;
  }

  ScratchFolder folder;
  int views = 1;
  std::string data = bytes_of<float>({0, 0, 0, 20, 0, 0, 0, 20, 0, 20, 20, 0}) +
                     bytes_of<std::uint8_t>({0, 255, 255, 255, 0, 0, 255, 0}) + bytes_of<std::uint16_t>({0, 1, 2, 3});
  std::string json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"scale": [2, 2, 2], "children": [1]}, {"translation": [5, -10, 0], "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "mode": 5, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0.5, 1], "baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}], "images": [{"uri": "my%20picture.png"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
      {"bufferView": 0, "byteOffset": 56, "componentType": 5123, "count": 4, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 64}], "buffers": [{"uri": "my%20data.bin", "byteLength": 64}]})";
};

inline Image picture_of(Model model) {
  UnlitViewer viewer;
  return viewer.capture(Script().add(1, Position{}, viewer.add_model(std::move(model))).tick());
}

}  // namespace tw::test
