// Times crowds of meshes that stand in rows, against plain OpenGL. TICKWORK_MODEL names a glTF file to animate in place
// of the demo's figure, TICKWORK_CLIP its clip, and TICKWORK_PICTURES a folder for what both sides drew.
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <random>

#include "3d/models/shapes.hpp"
#include "plain_crowd.hpp"
#include "scenes/crowd_models.hpp"
#include "timing.hpp"

namespace draw_bench {
namespace {

constexpr tw::Mesh member_mesh = tw::Mesh::model(0);

/// Far enough off that a unit is about a pixel all over the picture.
const tw::Camera facing_the_rows{.position = {0, 0, 3000}, .lens = {.field_of_view = 0.2546F}};

std::string setting(const char* name, const char* usual) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing changes the environment
  return value ? value : usual;
}

float height_of(const tw::Model& model) {
  float low = INFINITY;
  float high = -INFINITY;
  for (const tw::ModelPart& part : model.parts) {
    for (const tw::Vertex& vertex : part.vertices) {
      low = std::min(low, vertex.position.y);
      high = std::max(high, vertex.position.y);
    }
  }
  return high - low;
}

/// Objects that fill the picture, each with its own heading and phase.
class Rows {
 public:
  Rows(std::int64_t count, float scale, tw::NameHash clip)
      : scales_(count, tw::Scale(scale)), meshes_(count, member_mesh) {
    std::mt19937 random(1);
    const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(count) * 4 / 3)));
    for (std::uint32_t index = 0; std::cmp_less(index, count); ++index) {
      const glm::vec2 cell(glm::uvec2(index % columns, index / columns));
      entities_.push_back({index, 1});
      positions_.emplace_back((cell + 0.5F) * (980.0F / static_cast<float>(columns)) - glm::vec2(490, 367));
      rotations_.emplace_back(glm::angleAxis(0.5F, glm::vec3(1, 0, 0)) *
                              glm::angleAxis(std::uniform_real_distribution(0.0F, 6.283F)(random), glm::vec3(0, 1, 0)));
      if (clip != tw::NameHash{})
        animations_.push_back({{.clip = clip, .offset = std::chrono::milliseconds(random() % 10'000)}});
    }
  }

  tw::Frame next_frame() {
    frames_.advance();
    if (animations_.empty()) return frames_.publish(0.5F, entities_, positions_, rotations_, scales_, meshes_);
    return frames_.publish(0.5F, entities_, positions_, rotations_, scales_, meshes_, animations_);
  }

  std::vector<PlainCrowd::Member> members() const {
    std::vector<PlainCrowd::Member> list;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      const glm::mat4 placed = glm::translate(glm::mat4(1), positions_[i]) * glm::mat4_cast(glm::quat(rotations_[i]));
      list.push_back({glm::mat3x4(glm::transpose(glm::scale(placed, scales_[i]))), glm::vec3(1)});
    }
    return list;
  }

 private:
  std::vector<tw::Entity> entities_;
  std::vector<tw::Position> positions_;
  std::vector<tw::Rotation> rotations_;
  std::vector<tw::Scale> scales_;
  std::vector<tw::Mesh> meshes_;
  std::vector<tw::Animation> animations_;
  FrameSource frames_;
};

/// The benchmark's arguments are the number of objects, and their height in pixels.
void compare_with_plain_gl(benchmark::State& state, const tw::Model& model, tw::NameHash clip) {
  Rows rows(state.range(0), static_cast<float>(state.range(1)) / height_of(model), clip);
  tw::Viewer viewer(timed({.camera = facing_the_rows, .redraw = tw::Redraw::full}));
  tw::Viewer host(timed({.camera = facing_the_rows, .redraw = tw::Redraw::full}));
  viewer.set_model(member_mesh, model);
  viewer.capture({});  // A capture uploads the whole model at once.
  std::optional<PlainCrowd> plain;
  host.on_draw([&](tw::Stage&, const tw::DrawContext& context) {
    if (!plain) plain.emplace(context, model, rows.members());
    plain->draw(context);
  });

  const auto [ours, theirs] =
      time_interleaved(state, rows, drawing_with(viewer), [&](const tw::Frame&) { return seconds_to_draw(host, {}); });
  state.counters = {{"plain_ms", theirs * 1000}, {"times_as_fast", theirs / ours}};
  state.SetLabel(viewer.gl_renderer());
  if (const std::filesystem::path folder = setting("TICKWORK_PICTURES", ""); !folder.empty()) {
    tw::save_png(viewer.capture(rows.next_frame()), folder / "tickwork.png");
    tw::save_png(host.capture({}), folder / "plain.png");
  }
  host.attach();
  plain.reset();
  host.detach();
}

void animated_crowd(benchmark::State& state) {
  const std::string file = setting("TICKWORK_MODEL", "");
  const std::string clip = setting("TICKWORK_CLIP", "Run");
  const tw::Model model = file.empty() ? scenes::make_crowd_figure() : tw::fit(tw::load_model(file), 1);
  if (model.find_clip(clip)) {
    compare_with_plain_gl(state, model, clip);
  } else {
    state.SkipWithError("the model lacks the clip that TICKWORK_CLIP names");
  }
}

/// The third argument turns levels of detail on. Without them, both sides draw the same triangles.
void still_crowd(benchmark::State& state, tw::Mesh shape) {
  const auto shapes = tw::detail::built_in_models();
  tw::Model model = std::ranges::find(shapes, shape, &std::pair<tw::Mesh, tw::Model>::first)->second;
  model.levels_of_detail = state.range(2) != 0;
  compare_with_plain_gl(state, model, {});
}

BENCHMARK(animated_crowd)->Apply(in_milliseconds)->Args({2000, 20})->Iterations(6);
BENCHMARK_CAPTURE(still_crowd, cubes, tw::Mesh::cube)->Apply(in_milliseconds)->Args({3000, 8, 0})->Iterations(200);
BENCHMARK_CAPTURE(still_crowd, cones, tw::Mesh::cone)
    ->Apply(in_milliseconds)
    ->ArgsProduct({{3000}, {8}, {0, 1}})
    ->Iterations(100);
BENCHMARK_CAPTURE(still_crowd, balls, tw::detail::coarse_ball)
    ->Apply(in_milliseconds)
    ->ArgsProduct({{3000}, {8}, {0, 1}})
    ->Iterations(60);

}  // namespace
}  // namespace draw_bench
