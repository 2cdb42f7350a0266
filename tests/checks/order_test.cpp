#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

using Sections = std::vector<std::string>;

// The one-line rules of the cases, whose neighbours there tend to clash with them.
std::vector<std::string> rules_of_cases() {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(RCG_SOURCE_DIR "/tests/checks/cases"))
    files.insert(entry.path());
  std::vector<std::string> rules;
  for (const auto& file : files) {
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
      if (line.starts_with("- ")) rules.push_back(line.substr(0, line.find(" <<")));
    }
  }
  return rules;
}

std::multiset<std::string> verdict_on(const std::vector<Sections>& files) {
  const TempFolder folder;
  for (std::size_t i = 0; i < files.size(); ++i)
    folder.write(fmt::format(".claude/rules/{}.md", i), join(files[i], ""));
  const json report = json_of(folder, {"check", "--no-cache"});
  std::multiset<std::string> verdict{report.at("score").dump(), report.at("rule_count").dump()};
  for (const json& finding : report.at("findings")) {
    const std::set<std::string> texts{finding["a"]["text"], finding["b"]["text"]};
    verdict.insert(
        json{finding.at("id"), finding.at("type"), finding.at("blocking"), finding.at("confidence"), texts}.dump());
  }
  return verdict;
}

class Order : public testing::TestWithParam<unsigned> {};

INSTANTIATE_TEST_SUITE_P(Seeds, Order, testing::Range(1U, 9U));

TEST_P(Order, OfFilesAndRulesChangesNothing) {
  const auto rules = rules_of_cases();
  std::mt19937 random(GetParam());
  std::vector<Sections> files(3);
  for (int run = 0; run < 8; ++run) {
    const auto first = random() % (rules.size() - 8);
    // Neighbours are read together, as in "it" and "Exception:", so each rule gets a heading and some distance.
    for (auto i = first; i < first + 8; ++i)
      files[random() % files.size()].push_back("## Rules\n\n" + rules[i] + std::string(8, '\n'));
  }
  const auto verdict = verdict_on(files);
  ASSERT_GT(verdict.size(), 4U);
  for (int round = 0; round < 3; ++round) {
    std::ranges::shuffle(files, random);
    for (Sections& file : files) std::ranges::shuffle(file, random);
    const auto shuffled = verdict_on(files);
    std::vector<std::string> differences;
    std::ranges::set_symmetric_difference(verdict, shuffled, std::back_inserter(differences));
    ASSERT_THAT(differences, IsEmpty());
  }
}

}  // namespace
}  // namespace rcg::e2e
