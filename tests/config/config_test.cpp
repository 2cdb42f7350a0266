#include "rcg/config/config.hpp"

#include <gmock/gmock.h>

#include <set>

#include "rcg/config/keys.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

TEST(Config, AnEmptyFileGivesTheDefaults) {
  EXPECT_EQ(parse_config(""), Config{});
  EXPECT_EQ(parse_config("---\n# nothing yet\nversion: 1\ninclude:\n"), Config{});
}

TEST(Config, EachDefaultOfTheReferenceChangesNothing) {
  const KeyTable table = key_tables().front();
  ASSERT_EQ(table.title, "config.yaml");
  for (const Key& key : table.keys) {
    if (key.usual.empty()) continue;
    Config config = parse_config(std::string(key.names).append(": ").append(key.usual));
    config.agents_line = 0;
    EXPECT_EQ(config, Config{}) << key.names;
  }
}

TEST(Config, ReadsEveryKeyAsWindowsSavesIt) {
  const auto config = parse_config(
      "\xEF\xBB\xBFinclude: [docs/rules, '*.rules.md']\r\nexclude: packages/*\r\ndefault-excludes: No\r\n"
      "minScore: 0.5\r\nprecedence: Strict\r\nblock_confidence: 1\r\n");
  EXPECT_TRUE(matches(config.include, "docs/rules/a/b.md"));
  EXPECT_TRUE(matches(config.include, "deep/x.rules.md"));
  EXPECT_FALSE(matches(config.include, "other/docs/rules/b.md"));
  EXPECT_TRUE(matches(config.exclude, "packages/a/AGENTS.md"));
  EXPECT_FALSE(config.default_excludes);
  EXPECT_EQ(config.min_score, 0.5);
  EXPECT_TRUE(config.strict_precedence);
  EXPECT_EQ(config.block_confidence, 1);
}

TEST(Config, AMistakeNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"version: 1\nexlude: [a]", ".rcg/config.yaml:2: unknown key `exlude`; did you mean `exclude`?"},
      {"colour: red", "expected one of version, include"},
      {"future: 1\nversion: 2", ":2: this file is of version 2"},
      {"precedence: stict", "did you mean `strict`?"},
      {"precedence: [a, b]", "use `supersedes`"},
      {"min_score: 80", "from 0 to 1"},
      {"min_score: 0,8", "not `0,8`"},
      {"min_score: nan", "from 0 to 1"},
      {"default_excludes: maybe", "true or false"},
      {"exclude: [a]\nexclude: [b]", ":2: `exclude` is given twice"},
      {"exclude:\n\t- a.md", "spaces, not tabs"},
      {"```yaml\nversion: 1\n```", ":1: invalid YAML or JSON: remove the Markdown code fence"},
      {"exclude:\n  - **/a.md", ":2: invalid YAML or JSON: a value that starts with `*` needs quotes"},
      {"exclude:\n  - !keep/**", "starts with `!` needs quotes"},
      {"include: ['!a']", "cannot be negated"},
      {"include: [../a.md]", "cannot leave"},
      {"supersedes:\n  - winner: a", ":2: an entry of `supersedes` needs"},
      {"supersedes:\n  - winner: a\n    looser: b", ":3: unknown key `looser`"},
      {"min_score: 1\n---\nexclude: a", ":3: a second YAML document"},
      {"include: &x [*x]", "within the value"},
      {"version: 1\ninclude: \"a\nexclude: b\n", ":2: invalid YAML or JSON: a quotation is never closed"},
      {"include: a\n...\nexclude: b\n", ":3: a second YAML document"},
      {R"(include: "docs\Notes")", "backslash"},
      {"- a", "`key: value`"},
      {"\n# caf\xE9", ":2: this is not UTF-8"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { parse_config(mistake.first); }, ThrowsMessage<Error>(HasSubstr(mistake.second))) << mistake.first;
  }
}

TEST(Config, AliasesCannotMultiplyAFile) {
  std::string text = "a: &a [x, x, x, x, x, x, x, x]\n";
  for (char name = 'b'; name < 'm'; ++name) {
    const std::vector<std::string> aliases(8, std::string{'*', static_cast<char>(name - 1)});
    text += std::string{name} + ": &" + name + " [" + join(aliases, ", ") + "]\n";
  }
  EXPECT_THAT([&] { parse_config(text); }, ThrowsMessage<Error>(HasSubstr("aliases expand")));
}

