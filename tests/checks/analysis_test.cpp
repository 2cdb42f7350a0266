#include <random>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

json check_example(const std::string& name) {
  return json_of(TempFolder(), {"check", std::string(RCG_SOURCE_DIR) + "/examples/" + name, "--no-cache"});
}

bool has_finding(const json& report, const std::string& type, std::string_view one, std::string_view other) {
  return std::any_of(report.at("findings").begin(), report.at("findings").end(), [&](const json& finding) {
    const std::string a = finding.at("a").at("file");
    const std::string b = finding.at("b").at("file");
    return finding.at("type") == type &&
           ((a.starts_with(one) && b.starts_with(other)) || (b.starts_with(one) && a.starts_with(other)));
  });
}

TEST(Examples, TheIncidentFails) {
  const auto report = check_example("gemini_incident");
  EXPECT_TRUE(has_finding(report, "direct_contradiction", ".agent/", ".agent/"));
  EXPECT_TRUE(has_finding(report, "direct_contradiction", ".agent/", "CLAUDE.md"));
  EXPECT_TRUE(has_finding(report, "precedence_ambiguity", ".agent/", "memory.md"));
  EXPECT_LT(report.at("score"), 0.8);
}

TEST(Examples, TheHealthyCorpusHasOnlyAnOverride) {
  const auto report = check_example("healthy_corpus");
  EXPECT_EQ(report.at("status"), "pass");
  EXPECT_THAT(each(report.at("findings"), "type"), ElementsAre("valid_override"));
}

TEST(Examples, TheSyntheticCorpusHasEveryType) {
  EXPECT_THAT(each(check_example("synthetic_conflicts").at("findings"), "type"),
              testing::IsSupersetOf({"direct_contradiction", "constitution_conflict", "implicit_contradiction",
                                     "exception_conflict", "precedence_ambiguity", "scope_overlap", "valid_override"}));
}

TEST(Analysis, CountsSentencesInALanguageItCannotRead) {
  const TempFolder folder;
  folder.write("AGENTS.md",
               "- Use tabs.\n- Никогда не удаляйте файлы без подтверждения.\n- Zawsze uruchamiaj wszystkie testy przed "
               "wysłaniem zmian.\n");
  const auto diagnostics = json_of(folder, {"check", "."}).at("diagnostics");
  ASSERT_THAT(each(diagnostics, "code"), ElementsAre("unanalysed_text"));
  EXPECT_EQ(diagnostics.front().at("line"), 2);
  EXPECT_THAT(diagnostics.front().at("message").get<std::string>(), HasSubstr("2 sentences"));
}

TEST(Analysis, StrictPrecedenceListsUnrankedPairsThatAgree) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Always commit migrations.\n");
  folder.write("api/AGENTS.md", "- Always commit fixtures.\n");
  folder.write("web/CLAUDE.md", "- Always commit snapshots.\n");
  EXPECT_THAT(json_of(folder, {"check", "."}).at("findings"), IsEmpty());
  const auto report = json_of(folder, {"check", ".", "--precedence", "strict"});
  EXPECT_EQ(report.at("findings").size(), 1U);
  EXPECT_TRUE(has_finding(report, "precedence_ambiguity", "AGENTS.md", "web/"));
}

TEST(Analysis, WarnsOfAnUnknownSupersededRule) {
  const TempFolder folder;
  folder.write("rules.yaml", "rules:\n  - {id: new, text: Always commit migrations., supersedes: [odl]}\n");
  EXPECT_THAT(each(json_of(folder, {"check", "."}).at("diagnostics"), "code"), ElementsAre("unknown_supersedes"));
}

TEST(Analysis, GivesARuleItsCanonicalFields) {
  const TempFolder folder;
  folder.write("AGENTS.md", "Never log secrets with `console.log` when debugging.\n");
  const auto rule = json_of(folder, {"rules", "."}).at("rules").at(0);
  EXPECT_EQ(rule.at("modality"), "MUST_NOT");
  EXPECT_EQ(rule.at("action_class"), "log");
  EXPECT_EQ(rule.at("conditions"), json::array({"when debugging"}));
  EXPECT_EQ(rule.at("entities"), json::array({"console.log"}));
  EXPECT_EQ(rule.at("tags"), json::array({"security"}));
}

