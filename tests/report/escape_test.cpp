#include "rcg/support/escape.hpp"

#include <cmark-gfm.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "rcg/report/report.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

TEST(Printable, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[2Jb\r\xc2\x9b"), "a<U+001B>[2Jb<U+000D><U+009B>");
  EXPECT_EQ(printable(std::string("\xe2\x80") + "\xae" + "abc"), "<U+202E>abc");
  EXPECT_EQ(printable("caf\xe9"), "caf<E9>");
  EXPECT_EQ(printable("Größe 规则 👩\u200d💻"), "Größe 规则 👩\u200d💻");
}

TEST(MarkdownText, KeepsCodeSpansAndDisarmsLinks) {
  EXPECT_EQ(markdown_text("Run `npm ci`, ask @team about #1 at https://example.invalid"),
            "Run `npm ci`, ask `@team` about `#1` at `https://example.invalid`");
  EXPECT_EQ(markdown_text("a | <b>\n[c](d)"), "a \\| \\<b> \\[c\\](d)");
}

TEST(MarkdownText, ParsesAsNothingButTextAndCode) {
  const std::array pieces{"`",   "``",  "\\", " ", "\n", "@a",    "#1", "<b>",
                          "[x]", "(y)", "!",  "*", "_",  "&#64;", "w",  "-"};
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::string text = "w";
    for (std::size_t count = random() % 10; count > 0; --count) text += pieces.at(random() % pieces.size());
    const std::string markdown = markdown_text(text);
    cmark_node* document = cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT);
    for (cmark_node* node = cmark_node_first_child(cmark_node_first_child(document)); node != nullptr;
         node = cmark_node_next(node)) {
      if (cmark_node_get_type(node) == CMARK_NODE_CODE) continue;
      ASSERT_EQ(cmark_node_get_type(node), CMARK_NODE_TEXT) << markdown;
      EXPECT_EQ(std::string_view(cmark_node_get_literal(node)).find_first_of("@#"), std::string_view::npos) << markdown;
    }
    cmark_node_free(document);
  }
}

TEST(ScoreText, NeverRoundsUpToAPass) {
  EXPECT_EQ(results::score_text(0.79996), "0.799");
  EXPECT_EQ(results::score_text(1 - 0.2), "0.800");
}

}  // namespace
}  // namespace rcg::report
