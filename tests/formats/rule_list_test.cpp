#include <gmock/gmock.h>

#include "formats/outline_of.hpp"

namespace rcg::formats {
namespace {

using testing::ElementsAre;

std::vector<std::string> entries_in(std::string_view text) { return outline_of(text, "rule-list"); }

TEST(RuleList, EntriesKeepTheirLines) {
  EXPECT_THAT(entries_in("rules:\n  - Use tabs\n  - text: >\n      Never push\n      to main\n  - id: x\n    rule:\n"
                         "      \"Say \\\"no\\\"\n      twice\"\n  - Never do this: it breaks"),
              ElementsAre("2 entry Use tabs", "4 entry Never push\nto main", "8 entry Say \"no\"\ntwice",
                          "10 entry Never do this: it breaks"));
  EXPECT_THAT(entries_in("{\r\n\t\"rules\": [\r\n\t\t\"Ship é \\ud83d\\ude80\",\r\n\t\t{\"text\": "
                         "\"One\\ntwo\"},\r\n\t\t\"Go on\"\r\n\t]\r\n}"),
              ElementsAre("3 entry Ship é 🚀", "4 entry One two", "5 entry Go on"));
}

TEST(RuleList, EntriesDeclareAndInherit) {
  const auto passages = parse("rule-list",
                              "priority: 1\nscope: src/\nrules:\n- id: a\n  text: Push to main\n  modality: must not\n"
                              "  priority: 5\n  supersedes: [b]\n  scope: '*.{c,h}'\n  tags: [git]\n- Use tabs")
                            .passages;
  ASSERT_EQ(passages.size(), 2);
  EXPECT_EQ(passages[0].declared, (Declared{"a", Modality::must_not, 5, {"b"}, {"**/*.c", "**/*.h"}, {"git"}}));
  EXPECT_EQ(passages[1].declared, (Declared{.priority = 1, .globs = {"src/**"}}));
}

TEST(RuleList, GroupsAreSections) {
  EXPECT_THAT(entries_in("rules:\n  never:\n    - Push to main\n  tabs:\n    text: Use tabs"),
              ElementsAre("3 entry Push to main [never]", "5 entry Use tabs"));
}

TEST(RuleList, SaysWhatItSkips) {
  EXPECT_THAT(entries_in("- text:\u00a0Use tabs\n- text:\n- text: ''"),
              ElementsAre("1 entry Use tabs", "2 bad_entry", "3 bad_entry"));
  EXPECT_THAT(entries_in("- text: Use tabs\n  priorty: 1\n  modality: sure\n- id: empty"),
              ElementsAre("1 entry Use tabs", "2 ignored_setting", "3 bad_entry", "4 bad_entry"));
  EXPECT_THAT(entries_in("rules:\n  - Use tabs\n - Use spaces"), ElementsAre("3 invalid_rule_list"));
}

TEST(RuleList, JsonMayHaveComments) {
  EXPECT_THAT(entries_in("// Ours\n{\"rules\": [ /* one */\n\t\"Use a // b\"]}"), ElementsAre("3 entry Use a // b"));
}

TEST(RuleList, AnotherProductsRulesAreNotRead) {
  for (const auto* text : {"groups:\n- name: a\n  rules:\n  - alert: Down\n    expr: up == 0",
                           "rules:\n- id: a\n  message: Do not use eval\n  pattern: eval(...)",
                           "apiVersion: v1\n---\nrules: {{ .Values.rules }}", "rules:\n- DOMAIN,example.com,DIRECT",
                           R"({"rules": {".read": "auth != null"}})", R"({"rules": {"semi": ["error", "always"]}})",
                           "- name: Late fee\n  description: Charge a fee after a month\n  amount: 5\n  days: 30",
                           "rules:\n- host: a.example\n  reply: Go away now", "title: Rules of chess",
                           "on: [push]\njobs:\n  a:\n    steps:\n    - run: make all"}) {
    EXPECT_THAT(entries_in(text), ElementsAre("0 not_a_rule_list")) << text;
  }
}

TEST(RuleList, AnEntryThatMentionsAnEnginesKeyIsStillARule) {
  EXPECT_THAT(entries_in("- text: Use tabs\n  condition: in Go"), ElementsAre("1 entry Use tabs", "2 ignored_setting"));
  EXPECT_THAT(entries_in("- 'Greet so: {{ name }}'"), ElementsAre("1 entry Greet so: {{ name }}"));
}

}  // namespace
}  // namespace rcg::formats
