#include "e2e/catalogue.hpp"

namespace rcg::e2e {
namespace {

std::vector<int> lines(const json& paragraphs) {
  std::vector<int> numbers;
  for (const json& paragraph : paragraphs) numbers.push_back(paragraph["line"]);
  return numbers;
}

json coverage_of(const std::string& policy, const std::string& rules) {
  const TempFolder folder;
  folder.write("POLICY.md", policy);
  folder.write("rules.yaml", rules);
  return json_of(folder, {"coverage", "POLICY.md"});
}

// How the rule stands to the paragraph.
std::string basis(const std::string& paragraph, const std::string& rule) {
  const json report = coverage_of(paragraph + '\n', "- {id: A, text: \"" + rule + "\"}\n");
  if (report["uncovered"].empty()) return report["covered_by_one"][0]["rules"][0]["basis"];
  const json& nearest = report["uncovered"][0]["nearest"];
  return nearest.is_null() ? "too_few_words" : nearest["basis"];
}

TEST(Coverage, FindsTheExamplesGapsAndOverlap) {
  const TempFolder folder;
  copy_catalogue(folder);
  const json report = json_of(folder, {"coverage", "POLICY.md"});
  EXPECT_EQ(report["status"], "fail");
  EXPECT_EQ(report["target"], 0.95);
  EXPECT_EQ(report["coverage"], 0.7);
  ASSERT_THAT(lines(report["uncovered"]), ElementsAre(25, 29, 33));
  EXPECT_EQ(report["uncovered"][1]["nearest"]["basis"], "other_figure");
  ASSERT_THAT(lines(report["covered_by_several"]), ElementsAre(23));
  EXPECT_THAT(names(report["covered_by_several"][0]["rules"]), ElementsAre("PAY-2", "PAY-3"));
  EXPECT_THAT(rcg_ok(folder, {"coverage", "POLICY.md", "--target", "0.7"}), HasSubstr("70% meets the target of 70%"));

  std::string saved = "\xEF\xBB\xBF";
  for (const char c : folder.read("POLICY.md")) saved += c == '\n' ? "\r\n" : std::string(1, c);
  folder.write("POLICY.md", saved);
  EXPECT_EQ(json_of(folder, {"coverage", "POLICY.md"}), report);
}

TEST(Coverage, AParaphraseCoversAndALookAlikeDoesNot) {
  EXPECT_EQ(basis("Backups shall be tested by the operations team every month.", "Test the backups monthly."),
            "wording");
  EXPECT_EQ(basis("Staff must not delete production databases.", "Never remove a production database."), "wording");
  EXPECT_EQ(basis("Invoices must be archived for 12 months.", "Archive invoices for 1 year."), "wording");
  EXPECT_EQ(basis("Laptops must not be left without a screen lock.", "Leave laptops with a screen lock."), "wording");
  EXPECT_EQ(basis("Invoices must be archived for 12 months.", "Archive invoices for 12 days."), "other_figure");
  EXPECT_EQ(basis("Passwords must never be shared by email.", "Share passwords by email."), "opposite");
  EXPECT_EQ(basis("Edit existing files.", "Update the release notes in the existing files after a merge."),
            "too_few_words");
  EXPECT_EQ(basis("Badges must be returned when they are not used.", "Return badges."), "wording");
  EXPECT_EQ(basis("Guests who are minors must not enter the lab.", "Guests who are minors must enter the lab."),
            "opposite");
  EXPECT_EQ(basis("Visitors must wear a badge in the building.", "Visitors must park behind the gate."),
            "too_few_words");
  EXPECT_EQ(basis("Customer data must be erased on request by the privacy team.", "Encrypt customer data."),
            "too_few_words");
}

TEST(Coverage, CountsParagraphsItemsAndRowsButNotTheFrameAroundThem) {
  const json report = coverage_of(R"(---
title: Site policy
---
# Site policy

Owner: Facilities

- [Doors](#doors)

## Introduction

The firm has two offices and a warehouse.

Everyone must read this policy.

## Doors

Staff must never:

- smoke
- prop fire doors open

| Door | Rule |
|---|---|
| Loading bay | Locked at night |

```
lock --all
```

Reserved.
)",
                                  "- {id: A, text: Never prop open a fire door.}\n");
  EXPECT_THAT(lines(report["uncovered"]), ElementsAre(14, 20, 25));
  EXPECT_THAT(lines(report["covered_by_one"]), ElementsAre(21));
  EXPECT_THAT(each(report["skipped"], "reason"), ElementsAre("background", "link", "background", "lead_in", "short"));
}

TEST(Coverage, ACitationCoversWhatItNamesAndNoMore) {
  const std::string policy =
      "# Policy\n\n## 1. Fire safety\n\n1.1 Exits must stay clear.\n\n1.2 Papers must be kept away from heaters.\n\n"
      "## 2. Visitors\n\nGuests must sign the **visitor's**\nbook on arrival.\n";
  const auto cited = [&](const std::string& source) {
    return lines(coverage_of(policy, entry("A", "source: " + source))["covered_by_one"]);
  };
  for (const char* source : {"'1.1'", "§1.1", "Section 1.1", "docs/policy.md#1.1", "'POLICY.md, section 1.1'",
                             "{file: POLICY.md, section: 1.1}"}) {
    EXPECT_THAT(cited(source), ElementsAre(5)) << source;
  }
  for (const char* source : {"POLICY.md#2-visitors", "Visitors", "2", "sign the visitor’s book"}) {
    EXPECT_THAT(cited(source), ElementsAre(11)) << source;
  }
  EXPECT_THAT(cited("[1.1, Visitors]"), ElementsAre(5, 11));
  EXPECT_THAT(cited("Fire safety"), ElementsAre(7));
  EXPECT_THAT(cited("OTHER.md#1.1"), IsEmpty());
  EXPECT_THAT(each(coverage_of(policy, entry("A", "source: POLICY.md#7.1"))["diagnostics"], "code"),
              ElementsAre("unknown_source"));
}

TEST(Coverage, TheGlossaryJoinsWordsAndARuleFileDoesNotCoverItself) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Reconcile the ledger.\n");
  folder.write("CLAUDE.md", "- Reconcile the accounts book.\n");
  EXPECT_EQ(json_of(folder, {"coverage", "AGENTS.md"})["coverage"], 0);
  folder.write(".rcg/glossary.yaml", "terms:\n  ledger: [accounts book]\n");
  EXPECT_THAT(each(json_of(folder, {"coverage", "AGENTS.md"})["covered_by_one"][0]["rules"], "file"),
              ElementsAre("CLAUDE.md"));
}

TEST(Coverage, ADocumentThatCannotBeMeasuredIsAnError) {
  const TempFolder folder;
  folder.write("empty.md", "# Title\n");
  folder.write("latin.md", "Caf\xe9s must close.\n");
  EXPECT_THAT(rcg_error(folder, {"coverage", "empty.md"}), HasSubstr("no substantive paragraph"));
  EXPECT_THAT(rcg_error(folder, {"coverage", "latin.md"}), AllOf(HasSubstr("latin.md:1"), HasSubstr("UTF-8")));
  EXPECT_THAT(rcg_error(folder, {"coverage", "missing.md"}), HasSubstr("cannot read missing.md"));
  EXPECT_THAT(rcg_error(folder, {"coverage", "empty.md", "--target", "95"}), HasSubstr("between 0 and 1"));
}

}  // namespace
}  // namespace rcg::e2e