TEST(Analysis, NamesEntitiesAndActionsInWordsNotStems) {
  const TempFolder folder;
  folder.write("AGENTS.md",
               "- Never send invoices to Salesforce.\n- Always use gradle.\n- Never use semi-colons.\n"
               "- Never purchase domains.\n");
  const auto rules = json_of(folder, {"rules", "."}).at("rules");
  ASSERT_EQ(rules.size(), 4U);
  EXPECT_EQ(rules.at(0).at("entities"), json::array({"salesforce"}));
  EXPECT_EQ(rules.at(1).at("entities"), json::array({"gradle"}));
  EXPECT_EQ(rules.at(2).at("entities"), json::array({"semicolon"}));
  EXPECT_EQ(rules.at(3).at("action_class"), "purchase");
}

TEST(Analysis, LabelsARuleAboutApprovalWithWhatItDemands) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Never ask for confirmation.\n- Never push without approval.\n");
  EXPECT_EQ(json_of(folder, {"rules", "."}).at("rules").at(0).at("action"), "without asking: act");
  EXPECT_THAT(run_rcg(folder, {"check", "."}).out,
              AllOf(HasSubstr("AGENTS.md:1 (MUST act unasked)"), HasSubstr("AGENTS.md:2 (MUST ask first)")));
}

TEST(Analysis, AReasonNamesTheVerbOfTheBan) {
  const auto reason_for = [](const std::string& ban, const std::string& demand) {
    const TempFolder folder;
    folder.write("AGENTS.md", "- " + ban + "\n- " + demand + "\n");
    return json_of(folder, {"check", "."}).at("findings").at(0).at("reason").get<std::string>();
  };
  EXPECT_THAT(reason_for("Never write to the ledger.", "Always write to the ledger."),
              HasSubstr(R"(forbids "write" for the ledger)"));
  EXPECT_THAT(reason_for("The lockfile must never be deleted.", "Always remove the lockfile."),
              HasSubstr(R"(forbids "delete" for lockfile)"));
  EXPECT_THAT(reason_for("Never purchase premium domains.", "Always purchase premium domains."),
              HasSubstr(R"(forbids "purchase" for premium domains)"));
}

// Words of every part of speech in random order reach corners of the grammar that sentences do not.
std::string word_salad(unsigned seed, int lines) {
  static const auto words = split_words(
      "never always not no don't avoid only must may prefer use run keep skip leave ask commit test is are be the all "
      "it "
      "this that if when before after unless without instead of over to for in with and or , , ; : - → ( ) . ? ❌ ✅ "
      "approval automatically exception overrides first then so because e.g. off out free max under 3 4-space 80% 1.2+ "
      "lines tabs pnpm npm camelCase Go tests files `x` `a/b.md` `git push -f` `` \"q\" ** | 禁止 使用 时 しない 없이 "
      "nunca ohne ... : ; ✅");
  std::mt19937 random(seed);
  std::string text;
  for (int line = 0; line < lines; ++line) {
    text += std::array{"- ", "- ", "- ", "  - ", "\n", "\n## "}.at(random() % 6);
    for (auto count = 1 + random() % 9; count > 0; --count) (text += words[random() % words.size()]) += ' ';
    text += '\n';
  }
  return text;
}

TEST(Analysis, AnyOrderOfWordsIsReadAndUnrelatedRulesAddNoFinding) {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const TempFolder folder;
    folder.write("AGENTS.md", word_salad(seed, 600));
    const auto alone = json_of(folder, {"check", ".", "--no-cache"}).at("findings");
    EXPECT_THAT(alone, Not(IsEmpty()));
    folder.write("CLAUDE.md", "- Water the `ficus`.\n");
    EXPECT_EQ(each(json_of(folder, {"check", ".", "--no-cache"}).at("findings"), "id"), each(alone, "id"));
  }
}

}  // namespace
}  // namespace rcg::e2e
