#include <fmt/format.h>

#include <map>
#include <random>
#include <set>

#include "e2e/workflow.hpp"

// What must hold after any history of edits. RCG_PROPERTY_SEEDS sets how many histories are tried.
namespace rcg::e2e {
namespace {

using Sentences = std::vector<std::string>;

// The first two contradict each other, and so do the next two.
const Sentences kRules{"Always commit the lockfile.", "Never commit the lockfile.", "Use pnpm, never npm.",
                       "Run `npm install` after pulling.", "Always write docstrings for public functions."};
const Sentences kFolders{"", "web/", "web/app/", "api/"};
const Sentences kNames{"AGENTS.md", "CLAUDE.md", "GEMINI.md"};

// Rule files that are edited at random. It draws without the library's distributions, which differ between platforms.
class RandomProject {
 public:
  explicit RandomProject(int seed) : random_(static_cast<unsigned>(seed)) {
    for (const std::string& folder : kFolders) git.write(folder + "main.c", "");
    // Each conflict starts in one folder, so that it has somewhere to spread to.
    for (std::size_t rule = 0; rule < kRules.size(); ++rule) {
      files[rule % 2 == 0 ? any_of(kNames) : kFolders[1 + draw(kFolders.size() - 1)] + any_of(kNames)].push_back(
          kRules[rule]);
    }
    lay_out();
    git.commit();
  }

  std::size_t draw(std::size_t count) { return random_() % count; }
  std::string any_of(const Sentences& items) { return items[draw(items.size())]; }
  std::string any_file() { return std::next(files.begin(), static_cast<std::ptrdiff_t>(draw(files.size())))->first; }

  // Moves, copies or deletes one rule. The last copy of a rule is never deleted.
  void edit() {
    const std::string from = any_file();
    const std::string rule = any_of(files[from]);
    const std::string folder = any_of(kFolders);
    const std::string to = folder + any_of(kNames);
    const auto holders =
        std::ranges::count_if(files, [&](const auto& file) { return std::ranges::count(file.second, rule) > 0; });
    const std::size_t kind = draw(holders > 1 ? 3 : 2);
    if (kind != 0) std::erase(files[from], rule);
    if (kind != 2 && std::ranges::count(files[to], rule) == 0) files[to].push_back(rule);
    std::erase_if(files, [](const auto& file) { return file.second.empty(); });
    lay_out();
  }

  // Writes every file anew, in another layout, and stages it.
  void lay_out() {
    for (const std::string& folder : kFolders) {
      for (const std::string& name : kNames) std::filesystem::remove(git.path() / (folder + name));
    }
    for (const auto& [file, rules] : files) git.write(file, text_of(rules));
    git.git({"add", "--all"});
  }

  void commit() const {
    git.git({"add", "--all"});
    git.git({"commit", "--quiet", "--allow-empty", "--message", "Edit"});
  }

  GitRepo git;
  std::map<std::string, Sentences> files;

 private:
  std::string text_of(const Sentences& rules) {
    const std::string line_break = draw(3) == 0 ? "\r\n" : "\n";
    std::string text = draw(4) == 0 ? "\uFEFF" : "";
    for (const std::string& rule : rules) {
      text += &rule == rules.data() ? "- " : any_of({" ", line_break + "  ", line_break + "- "});
      for (const char c : rule) text += c == ' ' && draw(4) == 0 ? line_break + "  " : std::string(1, c);
    }
    return text + line_break;
  }

  std::mt19937 random_;
};

// Runs rcg on the whole corpus, or on what one agent loads.
ProcessResult run_for(const std::string& agent, const GitRepo& git, std::vector<std::string> arguments) {
  if (!agent.empty()) arguments.insert(arguments.end(), {"--agent", agent});
  return run_rcg(git, arguments);
}

// Each is an agent, a folder and a subject. It asks `check` and `rules`, and so rests on nothing that `diff` decides.
std::set<std::string> conflicts_met(const std::string& view, const GitRepo& git) {
  const json report = json::parse(run_for(view, git, {"check", "--format", "json"}).out);
  const json rules = json::parse(run_for(view, git, {"rules", "--format", "json"}).out);
  std::map<std::string, std::set<std::string>> readers;
  for (const json& file : rules["files"]) file["agents"].get_to(readers[file["file"]]);
  const auto given_to = [&](const json& side, const std::string& folder) {
    Sentences files = each(side["copies"], "file");
    files.push_back(side["file"]);
    std::set<std::string> agents;
    for (const std::string& file : files) {
      if (folder.starts_with(file.substr(0, file.rfind('/') + 1)))
        agents.insert(readers[file].begin(), readers[file].end());
    }
    return agents;
  };
  std::set<std::string> met;
  for (const char* list : {"findings", "accepted"}) {
    for (const json& finding : report[list]) {
      // An accepted finding does not say whether it would block.
      if (finding["severity"] != "critical" && finding["severity"] != "error") continue;
      const bool is_on_lockfiles = finding["a"]["text"].get<std::string>().find("lockfile") != std::string::npos;
      for (const std::string& folder : kFolders) {
        const std::set<std::string> of_b = given_to(finding["b"], folder);
        for (const std::string& agent : given_to(finding["a"], folder)) {
          if (of_b.contains(agent))
            met.insert(fmt::format("{} in /{}: {}", agent, folder, is_on_lockfiles ? "lockfile" : "npm"));
        }
      }
    }
  }
  return met;
}

std::set<std::string> finding_ids(const GitRepo& git) {
  const std::vector<std::string> ids = each(json_of(git, {"check"})["findings"], "id");
  return {ids.begin(), ids.end()};
}

class Histories : public testing::TestWithParam<int> {
 protected:
  void edit_and_commit(int times) {
    for (int i = 0; i < times; ++i) project.edit();
    project.commit();
  }

