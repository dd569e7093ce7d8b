#include <glm/gtc/matrix_transform.hpp>

#include <tickwork/render/model.hpp>

#include "3d/models/rest_pose.hpp"
#include "3d/models/validation.hpp"

namespace tw {
namespace {

std::vector<glm::vec3> positions_at_rest(const Model& model) {
  detail::validate_rig(model);
  const auto rest = model.clips.empty() ? std::nullopt : std::optional(detail::RestPose(model));
  std::vector<glm::vec3> positions;
  for (const ModelPart& part : model.parts) {
    for (std::size_t i = 0; i < part.vertices.size(); ++i)
      positions.push_back(rest ? rest->place(part, i).position : part.vertices[i].position);
  }
  return positions;
}

/// Attaches all of a model's root nodes to a new root.
void add_root(Model& model, const Pose& pose) {
  for (ModelNode& node : model.nodes) node.parent = node.parent.value_or(model.nodes.size());
  model.nodes.push_back({.rest = pose});
  const glm::dmat4 undo = glm::inverse(detail::matrix_of(pose));
  for (ModelJoint& joint : model.joints) joint.inverse_bind = glm::dmat4(joint.inverse_bind) * undo;
}

}  // namespace

float ModelClip::seconds() const {
  float last = 0;
  for (const ClipChannel& channel : channels)
    last = channel.times.empty() ? last : std::max(last, channel.times.back());
  return last;
}

const ModelClip* Model::find_clip(NameHash name) const {
  const auto found = std::ranges::find_if(clips, [name](const ModelClip& clip) { return NameHash(clip.name) == name; });
  return found == clips.end() ? nullptr : &*found;
}

Model fit(Model model, float radius) {
  const std::vector<glm::vec3> positions = positions_at_rest(model);
  detail::Bounds bounds;
  for (const glm::vec3 position : positions) bounds.add(position);
  const glm::vec3 center = bounds.center();
  float present = 0;
  for (const glm::vec3 position : positions) present = std::max(present, glm::length(position - center));
  const float scale = present > 0 ? radius / present : 1;

  for (ModelPart& part : model.parts) {
    for (Vertex& vertex : part.vertices) vertex.position = (vertex.position - center) * scale;
  }
  if (scale == 0) model.clips.clear();
  if (!model.nodes.empty() && scale != 0) add_root(model, {.position = -center * scale, .scale = Scale(scale)});
  return model;
}

}  // namespace tw
