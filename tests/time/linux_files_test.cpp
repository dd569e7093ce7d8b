// Faults of a disk, and links, that only Linux lets a test set up.
#include <sys/resource.h>
#include <csignal>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"
#include "time/sample_game.hpp"

namespace tw::test {
namespace {

/// Makes writes fail, as on a full disk, once a file has `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_);
    const rlimit limit{bytes, old_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &old_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit old_{};
  void (*handler_)(int);
};

class LinuxFiles : public testing::Test {
 protected:
  LinuxFiles() { sample::play(*sim, 30); }

  ScratchFolder folder;
  std::filesystem::path file = folder / "game.tw";
  std::unique_ptr<Simulation> sim = sample::make_game();
};

TEST_F(LinuxFiles, AFullDiskIsReportedAndHarmsNoEarlierSave) {
  sim->save(file);
  const std::string earlier = folder.read("game.tw");
  sim->step(5);
  {
    const FileSizeLimit limit(100);
    EXPECT_THAT([&] { sim->save(file); }, fails_with("cannot write", "game.tw"));
  }
  EXPECT_EQ(folder.read("game.tw"), earlier);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT([&] { sim->save("/dev/full"); }, fails_with("No space left"));

  sim->record(file);
  const FileSizeLimit limit(std::filesystem::file_size(file));
  const auto record_on = [&] {
    sim->step(5);
    sim->stop_recording();
  };
  EXPECT_THAT(record_on, fails_with("cannot write", "game.tw"));
}

TEST_F(LinuxFiles, ASaveGoesThroughLinksEvenToAFileThatIsNotThereYet) {
  std::filesystem::create_directory(folder / "cloud");
  std::filesystem::create_symlink("slot.tw", folder / "cloud/latest.tw");
  std::filesystem::create_symlink("cloud/latest.tw", file);
  for (const char* note : {"new", "replaced"}) {
    sim->save(file, note);
    EXPECT_TRUE(std::filesystem::is_symlink(file));
    EXPECT_EQ(inspect_file(folder / "cloud/slot.tw").note, note);
  }
  std::filesystem::create_symlink("loop.tw", folder / "loop.tw");
  EXPECT_THAT([&] { sim->save(folder / "loop.tw"); }, fails_with("cannot write", "loop.tw", "symbolic links"));
}

}  // namespace
}  // namespace tw::test