  RandomProject project{GetParam()};
  const GitRepo& git = project.git;
};

INSTANTIATE_TEST_SUITE_P(Seeds, Histories, testing::Range(0, std::stoi(env_value("RCG_PROPERTY_SEEDS").value_or("4"))));

TEST_P(Histories, WhatPassesTheHookBringsNoConflictToAnyFileOrAgent) {
  // In the other histories, people get past the hook with --no-verify.
  const bool is_accepting = GetParam() % 2 == 1;
  const std::string view = GetParam() % 4 == 2 ? "claude" : "";
  if (is_accepting) rcg_ok(git, {"accept", "--all"});
  project.commit();
  std::set<std::string> met = conflicts_met(view, git);
  for (int step = 0; step < 10; ++step) {
    project.edit();
    const std::string change = git.git({"diff", "--cached", "--unified=9"});
    const std::set<std::string> now = conflicts_met(view, git);
    const int status = run_for(view, git, {"hook", "run"}).status;
    if (status == 0) {
      EXPECT_THAT(now, testing::IsSubsetOf(met)) << change;
    } else if (is_accepting) {
      rcg_ok(git, {"accept", "--all"});
      git.git({"add", "--all"});
      EXPECT_EQ(run_rcg(git, {"hook", "run"}).status, 0) << "accepting is a way out\n" << change;
    }
    // What was once accepted may come back.
    if (!is_accepting) met.clear();
    met.insert(now.begin(), now.end());
    project.commit();
  }
}

TEST_P(Histories, LayoutIsNotMeaning) {
  for (int step = 0; step < 3; ++step) {
    edit_and_commit(2);
    const std::set<std::string> before = finding_ids(git);
    project.lay_out();
    const std::string change = git.git({"diff", "--cached", "--unified=9"});
    EXPECT_EQ(finding_ids(git), before) << change;
    EXPECT_THAT(run_rcg(git, {"hook", "run"}), PassesSilently()) << change;
  }
}

TEST_P(Histories, AnUnreadFileNeverPassesInSilenceOrLosesItsAcceptances) {
  edit_and_commit(3);
  git.write(".rcg/accepted.yaml", "# Ours.\n");
  rcg_ok(git, {"accept", "--all"});
  project.commit();
  const std::string accepted = git.read(".rcg/accepted.yaml");
  for (const std::string& spoilt :
       Sentences{"caf\xE9\n", std::string(1'100'000, ' '), "version https://git-lfs.github.com/spec/v1\n",
                 "../AGENTS.md", "<<<<<<< a\n=======\n>>>>>>> b\n"}) {
    const std::string file = project.any_file();
    git.write(file, spoilt);
    git.git({"add", "--all"});
    const ProcessResult hook = run_rcg(git, {"hook", "run"});
    EXPECT_THAT(hook.out + hook.err, HasSubstr(file));
    EXPECT_NE(json_of(git, {"check"})["status"], "pass");
    run_rcg(git, {"accept", "--prune"});
    EXPECT_EQ(git.read(".rcg/accepted.yaml"), accepted);
    git.git({"reset", "--hard"});
  }
}

TEST_P(Histories, DeprecatingARuleLeavesEveryOtherSentence) {
  edit_and_commit(3);
  project.files["AGENTS.md"] = {kRules[4], kRules[0], kRules[2], kRules[1]};
  project.lay_out();
  project.commit();
  const auto sentences_at = [&](const std::string& revision) {
    std::multiset<std::string> sentences;
    for (const json& statement :
         json_of(git, {"rules", "--statements", "--rev", revision}).value("statements", json())) {
      sentences.insert(statement["id"].get<std::string>() + ' ' + statement["file"].get<std::string>());
    }
    return sentences;
  };
  rcg_ok(git, {"cdr", "--limit", "1"});
  std::string record = git.read(".rcg/decisions/CDR-001.md");
  record[record.find("[ ] **Deprecate") + 1] = 'x';
  git.write(".rcg/decisions/CDR-001.md", record);
  rcg_ok(git, {"cdr", "apply", "--branch", "applied"});

  const std::multiset<std::string> before = sentences_at("HEAD");
  const std::multiset<std::string> after = sentences_at("applied");
  EXPECT_TRUE(std::ranges::includes(before, after)) << git.git({"show", "applied"});
  std::set<std::string> lost;
  for (const std::string& sentence : before) {
    if (!after.contains(sentence)) lost.insert(sentence.substr(0, sentence.find(' ')));
  }
  EXPECT_EQ(lost.size(), 1) << git.git({"show", "applied"});
}

}  // namespace
}  // namespace rcg::e2e
