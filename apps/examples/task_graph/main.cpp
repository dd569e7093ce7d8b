// A task graph with no world: two tasks fill arrays side by side, and a third waits for both.

#include <iostream>
#include <tickwork/runtime.hpp>

int main() {
  constexpr std::size_t count = 1'000'000;
  std::vector<double> signs(count);
  std::vector<double> terms(count);
  double sum = 0;

  tw::Jobs jobs;
  tw::TaskGraph graph;
  const auto make_signs =
      graph.add("signs", [&] { jobs.parallel_for(count, [&](std::size_t i) { signs[i] = i % 2 == 0 ? 1 : -1; }); });
  const auto make_terms = graph.add("terms", [&] {
    jobs.parallel_for(count, [&](std::size_t i) { terms[i] = 4.0 / static_cast<double>(2 * i + 1); });
  });
  // The sum has the same bits on any number of threads.
  const auto add_up = graph.add(
      "sum", [&] { sum = jobs.reduce(count, 0.0, [&](std::size_t i) { return signs[i] * terms[i]; }, std::plus{}); });
  graph.order(make_signs, add_up);
  graph.order(make_terms, add_up);

  graph.run(jobs);
  std::cout << graph.to_dot() << "// pi is about " << sum << '\n';
}
