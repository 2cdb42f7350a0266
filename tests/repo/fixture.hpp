#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "harness/git_repo.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg {

using harness::GitRepo;
using harness::ScopedEnv;
using harness::TempFolder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Contents = std::map<std::string, std::string>;

constexpr std::size_t ample_bytes = 1U << 20U;

inline bool everything(std::string_view /*path*/, EntryKind /*kind*/) { return true; }

// Also checks that every id is the hash of what is read.
inline Contents contents_of(const std::unique_ptr<FileSet>& files) {
  Contents contents;
  for (const FileEntry& entry : files->list(everything).entries) {
    contents[entry.path] = files->read(entry, ample_bytes).value();
    EXPECT_EQ(entry.blob, blob_id(contents[entry.path], files->object_format())) << entry.path;
  }
  return contents;
}

inline std::string tree_id_of(const std::unique_ptr<FileSet>& files) {
  return corpus_tree_id(files->list(everything).entries, files->object_format());
}

inline std::vector<std::string> diagnostics_of(const std::unique_ptr<FileSet>& files) {
  std::vector<std::string> found;
  for (const Diagnostic& each : files->list(everything).diagnostics) found.push_back(each.code + " " + each.place.file);
  return found;
}

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline Repository open_repo(const std::filesystem::path& path) { return Repository::open(path).value(); }

// The parameter is the value of RCG_GIT_BACKEND.
class BackendTest : public testing::TestWithParam<std::string> {
 protected:
  // For a set-up beyond libgit2: forced, it must refuse rather than misread. Otherwise `checks` must pass.
  template <class Checks>
  void beyond_libgit2(Checks checks) {
    EXPECT_THAT(error_of(checks), HasSubstr(GetParam() == "libgit2" ? "libgit2" : "no error"));
  }

 private:
  ScopedEnv isolation_{harness::isolated_env()};
  // Without the second variable, "auto" asks libgit2 as much as it does for a user.
  ScopedEnv backend_{{{"RCG_GIT_BACKEND", GetParam()}, {"GIT_CONFIG_NOSYSTEM", std::nullopt}}};
};

inline auto each_backend() { return testing::Values("auto", "libgit2", "plumbing"); }
inline std::string backend_name(const testing::TestParamInfo<std::string>& backend) { return backend.param; }

}  // namespace rcg
