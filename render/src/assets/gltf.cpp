#include <algorithm>
#include <array>

#include "assets/file.hpp"
#include "assets/gltf_accessor.hpp"
#include "assets/gltf_scene.hpp"
#include "assets/model.hpp"

namespace tw {
namespace {

/// Those that a file may require. The first needs only the integer attributes that accessors give anyway.
constexpr std::array<std::string_view, 1> known_extensions{"KHR_mesh_quantization"};

/// Leaves an image encoded, as most are maps that we do not draw. One in a buffer view is read from there later, once
/// its range has been checked.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

tinygltf::Model parse_gltf(const std::string& bytes, const std::filesystem::path& folder) {
  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keep_encoded, nullptr);
  tinygltf::Model file;
  std::string complaint;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool parsed =
      bytes.starts_with("glTF")
          ? parser.LoadBinaryFromMemory(&file, &complaint, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size, folder.string())
          : parser.LoadASCIIFromString(&file, &complaint, &warning, bytes.data(), size, folder.string());

  // This comes first, as a file that needs an extension often looks malformed without it.
  for (const std::string& extension : file.extensionsRequired) {
    if (std::ranges::count(known_extensions, extension) > 0) continue;
    throw Error(fmt::format("it requires the extension {}; export it without that", extension));
  }
  if (!parsed)
    throw Error("it is not whole, valid glTF 2.0: " +
                complaint.substr(0, std::min<std::size_t>(complaint.find('\n'), 200)));
  if (!file.asset.version.starts_with("2."))
    throw Error(fmt::format("it is glTF {}; export it as 2.0", file.asset.version));
  return file;
}

}  // namespace

Model load_model(const std::filesystem::path& file) {
  try {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    Model model = detail::flatten_scene(parse_gltf(detail::read_file(file, Model::max_file_bytes), folder));
    detail::validate(model);
    return model;
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot load {}: {}", file.string(), error.what()));
  }
}

}  // namespace tw
