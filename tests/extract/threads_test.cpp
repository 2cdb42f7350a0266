#include <gtest/gtest.h>

#include <future>

#include "rcg/extract/extractor.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::extract {
namespace {

// Each line needs a part of the lexicon that is made on first use.
constexpr const char* kRules = R"(# Shop
- Use pnpm.
- Keep lines under 100 characters.
- Verwende niemals `git push --force` in der Produktion.
- 禁止提交密钥。
)";

TEST(Threads, ShareOneExtractor) {
  const std::vector<Passage> passages = formats::parse("agents-md", kRules).passages;
  // With a glossary it has a lexicon of its own, which no other test has filled.
  const Glossary glossary{.terms = {{"till", {"cash desk"}}}};
  const Extractor shared(glossary);
  std::vector<std::future<Extraction>> readings(8);
  for (auto& reading : readings) reading = std::async(std::launch::async, [&] { return shared.extract(passages); });
  const Extraction alone = Extractor(glossary).extract(passages);
  ASSERT_EQ(std::ranges::count(alone.statements, true, &Statement::is_rule), 4);
  for (auto& reading : readings) EXPECT_TRUE(reading.get().statements == alone.statements);
}

}  // namespace
}  // namespace rcg::extract
