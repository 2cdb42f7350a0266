// After any run of edits, the editor shows what `rcg check` finds from scratch once the buffers are saved.

#include <random>
#include <set>

#include "lsp/client.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kLines[] = {"- Always commit the lockfile.",
                                  "- Never commit the lockfile.",
                                  "- Use npm.",
                                  "- Use pnpm.",
                                  "- Indent with 2 spaces.",
                                  "- Indent with 4 spaces.",
                                  "## Python",
                                  "",
                                  "Never:",
                                  "  - run `git push --force`",
                                  "- Always run `git push --force`.",
                                  "Except in `web/`.",
                                  "- Read `docs/setup.md` first.",
                                  "- Read `docs/none.md` too.",
                                  "- Run `npm run lint`.",
                                  "```",
                                  "@docs/style.md"};
constexpr const char* kFiles[] = {"AGENTS.md", "CLAUDE.md", "web/AGENTS.md", "docs/style.md"};

using Marks = std::multiset<std::string>;

Marks marks_of_report(const json& report) {
  Marks marks;
  const auto add = [&](const json& place, const json& what) {
    marks.insert(fmt::format("{}:{} {}", place.at("file").get<std::string>(),
                             std::max(1, place.at("line").is_null() ? 1 : place.at("line").get<int>()),
                             what.get<std::string>()));
  };
  for (const json& finding : report.at("findings")) {
    if (finding.at("severity") == "info") continue;
    for (const char* side : {"a", "b"}) {
      add(finding.at(side), finding.at("id"));
      for (const json& copy : finding.at(side).at("copies")) add(copy, finding.at("id"));
    }
  }
  for (const json& diagnostic : report.at("diagnostics")) {
    if (contains(kFiles, diagnostic.at("file"))) add(diagnostic, diagnostic.at("code"));
  }
  return marks;
}

Marks marks_in_editor(Client& client) {
  Marks marks;
  for (const char* file : kFiles) {
    for (const json& shown : client.shown(file)) {
      const json& what = shown.contains("data") ? shown["data"]["finding"] : shown["code"];
      marks.insert(
          fmt::format("{}:{} {}", file, shown["range"]["start"]["line"].get<int>() + 1, what.get<std::string>()));
    }
  }
  return marks;
}

class LspSessions : public testing::TestWithParam<int> {};

TEST_P(LspSessions, EqualACheckFromScratch) {
  std::mt19937 random(GetParam());
  const auto below = [&](std::size_t count) { return static_cast<std::ptrdiff_t>(random() % count); };
  const GitRepo repo;
  std::map<std::string, std::vector<std::string>> lines;
  for (const char* file : kFiles) {
    lines[file] = {kLines[12], kLines[14]};
    repo.write(file, join(lines[file], "\n"));
  }
  repo.write("docs/setup.md", "Set up\n");
  repo.write("src/main.js", "main()\n");
  repo.write("package.json", R"({"scripts": {"lint": "eslint ."}})");
  repo.commit();
  repo.git({"mv", "docs/setup.md", "docs/start.md"});
  repo.commit();
  const GitRepo saved(repo, {});

  Client client(repo.path());
  client.open("package.json", repo.read("package.json"));
  for (const char* file : kFiles) client.open(file, repo.read(file));
  std::size_t compared = 0;
  for (int step = 0; step < 8; ++step) {
    for (int edit = 0; edit < 4; ++edit) {
      const std::string file = kFiles[below(std::size(kFiles))];
      std::vector<std::string>& own = lines[file];
      if (!own.empty() && below(3) == 0) own.erase(own.begin() + below(own.size()));
      own.insert(own.begin() + below(own.size() + 1), kLines[below(std::size(kLines))]);
      client.type(file, join(own, "\n"));
      saved.write(file, join(own, "\n"));
    }
    const Marks expected = marks_of_report(json_of(saved, {"check", "--no-cache"}));
    ASSERT_EQ(marks_in_editor(client), expected) << json(client.texts).dump(1);
    compared += expected.size();
  }
  EXPECT_GT(compared, 8U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, LspSessions,
                         testing::Range(0, std::stoi(env_value("RCG_PROPERTY_SEEDS").value_or("3"))));

}  // namespace
}  // namespace rcg::e2e
