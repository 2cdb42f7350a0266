// Runs cases.txt, whose head describes its form.

#include <fstream>
#include <map>

#include "rcg/support/text.hpp"
#include "stale/reports.hpp"

namespace rcg::e2e {
namespace {

struct StaleCase {
  std::string name;
  std::map<std::string, std::string> files;
  std::vector<std::string> expected;
};

std::vector<StaleCase> read_stale_cases() {
  std::ifstream stream(RCG_SOURCE_DIR "/tests/stale/cases.txt");
  std::vector<StaleCase> cases;
  std::string file;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("=== ")) {
      cases.push_back({line.substr(4)});
    } else if (line.starts_with("--- ")) {
      for (const std::string_view name : split_words(std::string_view(line).substr(4))) cases.back().files[file = name];
    } else if (!cases.empty()) {
      std::string& text = cases.back().files[file];
      const std::size_t mark = line.find("  <<< ");
      if (mark != std::string::npos)
        cases.back().expected.push_back(line.substr(mark + 6) + ' ' + file + ':' +
                                        std::to_string(std::ranges::count(text, '\n') + 1));
      text += line.substr(0, mark) + '\n';
    }
  }
  return cases;
}

void PrintTo(const StaleCase& tried, std::ostream* stream) { *stream << tried.name; }

class StaleCases : public testing::TestWithParam<StaleCase> {};

TEST_P(StaleCases, AreReportedAsMarkedHoweverTheFilesAreSaved) {
  for (const bool as_on_windows : {false, true}) {
    const TempFolder folder;
    turn_on_every_kind(folder);
    folder.write("src/main.c", "");
    for (const auto& [path, text] : GetParam().files) {
      std::string saved = as_on_windows ? "\xEF\xBB\xBF" : "";
      for (const char c : text) saved += c == '\n' && as_on_windows ? "\r\n" : std::string(1, c);
      folder.write(path, saved);
    }
    const json found = stale_in(folder, {"check", "--no-cache"});
    EXPECT_THAT(places_of(found), testing::UnorderedElementsAreArray(GetParam().expected)) << found.dump(1);
  }
}

INSTANTIATE_TEST_SUITE_P(All, StaleCases, testing::ValuesIn(read_stale_cases()),
                         [](const auto& tried) { return tried.param.name; });

}  // namespace
}  // namespace rcg::e2e
