#include <algorithm>
#include <array>

#include <tickwork/runtime/detail/text.hpp>

#include "3d/gltf/scene.hpp"
#include "3d/models/validation.hpp"

namespace tw {
namespace detail::gltf {
namespace {

/// The extensions that are read, and those about lights, sound, physics or authors, which do not affect how a model
/// looks.
constexpr auto accepted_extensions = std::to_array<std::string_view>(
    {"EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness",
     "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform", "EXT_lights_ies",
     "EXT_lights_image_based", "KHR_audio", "KHR_audio_emitter", "KHR_implicit_shapes", "KHR_lights_punctual",
     "KHR_materials_variants", "KHR_physics_rigid_bodies", "KHR_xmp", "KHR_xmp_json_ld"});

void check_extensions(Document& document) {
  for (const std::string_view list : {"extensionsRequired", "extensionsUsed"}) {
    for (const Json& entry : member(document.root(), list)) {
      const auto name = entry.get<std::string>();
      if (std::ranges::count(accepted_extensions, name) > 0) continue;
      // Without one of these a surface loses some shine or depth, and keeps its shape and its base colour.
      const bool is_finish = name.starts_with("KHR_materials_");
      if (list == "extensionsRequired" && !is_finish)
        throw Error(fmt::format("it requires the extension {}; export it without that", name));
      document.warn(fmt::format("the extension {} is ignored", name));
    }
  }
}

Model read_file_as_model(const std::filesystem::path& file) {
  try {
    Document document(file);
    check_extensions(document);
    Model model = read_scene(document);
    model.warnings = document.take_warnings();
    validate(model);
    return model;
  } catch (const Json::exception& error) {
    const std::string_view text = error.what();
    throw Error(fmt::format("it is not whole, valid glTF 2.0: {:.200}", text.substr(text.find(' ') + 1)));
  }
}

}  // namespace
}  // namespace detail::gltf

Model load_model(const std::filesystem::path& file) {
  try {
    return detail::gltf::read_file_as_model(file);
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot load {}: {}", detail::path_text(file), error.what()));
  }
}

}  // namespace tw
