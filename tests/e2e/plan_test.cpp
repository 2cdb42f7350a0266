#include "e2e/catalogue.hpp"

namespace rcg::e2e {
namespace {

TEST(Plan, OrdersTheExampleInParallelGroups) {
  const TempFolder folder;
  copy_catalogue(folder);
  const json plan = json_of(folder, {"plan"});
  EXPECT_EQ(plan["status"], "pass");
  std::vector<std::vector<std::string>> groups;
  for (const json& group : plan["parallel_groups"]) groups.push_back(names(group));
  EXPECT_THAT(groups, ElementsAre(ElementsAre("KYC-1", "REC-1", "LOG-1", "LOG-2"), ElementsAre("KYC-2", "KYC-3"),
                                  ElementsAre("KYC-4", "PAY-1"), ElementsAre("PAY-2"), ElementsAre("PAY-3")));
  EXPECT_EQ(plan["order"].size(), 10);
  EXPECT_EQ(plan["shared_entities"][0]["entity"], "customer");
  EXPECT_THAT(names(plan["shared_entities"][0]["rules"]), ElementsAre("KYC-1", "KYC-2", "KYC-4"));
  EXPECT_THAT(rcg_ok(folder, {"plan"}), HasSubstr("KYC-4 after KYC-2, KYC-3"));
}

TEST(Plan, ACycleFailsAndBlocksWhatIsBehindIt) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("After", "depends_on: B") + entry("A", "depends_on: C") +
                                 entry("B", "depends_on: A") + entry("C", "depends_on: [B, Free]") + entry("Free") +
                                 entry("Self", "depends_on: Self"));
  const json plan = json_of(folder, {"plan"});
  EXPECT_EQ(plan["status"], "fail");
  ASSERT_EQ(plan["cycles"].size(), 2);
  EXPECT_THAT(names(plan["cycles"][0]["path"]), ElementsAre("A", "C", "B"));
  EXPECT_THAT(names(plan["cycles"][1]["path"]), ElementsAre("Self"));
  EXPECT_THAT(names(plan["order"]), ElementsAre("Free"));
  EXPECT_THAT(names(plan["blocked"]), ElementsAre("A", "B", "C", "After", "Self"));
  EXPECT_THAT(run_rcg(folder, {"plan"}).out, HasSubstr("A: depends on C, which depends on B, which depends on A"));
}

TEST(Plan, ADependencyIsSoughtInItsOwnFileFirst) {
  const TempFolder folder;
  folder.write("a.rules.yaml", entry("One") + entry("Two", "depends_on: One"));
  folder.write("b.rules.yaml", "- {id: One, text: Sign every release., depends_on: [Two, two]}\n");
  const json plan = json_of(folder, {"plan"});
  EXPECT_THAT(names(plan["order"]), ElementsAre("One", "Two", "One"));
  EXPECT_EQ(plan["status"], "warn");
  EXPECT_THAT(each(plan["diagnostics"], "code"), testing::UnorderedElementsAre("duplicate_id", "unknown_dependency"));
}

TEST(Plan, AnEntryIsOneRuleHoweverItIsLaidOut) {
  const TempFolder folder;
  folder.write("rules.json", R"({"rules": [{"id": 2, "text": "Sign releases. Publish checksums.", "dependsOn": [1]},)"
                             R"({"id": 1, "description": "Quarterly figures."}]})");
  const json order = json_of(folder, {"plan"})["order"];
  ASSERT_THAT(names(order), ElementsAre("1", "2"));
  EXPECT_EQ(order[1]["text"], "Sign releases. Publish checksums.");
}

}  // namespace
}  // namespace rcg::e2e
