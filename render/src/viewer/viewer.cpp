#include <fmt/format.h>

#include <tickwork/render/viewer.hpp>
#include <tickwork/runtime/error.hpp>

#include "viewer/display.hpp"

namespace tw {
namespace {

std::unique_ptr<detail::Surface> open_surface(const ViewerOptions& options) {
  if (options.size.x < 1 || options.size.y < 1) {
    throw Error(fmt::format("a size of {}x{} has no pixels; make each side 1 or more", options.size.x, options.size.y));
  }
  if (options.samples < 1) throw Error(fmt::format("a pixel cannot have {} samples; use 1 or more", options.samples));
  if (options.frames_in_flight < 1 || options.frames_in_flight > detail::FrameSlots::max_count)
    throw Error(fmt::format("a viewer cannot have {} frames in flight; use 1 or 2", options.frames_in_flight));
  if (options.threads < 0 || options.threads > max_threads)
    throw Error(fmt::format("a viewer cannot have {} threads; use 1 to {}, or 0 for all the cores", options.threads,
                            max_threads));
  return options.offscreen ? detail::open_offscreen(options) : detail::open_window(options);
}

}  // namespace

Viewer::Viewer(const ViewerOptions& options)
    : display_(std::make_unique<detail::Display>(options, open_surface(options))) {}

Viewer::~Viewer() = default;

bool Viewer::can_open_window() { return detail::has_display(); }
const std::string& Viewer::gl_renderer() const { return display_->gl_renderer(); }
double Viewer::redrawn_fraction() const { return display_->redrawn().mean(); }
Stage& Viewer::stage() { return display_->stage(); }
Image Viewer::capture(const Frame& frame) { return display_->capture(frame); }
Entity Viewer::pick(glm::ivec2 pixel) { return display_->pick(pixel); }
void Viewer::add_actions(const Bindings& bindings) { display_->add_actions(bindings); }

Mesh Viewer::add_model(Model model) { return display_->meshes().set({}, std::move(model)); }
void Viewer::set_model(Mesh mesh, Model model) { display_->meshes().set(mesh, std::move(model)); }
void Viewer::remove_model(Mesh mesh) { display_->meshes().remove(mesh); }

Atlas Viewer::add_atlas(Image image, const AtlasOptions& options) {
  return display_->atlases().set({}, std::move(image), options);
}

void Viewer::set_atlas(Atlas atlas, Image image, const AtlasOptions& options) {
  display_->atlases().set(atlas, std::move(image), options);
}

void Viewer::remove_atlas(Atlas atlas) { display_->atlases().remove(atlas); }

void Viewer::on_frame(std::function<void(Stage&)> callback) {
  display_->callbacks().frame.push_back(std::move(callback));
}

void Viewer::on_pick(std::function<void(Stage&, const PickEvent&)> callback) {
  display_->callbacks().pick.push_back(std::move(callback));
}

void Viewer::on_click(std::function<void(Stage&, const Click&)> callback) {
  display_->callbacks().click.push_back(std::move(callback));
}

void Viewer::on_notice(std::function<void(Stage&, Message)> callback) {
  on_notice_event([callback = std::move(callback)](Stage& stage, const NoticeEvent& event) {
    if (!event.withdrawn) callback(stage, event.message);
  });
}

void Viewer::on_notice_event(std::function<void(Stage&, const NoticeEvent&)> callback) {
  display_->callbacks().notice.push_back(std::move(callback));
}

void Viewer::on_draw(std::function<void(Stage&, const DrawContext&)> callback) {
  display_->callbacks().draw.push_back(std::move(callback));
}

void Viewer::add_panel(std::string title, std::function<void(Stage&, Panel&)> fill) {
  display_->overlay().add_panel(std::move(title), std::move(fill));
}

void Viewer::add_key_help(std::string key, std::string effect) {
  display_->overlay().add_key_help(std::move(key), std::move(effect));
}

void detail::add_menu(Viewer& viewer, std::string_view imgui_version, std::function<void(Stage&)> windows,
                      std::function<void(float)> set_up) {
  viewer.display_->menus().add(imgui_version, std::move(windows), std::move(set_up));
}

void Viewer::begin_run(Loop& loop) { display_->begin_run(loop); }
void Viewer::end_run() noexcept { display_->end_run(); }
bool Viewer::has_events() const { return display_->has_events(); }
void Viewer::poll(Duration timeout) { display_->poll(timeout); }
void Viewer::wake() { display_->wake(); }
void Viewer::attach() { display_->attach(); }
void Viewer::detach() noexcept { display_->detach(); }
void Viewer::receive(Message notice) { display_->receive(notice); }
void Viewer::receive_notice_event(const NoticeEvent& event) { display_->receive_through(*this, event); }
bool Viewer::draw(const Frame& frame) { return display_->draw(frame); }
void Viewer::show() { display_->show(); }
double Viewer::refresh_rate() const { return display_->refresh_rate(); }
bool Viewer::vsync() const { return display_->vsync(); }

}  // namespace tw
