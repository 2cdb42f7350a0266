#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "harness/git_repo.hpp"

namespace rcg::e2e {

using harness::GitRepo;
using harness::TempFolder;
using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline constexpr const char* kAlways = "- Always commit the lockfile.\n";
inline constexpr const char* kNever = "- Never commit the lockfile.\n";
inline constexpr const char* kHarmless = "- Always write docstrings for public functions.\n";

inline ProcessResult run_rcg(const TempFolder& folder, std::vector<std::string> arguments, const EnvChanges& env = {}) {
  arguments.insert(arguments.begin(), RCG_BINARY);
  return harness::run(arguments, folder.path(), env);
}

// Also checks that the exit status agrees with the report.
inline json json_of(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const ProcessResult result = run_rcg(folder, arguments);
  EXPECT_EQ(result.err, "");
  json report = json::parse(result.out);
  EXPECT_EQ(result.status, report.value("status", "") == "fail" ? 1 : 0);
  return report;
}

inline std::vector<std::string> each(const json& list, const std::string& key) {
  std::vector<std::string> values;
  for (const json& item : list) values.push_back(item.at(key));
  return values;
}

}  // namespace rcg::e2e
