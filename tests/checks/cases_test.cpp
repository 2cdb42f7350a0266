// Runs the annotated rule files under cases/ through the binary. docs/development.md describes their form.

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "e2e/rcg.hpp"
#include "rcg/policy/levels.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

const std::filesystem::path cases_folder = std::filesystem::path(RCG_SOURCE_DIR) / "tests/checks/cases";

struct Case {
  std::string name;
  std::string expected;  // a finding's type and its traits, "lead", "none" or "no rule"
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
  const bool can_block =
      finding.at("outright") && (finding.at("severity") == "critical" || finding.at("severity") == "error");
  EXPECT_EQ(can_block, has_text(each.expected, "blocking"));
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

// Silence proves nothing if a side was not read.
void expect_read(const Case& each, const TempFolder& folder) {
  std::set<std::string> rules;
  const json report = json_of(folder, {"rules", ".", "--statements", "--no-cache"});
  for (const json& statement : report.at("statements")) {
    if (statement.at("is_rule")) rules.insert(place_of(statement));
  }
  ASSERT_THAT(each.marked, Not(IsEmpty()));
  if (each.expected == "no rule") {
    EXPECT_THAT(rules, Not(testing::IsSupersetOf(each.marked)));
  } else {
    EXPECT_THAT(rules, testing::IsSupersetOf(each.marked));
  }
}

void expect_lead(const Case& each, const json& leads) {
  EXPECT_TRUE(std::ranges::any_of(leads, [&](const json& lead) {
    return contains(each.marked, place_of(lead.at("a"))) && contains(each.marked, place_of(lead.at("b")));
  }));
}

class Cases : public testing::TestWithParam<std::string> {};

TEST_P(Cases, GiveTheMarkedFinding) {
  const auto cases = read_cases(GetParam());
  ASSERT_THAT(cases, Not(IsEmpty()));
  for (const auto& each : cases) {
    SCOPED_TRACE(each.name);
    const TempFolder folder;
    for (const auto& [path, text] : each.files) folder.write(path, text);
    const auto report = json_of(folder, {"check", ".", "--leads", "--no-cache"});
    // A case tests its check, whatever level that has earned.
    json findings = report.at("findings");
    std::ranges::copy_if(report.at("leads"), std::back_inserter(findings),
                         [](const json& lead) { return lead.at("doubt") == policy::kUnearned; });
    if (has_text(each.expected, "_")) {
      expect_finding(each, findings);
      continue;
    }
    EXPECT_THAT(findings, IsEmpty());
    if (each.expected == "lead") {
      expect_lead(each, report.at("leads"));
    } else {
      expect_read(each, folder);
    }
  }
}

std::vector<std::string> case_files() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(cases_folder)) names.push_back(entry.path().stem());
  std::sort(names.begin(), names.end());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Checks, Cases, testing::ValuesIn(case_files()), [](const auto& test) { return test.param; });

}  // namespace
}  // namespace rcg::e2e
