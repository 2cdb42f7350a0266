#include <fmt/format.h>

#include <functional>
#include <map>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

using Files = std::map<std::string, std::string>;

// `pattern` for each number from 0, which `{0}` stands for.
std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

std::string times(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::string alias_bomb() {
  std::string text = "a0: &a0 [Use tabs]\n";
  for (int i = 1; i < 20; ++i) text += fmt::format("a{0}: &a{0} [{1}x]\n", i, times(fmt::format("*a{}, ", i - 1), 9));
  return text;
}

Files files_that_all_import_each_other() {
  Files files;
  for (int i = 0; i < 100; ++i) files[fmt::format(".claude/rules/{}.md", i)] = numbered("@{0}.md ", 100);
  return files;
}

// Without a limit, each of these takes minutes or gigabytes, or overflows the stack.
struct Excess {
  const char* name;
  std::function<Files()> files;
  int status;
  const char* message;
};

std::ostream& operator<<(std::ostream& out, const Excess& excess) { return out << excess.name; }

std::vector<Excess> excesses() {
  const auto one = [](const char* path, const std::function<std::string()>& text) {
    return [=] { return Files{{path, text()}}; };
  };
  const auto markdown = [&](const std::function<std::string()>& text) { return one("AGENTS.md", text); };
  const auto list = [&](const std::function<std::string()>& text) { return one(".agent/rules/a.yaml", text); };
  const auto config = [&](const std::function<std::string()>& text) { return one(".rcg/config.yaml", text); };
  const auto scoped = [&](const std::string& globs) {
    return one(".cursor/rules/a.mdc", [=] { return "---\nglobs: " + globs + "\n---\n" + kAlways; });
  };
  const std::string word(100'000, 'x');
  return {
      {"LargeFile", markdown([] { return std::string(2'000'000, 'a'); }), 1, "larger than 1 MiB"},
      {"HugeFile", markdown([] { return times("a", 20'000'000); }), 1, "larger than 1 MiB"},
      {"HugeFileOfAnotherProduct", one("rules.json", [] { return times("a", 20'000'000); }), 0, "1 MiB"},
      {"ManyLines", markdown([] { return times("- a\n", 60'000); }), 1, "50,000 lines"},
      {"DeepList", markdown([] { return times("- ", 100'000) + "a" + times("\n", 40'000); }), 1, "column 400"},
      {"DeepQuote", markdown([] { return times(">", 300'000) + "a"; }), 1, "column 400"},
      {"ImageOpenings", markdown([] { return times("![[]()", 100'000); }), 1, "no blank line"},
      {"HtmlOpenings", markdown([] { return times("x <?", 200'000); }), 1, "no blank line"},
      {"UnclosedFences", markdown([] { return times("- ```\n- Use tabs\n", 3'000); }), 1, "never closed"},
      {"ManyKeys", markdown([] { return "---\nname: a\n" + numbered("k{0}: 1\n", 40'000); }), 1, "500 keys"},
      {"RaggedTable", markdown([] { return times("|a", 2000) + "\n" + times("|-", 2000) + times("\nx", 2000); }), 0,
       "table_too_large"},
      {"ManyDelimiterRows", markdown([] { return times("|a|b|\n|-|\n", 5'000); }), 0, "table_too_large"},
      {"LongColumnTitle", markdown([=] { return "|" + word + "|\n|-|\n" + times("|a|\n", 20'000); }), 1, "32 MiB"},
      {"LongLeadIn", markdown([=] { return word + ":\n" + times("- a/b\n", 20'000); }), 1, "32 MiB"},
      {"LongSupersedes", markdown([=] { return "---\nsupersedes: " + word + "\n---\n" + times("Use tabs. ", 30'000); }),
       1, "32 MiB"},
      {"AliasBomb", list(alias_bomb), 1, "aliases expand"},
      {"AliasCycle", list([] { return "rules: &x [*x]"; }), 1, "within the value"},
      {"DeepYaml", list([] { return times("- ", 100'000) + "a"; }), 1, "32 deep"},
      {"DeepJson", one(".claude/settings.json", [] { return times("[", 100'000); }), 1, "invalid_rule_list"},
      {"StrayComma", list([] { return "[Use tabs],"; }), 1, "comma"},
      {"LongSectionName", list([=] { return "name: " + word + "\nrules:\n" + times("- Use tabs\n", 20'000); }), 1,
       "32 MiB"},
      {"DeepToml", one(".codex/config.toml", [] { return times("a.", 400'000) + "a = 1"; }), 0, "4,000 dots"},
      {"DeepTomlArray", one(".codex/config.toml", [] { return "a = " + times("[", 100'000); }), 0, "not valid TOML"},
      {"DeepPolicy", one("agent.cedar", [] { return "permit" + times("(", 100'000); }), 1, "nested too deeply"},
      {"PolicyConstants",
       one("agent.rego",
           [] { return "package a\nx := [" + times("\"a\",", 20'000) + "]\n" + numbered("y{0} := x\n", 10'000); }),
       1, "32 MiB"},
      {"Braces", scoped(times("{a,b}", 40)), 0, "1,000 patterns"},
      {"LongGlob", scoped(times("*a", 50'000)), 0, "1024 bytes"},
      {"ManyLongGlobs", scoped(times("*a", 400) + times("{a,b}", 9)), 0, "16 KiB"},
      {"LongPermittedPath",
       one(".claude/settings.json",
           [] {
             return fmt::format(R"js({{"permissions": {{"allow": ["Read({0}b)"], "deny": ["Read({0}c)"]}}}})js",
                                times("*a", 50'000));
           }),
       0, "1,024 bytes"},
      {"ImportsOfImports", files_that_all_import_each_other, 1, "too_many_imports"},
      {"LargeConfig", config([] { return times("#", 20'000'000); }), 2, "config.yaml:1: this file is larger"},
      {"ConfigAliasBomb", config(alias_bomb), 2, "aliases expand"},
      {"ConfigBraces", config([] { return "exclude:\n" + numbered("- x{0}" + times("{{a,b}}", 9) + "\n", 5'000); }), 2,
       "10,000 patterns"},
  };
}

// The address sanitizer reserves terabytes.
bool is_sanitized() { return !harness::run({RCG_BINARY, "--version"}, "/", {{"ASAN_OPTIONS", "help=1"}}).err.empty(); }

TEST(Threads, FitUnderALimitOnAddresses) {
  if (is_sanitized()) GTEST_SKIP();
  const TempFolder folder;
  for (int i = 0; i < 40; ++i)
    folder.write(fmt::format("p{}/AGENTS.md", i), numbered(fmt::format("- Use a{}_{{0}}.\n", i), 100));
  const ProcessResult result =
      harness::run({"sh", "-c", R"(ulimit -v 150000 && exec "$0" check --no-cache)", RCG_BINARY}, folder.path());
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("4000 rules"));
}

class Limits : public testing::TestWithParam<Excess> {};

INSTANTIATE_TEST_SUITE_P(Excess, Limits, testing::ValuesIn(excesses()), testing::PrintToStringParamName());

TEST_P(Limits, AreNamedUnderACapOnMemoryAndTime) {
  const TempFolder folder;
  for (const auto& [path, text] : GetParam().files()) folder.write(path, text);
  // The time is the processor's, and allows for an unoptimised build.
  const std::string caps = is_sanitized() ? "ulimit -t 200" : "ulimit -t 30 && ulimit -v 500000";
  const ProcessResult result =
      harness::run({"sh", "-c", caps + R"( && exec "$0" check --no-cache --all)", RCG_BINARY}, folder.path());
  EXPECT_EQ(result.status, GetParam().status) << result.err;
  EXPECT_THAT(result.out + result.err, HasSubstr(GetParam().message));
}

}  // namespace
}  // namespace rcg::e2e
