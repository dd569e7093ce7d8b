#include "3d/gltf/materials.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "shared/assets/image_codec.hpp"
#include "shared/assets/srgb.hpp"

namespace tw::detail::gltf {
namespace {

// glTF names these by OpenGL's numbers.
constexpr std::size_t nearest_filter = 9728;
constexpr std::size_t clamp_to_edge = 33'071;
constexpr std::size_t mirrored_repeat = 33'648;

/// The alpha cutoff that replaces blending while `Model::use_materials` is not set.
constexpr float blend_as_mask_cutoff = 0.1F;

Texture::Wrap wrap_of(std::optional<std::size_t> mode) {
  if (mode == clamp_to_edge) return Texture::Wrap::clamp;
  return mode == mirrored_repeat ? Texture::Wrap::mirror : Texture::Wrap::repeat;
}

TextureMapping mapping_of(const Json& reference) {
  const Json& transform = extension(reference, "KHR_texture_transform");
  const auto [x, y] = numbers_or<2>(transform, "offset", {0, 0});
  const auto [across, down] = numbers_or<2>(transform, "scale", {1, 1});
  const double angle = value_or(transform, "rotation", 0.0);
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  return {optional_integer(transform, "texCoord").value_or(optional_integer(reference, "texCoord").value_or(0)),
          glm::dmat3x2(across * cosine, -across * sine, down * sine, down * cosine, x, y)};
}

}  // namespace

TextureMapping MaterialReader::apply(std::size_t material, ModelPart& part) {
  const Json& json = document_.item("materials", material, "material");
  const auto alpha_mode = value_or<std::string>(json, "alphaMode", "OPAQUE");
  part.two_sided = value_or(json, "doubleSided", false);
  part.material.unlit = !extension(json, "KHR_materials_unlit").is_null();
  if (alpha_mode == "MASK") part.alpha_cutoff = value_or(json, "alphaCutoff", 0.5F);
  if (alpha_mode == "BLEND") {
    part.alpha_cutoff = blend_as_mask_cutoff;
    part.material.blending = Blending::alpha;
  }
  report_what_is_ignored(json, part.material);

  // Older files describe a surface by gloss, and only some of them give a base colour too.
  const Json& glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
  const Json& usual = member(json, "pbrMetallicRoughness");
  const bool diffuse = !glossy.is_null() && !usual.contains("baseColorFactor") && !usual.contains("baseColorTexture");
  const Json& surface = diffuse ? glossy : usual;
  part.color = to_srgb(
      glm::make_vec4(numbers_or<4>(surface, diffuse ? "diffuseFactor" : "baseColorFactor", {1, 1, 1, 1}).data()));
  const Json& texture = member(surface, diffuse ? "diffuseTexture" : "baseColorTexture");
  if (!texture.is_null()) part.texture = find_texture(integer_at(texture, "index"));
  return mapping_of(texture);
}

void MaterialReader::report_what_is_ignored(const Json& material, const Material& drawn) {
  const bool glows = numbers_or<3>(material, "emissiveFactor", {}) != std::array<double, 3>{};
  const bool shines = member(material, "pbrMetallicRoughness").contains("metallicRoughnessTexture");
  if (material.contains("normalTexture")) document_.warn("normal maps are not drawn");
  if (material.contains("occlusionTexture")) document_.warn("occlusion maps are not drawn");
  if (shines) document_.warn("metal and roughness maps are not drawn");
  if (glows) document_.warn("emissive colours are not drawn");
  if (drawn != Material{})
    document_.warn("transparent parts are drawn as masks, and unlit ones lit, until Model::use_materials is set");
}

std::size_t MaterialReader::find_texture(std::size_t index) {
  if (const auto known = known_.find(index); known != known_.end()) return known->second;
  const Json& json = document_.item("textures", index, "texture");
  if (!json.contains("source"))
    throw Error(fmt::format("texture {} has no PNG or JPEG image; export it with one of those", index));
  Texture& texture = textures_.emplace_back(Texture{decode(integer_at(json, "source"))});
  if (const std::optional<std::size_t> chosen = optional_integer(json, "sampler")) {
    const Json& sampler = document_.item("samplers", *chosen, "sampler");
    texture.wrap_u = wrap_of(optional_integer(sampler, "wrapS"));
    texture.wrap_v = wrap_of(optional_integer(sampler, "wrapT"));
    texture.smooth = value_or(sampler, "magFilter", 0.0) != nearest_filter;
  }
  return known_[index] = textures_.size() - 1;
}

Image MaterialReader::decode(std::size_t image) {
  const Json& json = document_.item("images", image, "image");
  const auto uri = value_or<std::string>(json, "uri", "");
  std::string fetched;
  try {
    if (!uri.empty()) fetched = document_.fetch(uri);
  } catch (const Error& error) {
    throw Error(fmt::format("image {}", error.what()));
  }
  const std::string_view file = uri.empty() ? document_.view(integer_at(json, "bufferView")) : fetched;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(file));

  const glm::ivec2 size = size_of_encoded(bytes);
  add_within_limit(texels_, static_cast<std::size_t>(std::abs(std::int64_t{size.x} * size.y)), Model::max_texels,
                   "texels");
  std::optional<Image> decoded = decode_image(bytes);
  if (decoded) return std::move(*decoded);
  throw Error(fmt::format("image {} is damaged, or is neither PNG nor JPEG",
                          uri.empty() || uri.starts_with("data:") ? std::to_string(image) : uri));
}

}  // namespace tw::detail::gltf
