#include "commands/editing/project_files.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include "harness/temp_folder.hpp"

namespace rcg::commands {
namespace {

TEST(ProjectFiles, WritingFollowsNoSymlinkOfTheDraftsName) {
  const harness::TempFolder folder;
  folder.write("outside", "kept");
  folder.symlink("project/notes." + std::to_string(getpid()) + ".tmp", "../outside");
  write_project_file(folder.path() / "project", "notes", "new");
  EXPECT_EQ(folder.read("outside"), "kept");
  EXPECT_EQ(folder.read("project/notes"), "new");
}

}  // namespace
}  // namespace rcg::commands
