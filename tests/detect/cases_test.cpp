// Runs the annotated rule files under cases/ through the binary. docs/development.md describes their form.

#include <filesystem>
#include <fstream>
#include <map>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

const std::filesystem::path cases_folder = std::filesystem::path(RCG_SOURCE_DIR) / "tests/detect/cases";

struct Case {
  std::string name;
  std::string expected;  // "none", or a finding's type and any of "blocking", "drift" and "first wins"
  std::map<std::string, std::string> files;
  std::vector<std::string> marked;  // "FILE:LINE"
};

std::vector<Case> read_cases(const std::string& name) {
  std::vector<Case> cases;
  std::ifstream in(cases_folder / (name + ".txt"));
  std::string file;
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with("=== ")) {
      const auto arrow = line.find(" => ");
      cases.push_back({line.substr(4, arrow - 4), line.substr(arrow + 4)});
      file = "AGENTS.md";
    } else if (line.starts_with("--- ")) {
      file = line.substr(4);
    } else {
      auto& text = cases.back().files[file];
      if (line.ends_with(" <<")) {
        line.resize(line.size() - 3);
        cases.back().marked.push_back(file + ":" + std::to_string(std::count(text.begin(), text.end(), '\n') + 1));
      }
      text += line + "\n";
    }
  }
  return cases;
}

std::string place_of(const json& rule) { return rule.at("file").get<std::string>() + ":" + rule.at("line").dump(); }

void expect_finding(const Case& each, const json& findings) {
  ASSERT_EQ(findings.size(), 1U) << findings.dump(1);
  const auto& finding = findings.front();
  EXPECT_EQ(finding.at("type"), split(each.expected, ',').front());
  EXPECT_EQ(finding.at("blocking"), has_text(each.expected, "blocking")) << finding.at("confidence");
  EXPECT_EQ(finding.at("drift"), has_text(each.expected, "drift"));
  std::vector<std::string> places;
  for (const auto* side : {"a", "b"}) {
    places.push_back(place_of(finding.at(side)));
    for (const auto& copy : finding.at(side).at("copies")) places.push_back(place_of(copy));
  }
  if (has_text(each.expected, "first wins")) {
    EXPECT_EQ(places, each.marked);
  } else {
    EXPECT_THAT(places, testing::UnorderedElementsAreArray(each.marked));
  }
}

class Cases : public testing::TestWithParam<std::string> {};

TEST_P(Cases, GiveTheMarkedFinding) {
  const auto cases = read_cases(GetParam());
  ASSERT_THAT(cases, Not(IsEmpty()));
  for (const auto& each : cases) {
    SCOPED_TRACE(each.name);
    const TempFolder folder;
    for (const auto& [path, text] : each.files) folder.write(path, text);
    const auto report = json_of(folder, {"check", ".", "--no-cache"});
    if (each.expected != "none") {
      expect_finding(each, report.at("findings"));
      continue;
    }
    EXPECT_THAT(report.at("findings"), IsEmpty());
    // Silence proves nothing if the files were not read.
    EXPECT_GT(report.at("rule_count"), 0);
  }
}

std::vector<std::string> case_files() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(cases_folder)) names.push_back(entry.path().stem());
  std::sort(names.begin(), names.end());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Detect, Cases, testing::ValuesIn(case_files()), [](const auto& test) { return test.param; });

}  // namespace
}  // namespace rcg::e2e
