#include <rungs/input_file.hpp>
#include <rungs/output_file.hpp>

#include "testing.hpp"

namespace rungs {
namespace {

namespace fs = std::filesystem;
using test::FailsWith;

void save(const fs::path& path, std::string_view text) {
  OutputFile file(path, {});
  file.write(text);
  file.commit();
}

TEST(OutputFile, LeavesTheOldFileUntilCommitted) {
  const test::ScratchFolder folder;
  save(folder / "a", "old");
  OutputFile(folder / "a", {}).write("abandoned");
  EXPECT_EQ(InputFile(folder / "a").bytes(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, WritesThroughALinkButNeverOverAnInput) {
  const test::ScratchFolder folder;
  save(folder / "a", "old");
  fs::create_symlink("a", folder / "link");
  EXPECT_THAT([&] { OutputFile(folder / "link", {folder / "a"}); }, FailsWith("is an input"));
  save(folder / "link", "new");
  EXPECT_EQ(InputFile(folder / "a").bytes(), "new");
}

TEST(OutputFile, NamesWhyItCannotWrite) {
  const test::ScratchFolder folder;
  EXPECT_THAT([&] { save(folder / "missing/a", "x"); }, FailsWith("No such file"));
  EXPECT_THAT([&] { save(folder.path(), "x"); }, FailsWith("Is a directory"));
  EXPECT_THAT([&] { save("/dev/full", "x"); }, FailsWith("No space left"));
}

TEST(InputFile, NamesWhyItCannotRead) {
  const test::ScratchFolder folder;
  save(folder / "empty", "");
  EXPECT_THAT([&] { InputFile(folder / "empty"); }, FailsWith("is empty"));
  EXPECT_THAT([&] { InputFile(folder / "missing"); }, FailsWith("No such file"));
  EXPECT_THAT([&] { InputFile(folder.path()); }, FailsWith("Is a directory"));
}

}  // namespace
}  // namespace rungs
