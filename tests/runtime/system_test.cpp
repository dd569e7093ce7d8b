// The layer over the operating system. These run on every platform.
#include <gmock/gmock.h>

#include <thread>

#include <tickwork/runtime/detail/pages.hpp>
#include <tickwork/runtime/detail/system.hpp>

#include "support/scratch_folder.hpp"
#include "system/cgroups.hpp"

namespace tw::test {
namespace {

namespace os = detail::os;

TEST(Cgroups, FourCpusOnAHostOf192) {
  const ScratchFolder root;
  root.write("proc/self/cgroup", "0::/pods/game\n");
  root.write("sys/fs/cgroup/pods/game/cpu.max", "max 100000\n");
  EXPECT_EQ(detail::fit_to_cgroup_cpu(192, root.path()), 192);
  root.write("sys/fs/cgroup/pods/cpu.max", "400000 100000\n");
  EXPECT_EQ(detail::fit_to_cgroup_cpu(192, root.path()), 4);
  EXPECT_EQ(detail::fit_to_cgroup_cpu(2, root.path()), 2);
}

TEST(Cgroups, ReadsVersionOneAndKeepsOneThread) {
  const ScratchFolder root;
  root.write("proc/self/cgroup", "5:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(detail::fit_to_cgroup_cpu(16, root.path()), 16);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(detail::fit_to_cgroup_cpu(16, root.path()), 1);
}

TEST(Cgroups, TheLeastMemoryOfAnyGroupAboveCounts) {
  const ScratchFolder root;
  root.write("proc/self/cgroup", "0::/pods/game\n");
  root.write("sys/fs/cgroup/pods/game/memory.max", "max\n");
  EXPECT_EQ(detail::fit_to_cgroup_memory(9000, root.path()), 9000);
  root.write("sys/fs/cgroup/pods/memory.max", "4096\n");
  EXPECT_EQ(detail::fit_to_cgroup_memory(9000, root.path()), 4096);
  EXPECT_EQ(detail::fit_to_cgroup_memory(1000, root.path()), 1000);

  root.write("proc/self/cgroup", "5:memory:/docker/a\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("sys/fs/cgroup/memory/docker/a/memory.limit_in_bytes", "8192\n");
  EXPECT_EQ(detail::fit_to_cgroup_memory(9000, root.path()), 8192);
}

TEST(System, AThreadHasTheNameThatItGaveItself) {
  std::jthread([] {
    os::set_thread_name("fifteen letters");
    EXPECT_STREQ(os::thread_name().data(), "fifteen letters");
  }).join();
  EXPECT_STRNE(os::thread_name().data(), "fifteen letters");
}

TEST(System, AThreadsOwnObjectIsWholeWhenItIsDestroyed) {
  struct Witness {
    std::array<int, 8> numbers{};
    std::array<int, 8>* report = nullptr;
    ~Witness() { *report = numbers; }
  };
  std::array<int, 8> seen{};
  std::jthread([&] {
    detail::per_thread<Witness>().report = &seen;
    detail::per_thread<Witness>().numbers.fill(7);
  }).join();
  EXPECT_THAT(seen, testing::Each(7));
}

TEST(System, ASleepEndsNoSoonerThanItsDeadlineUnlessTheAlarmRings) {
  Clock clock;
  Alarm alarm;
  for (const int microseconds : {0, 1, 300, 2500}) {
    const Duration deadline = clock.now() + std::chrono::microseconds(microseconds);
    clock.sleep_until(deadline, alarm);
    EXPECT_GE(clock.now(), deadline);
  }

  // Two threads wake each other. A ring that was lost would leave both asleep.
  Alarm other;
  const std::jthread echo([&] {
    for (int turn = 0; turn < 200; ++turn) clock.sleep_until(Duration::max(), other), clock.ring(alarm);
  });
  for (int turn = 0; turn < 200; ++turn) clock.ring(other), clock.sleep_until(Duration::max(), alarm);
}

TEST(System, ReleasedPagesStayUsableAndTheirNeighboursAreKept) {
  const std::size_t page = os::page_size();
  const detail::Pages pages = detail::allocate_pages(8 * page);
  const std::span bytes(pages.get(), 8 * page);
  std::ranges::fill(bytes, std::byte{5});
  detail::release_pages(bytes.subspan(1, 6 * page));
  EXPECT_EQ(bytes[0], std::byte{5});
  EXPECT_EQ(std::ranges::count(bytes.subspan(1 + 6 * page), std::byte{5}), 2 * page - 1);
  EXPECT_EQ(std::ranges::count(bytes, std::byte{5}) + std::ranges::count(bytes, std::byte{0}), bytes.size());
  bytes[3 * page] = std::byte{9};
  EXPECT_EQ(bytes[3 * page], std::byte{9});
}

TEST(System, AFileReplacesAnotherWhileItIsBeingWritten) {
  const ScratchFolder folder;
  const std::filesystem::path place = folder.write("old", "the older file");
  const os::OutputFile file(folder / "draft", os::OutputFile::Mode::create);
  file.write(std::as_bytes(std::span("a\nb", 3)));
  file.sync();
  os::replace_file(folder / "draft", place);
  file.write(std::as_bytes(std::span("\r\n", 2)));
  EXPECT_EQ(folder.read("old"), "a\nb\r\n");
  EXPECT_FALSE(exists(folder / "draft"));
  EXPECT_THROW(os::OutputFile(place, os::OutputFile::Mode::create), std::system_error);
  EXPECT_THROW(os::OutputFile(folder / "draft", os::OutputFile::Mode::open), std::system_error);
}

TEST(System, KnowsItsMemory) {
  EXPECT_GT(os::peak_memory(), 1 << 20);
  EXPECT_GT(os::memory_limit(), os::peak_memory());
}

}  // namespace
}  // namespace tw::test
