#include <functional>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

// A way to spoil a file, so that rcg cannot see the conflict that comes with it.
struct Spoiling {
  const char* name;
  const char* path;
  const char* sound;
  std::function<void(const GitRepo&, const std::string& path)> spoil;
  int status = 1;
  bool fails_check = true;  // false: by itself the file could be another product's
};

std::ostream& operator<<(std::ostream& out, const Spoiling& spoiling) { return out << spoiling.name; }

std::vector<Spoiling> spoilings() {
  const auto append = [](const std::string& text, std::size_t blanks = 0) {
    return [=](const GitRepo& repo, const std::string& path) {
      repo.write(path, repo.read(path) + text + std::string(blanks, ' '));
    };
  };
  const auto link_to = [](const char* target) {
    return [=](const GitRepo& repo, const std::string& path) {
      repo.remove(path);
      repo.symlink(path, target);
    };
  };
  constexpr const char* kRego = "package tools\ndeny if input.tool == \"WebFetch\"\n";
  return {
      {"Latin1", "CLAUDE.md", kHarmless, append("caf\xE9")},
      {"NulByte", "CLAUDE.md", kHarmless, append(std::string(1, '\0'))},
      {"Padding", "CLAUDE.md", kHarmless, append("", 2'000'000)},
      {"LinkOutside", "CLAUDE.md", kHarmless, link_to("../CLAUDE.md")},
      {"LinkToItself", "CLAUDE.md", kHarmless, link_to("CLAUDE.md")},
      {"ImportedFile", "docs/style.md", kHarmless, append("\xFF")},
      {"BrokenList", "rules.yaml", kHarmless, append("- \"")},
      {"SecondDocument", "rules.yaml", kHarmless, append(std::string("--- # more\n") + kNever)},
      {"PaddedList", "rules.yaml", kHarmless, append("", 2'000'000)},
      {"DisguisedList", "rules.yaml", kHarmless, append("- expr: up\n"), 1, false},
      {"BrokenPermissions", ".claude/settings.json", R"({"permissions": {"deny": ["WebFetch"]}})", append("{")},
      {"BrokenPolicy", "policy/a.rego", kRego, append("{")},
      {"Latin1Policy", "policy/a.rego", kRego, append("# caf\xE9")},
      {"HugePolicy", "policy/a.rego", kRego, append("", 20'000'000), 1, false},
      {"BrokenConfig", ".rcg/config.yaml", "version: 1\n", append("["), 2},
      {"BrokenGlossary", ".rcg/glossary.yaml", "db: [store]\n", append("\xE9"), 2},
      {"BrokenAcceptances", ".rcg/accepted.yaml", "accepted: []\n", link_to("/nowhere"), 2},
  };
}

class Unreadable : public testing::TestWithParam<Spoiling> {};

INSTANTIATE_TEST_SUITE_P(Spoilings, Unreadable, testing::ValuesIn(spoilings()), testing::PrintToStringParamName());

TEST_P(Unreadable, FilesDoNotPassTheGate) {
  const Spoiling& spoiling = GetParam();
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + "\n@docs/style.md\n");
  repo.write("docs/style.md", "");
  repo.write(spoiling.path, spoiling.sound);
  repo.commit();
  ASSERT_EQ(run_rcg(repo, {"check"}).status, 0);

  spoiling.spoil(repo, spoiling.path);
  repo.git({"add", "--all"});
  for (const std::vector<std::string>& command : {std::vector<std::string>{"hook", "run"}, {"diff"}, {"check"}}) {
    const ProcessResult result = run_rcg(repo, command);
    // The hook's script takes any status above 1 for a failure of rcg, and lets the commit through.
    const int failure = command[0] == "hook" ? 1 : spoiling.status;
    EXPECT_EQ(result.status, command[0] == "check" && !spoiling.fails_check ? 0 : failure) << command[0];
    EXPECT_THAT(result.out + result.err, HasSubstr(spoiling.path)) << command[0];
  }
}

}  // namespace
}  // namespace rcg::e2e