TEST(Config, FingerprintFollowsWhatChangesASnapshot) {
  std::set<std::string> prints;
  const std::vector<std::string> texts{"",
                                       "include: a",
                                       "exclude: a",
                                       "default_excludes: false",
                                       "precedence: strict",
                                       "block_confidence: 0.9",
                                       "supersedes: {winner: a, loser: b}",
                                       "supersedes: {winner: b, loser: a}"};
  for (const auto& text : texts) prints.insert(fingerprint(parse_config(text)));
  EXPECT_EQ(prints.size(), texts.size());
  EXPECT_EQ(fingerprint(parse_config("min_score: 0.1 # lax")), fingerprint(Config{}));
}

TEST(Config, DeclaredPrecedenceReachesTheWinningRules) {
  Corpus corpus;
  corpus.files = {
      {.path = ".agent/rules/a.md"}, {.path = "AGENTS.md", .aliases = {"CLAUDE.md"}}, {.path = "memory.md"}};
  for (const auto& file : corpus.files) corpus.statements.push_back({.place = {file.path}});
  const auto diagnostics = apply_precedence(
      parse_config("supersedes:\n- {winner: CLAUDE.md, loser: '**'}\n- {winner: memory.md, loser: [.agent, gone.md]}"),
      corpus);
  EXPECT_THAT(corpus.statements[0].declared->supersedes, IsEmpty());
  EXPECT_THAT(corpus.statements[1].declared->supersedes, ElementsAre(".agent/rules/a.md", "memory.md"));
  EXPECT_THAT(corpus.statements[2].declared->supersedes, ElementsAre(".agent/rules/a.md"));
  ASSERT_EQ(diagnostics.size(), 1);
  EXPECT_THAT(diagnostics[0].message, HasSubstr("gone.md"));
}

std::string spelled_glossary(std::string_view text) {
  Glossary glossary;
  parse_glossary(text, "g.yaml", glossary);
  std::string spelled;
  for (const auto& term : glossary.terms) spelled += term.label + "=" + join(term.aliases, ",") + ";";
  for (const auto& choice : glossary.choices) spelled += choice.name + ":" + join(choice.options, "|") + ";";
  return spelled;
}

TEST(Glossary, TakesEveryNaturalSpelling) {
  for (const auto* text :
       {"version: 1\nterms:\n  database: [db, store]", "database: db, store", "terms:\n- database: [db, store]",
        "- [database, db, store]", "terms:\n  database: {aliases: [db, store], definition: Where orders are kept.}",
        R"({"terms": [{"term": "database", "synonyms": ["db", "store"]}]})"}) {
    EXPECT_EQ(spelled_glossary(text), "database=db,store;") << text;
  }
  EXPECT_EQ(spelled_glossary("tenant: a company with an account\nteams: [squads]"), "tenant=;teams=squads;");
  EXPECT_EQ(spelled_glossary("choices:\n  queue: [kafka, nats]"), "queue:kafka|nats;");
  EXPECT_EQ(spelled_glossary("choices:\n- {name: queue, options: [kafka, nats]}\n- [a, b]"),
            "queue:kafka|nats;a or b:a|b;");
}

TEST(Glossary, AMistakeNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"choises:\n  queue: [kafka, nats]", "g.yaml:1: unknown key `choises`; did you mean `choices`?"},
      {"choices:\n  queue: [kafka]", "g.yaml:2: a choice needs"},
      {"terms:\n- term: a\n  alaises: [b]", "g.yaml:3: unknown key `alaises`"},
      {"version: 3", "upgrade rcg"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { spelled_glossary(mistake.first); }, ThrowsMessage<Error>(HasSubstr(mistake.second)));
  }
}

TEST(Glossary, FingerprintTellsTermsFromChoices) {
  EXPECT_NE(fingerprint(Glossary{{{"a", {"b", "c"}}}, {}}), fingerprint(Glossary{{}, {{"a", {"b", "c"}}}}));
}

}  // namespace
}  // namespace rcg::config
