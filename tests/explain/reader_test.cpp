#include <gmock/gmock.h>

#include "harness/temp_folder.hpp"
#include "rcg/commands/explain.hpp"

namespace rcg::explain {
namespace {

TEST(Reader, AFurtherTargetCostsOnlyTheReadingOfItsPath) {
  constexpr std::size_t rule_count = 20;
  std::string rules;
  for (std::size_t i = 0; i < rule_count; ++i)
    rules += "- In Python files, never call `old_" + std::to_string(i) + "`.\n";
  const harness::TempFolder folder;
  folder.write("AGENTS.md", rules);
  engine::Workspace workspace({folder.path(), true}, {}, false);
  const Corpus corpus = workspace.assess({}).snapshot.corpus;
  const extract::FragmentReader reader;

  EXPECT_EQ(explain(corpus, {}, {"src/billing.py"}, reader).rules.size(), rule_count);
  const std::size_t before = reader.texts_read();
  EXPECT_GT(before, rule_count);
  EXPECT_EQ(explain(corpus, {}, {"src/billing.go"}, reader).set_aside.size(), rule_count);
  EXPECT_LE(reader.texts_read() - before, 2U);
}

}  // namespace
}  // namespace rcg::explain
