#include "bench/baselines/osg_orbits.hpp"

#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>
#include <osgViewer/Viewer>
#include <tickwork/runtime/error.hpp>

#include "bench/baselines/plain_orbit.hpp"

namespace bench {
namespace {

/// A transform and a colour for each object, over one shared sphere of the least detail that OpenSceneGraph makes.
osg::ref_ptr<osg::Group> make_spheres(std::size_t count) {
  const osg::ref_ptr detail = new osg::TessellationHints;
  detail->setDetailRatio(0.01F);
  const osg::ref_ptr sphere = new osg::ShapeDrawable(new osg::Sphere({}, scenes::orbiter_radius), detail);

  osg::ref_ptr group = new osg::Group;
  group->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
  tw::Random random;
  for (std::size_t i = 0; i < count; ++i) {
    const tw::Color color = random.color();
    const osg::ref_ptr material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT, osg::Vec4(color.r, color.g, color.b, 255) / 255);
    const osg::ref_ptr transform = new osg::MatrixTransform;
    transform->getOrCreateStateSet()->setAttribute(material);
    transform->addChild(sphere);
    group->addChild(transform);
  }
  return group;
}

}  // namespace

tw::Duration time_osg_frames(Orbits orbits, int frames) {
  std::vector<scenes::Orbit> state(orbits.begin(), orbits.end());
  const osg::ref_ptr<osg::Group> spheres = make_spheres(state.size());
  osg::setNotifyLevel(osg::FATAL);
  osgViewer::Viewer viewer;
  viewer.setUseConfigureAffinity(false);  // Or it pins this thread, and all that it starts, to one core.
  viewer.setUpViewInWindow(0, 0, 1024, 768);
  viewer.setSceneData(spheres);
  viewer.setThreadingModel(osgViewer::Viewer::DrawThreadPerContext);
  osg::Camera& camera = *viewer.getCamera();
  camera.setViewMatrixAsLookAt({0, 2.2 * scenes::widest_orbit, 2.8 * scenes::widest_orbit}, {0, 0, 0}, {0, 1, 0});
  camera.setCullingMode(camera.getCullingMode() & ~osg::CullSettings::SMALL_FEATURE_CULLING);
  camera.getStats()->collectStats("scene", true);
  viewer.realize();
  osgViewer::Viewer::Windows windows;
  viewer.getWindows(windows);
  for (osgViewer::GraphicsWindow* window : windows) window->setSyncToVBlank(false);

  const auto run = [&](int count) {
    const auto start = std::chrono::steady_clock::now();
    for (; count > 0; --count, viewer.frame()) {
      for (unsigned i = 0; i < state.size(); ++i) {
        const glm::vec3 at = advance_plainly(1.0F / 60, state[i]);
        spheres->getChild(i)->asTransform()->asMatrixTransform()->setMatrix(osg::Matrix::translate(at.x, at.y, at.z));
      }
    }
    return std::chrono::steady_clock::now() - start;
  };
  run(3);
  double drawn = 0;
  camera.getStats()->getAttribute(camera.getStats()->getLatestFrameNumber() - 1, "Visible number of drawables", drawn);
  if (drawn < 0.99 * static_cast<double>(state.size())) throw tw::Error("OpenSceneGraph did not draw all the spheres");
  camera.getStats()->collectStats("scene", false);
  run(2);
  return run(frames);
}

}  // namespace bench
