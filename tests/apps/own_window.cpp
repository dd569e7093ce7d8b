// An app that has a GLFW window of its own beside a viewer. It prints what a viewer has disturbed, if anything.
#include <GLFW/glfw3.h>

#include <iostream>

#include <tickwork/render.hpp>

int main() {
  glfwSetErrorCallback([](int, const char* text) { std::cout << "GLFW: " << text << '\n'; });
  const auto expect = [](bool holds, const char* otherwise) {
    if (!holds) std::cout << otherwise << '\n';
  };
  expect(tw::Viewer::can_open_window(), "there is no display");
  expect(glfwInit() == GLFW_TRUE, "GLFW does not start");
  GLFWwindow* own = glfwCreateWindow(64, 64, "Own", nullptr, nullptr);
  glfwMakeContextCurrent(own);

  expect(tw::Viewer::can_open_window() && glfwGetCurrentContext() == own, "can_open_window has ended GLFW");
  for (const bool offscreen : {false, true}) {
    {
      tw::Viewer viewer({.size = {32, 32}, .offscreen = offscreen, .background = {255, 0, 0}});
      expect(viewer.capture({}).at(9, 9) == tw::Color{255, 0, 0}, "the viewer has drawn nothing");
    }
    const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(glfwGetProcAddress("glGetString"));
    constexpr unsigned gl_version = 0x1F02;
    expect(glfwGetCurrentContext() == own && get_string(gl_version) != nullptr, "its context is no longer current");
  }
  GLFWwindow* next = glfwCreateWindow(64, 64, "Next", nullptr, nullptr);
  expect(glfwGetWindowAttrib(next, GLFW_VISIBLE) == GLFW_TRUE, "its next window has the viewer's hints");
  glfwTerminate();
}
