#include <gmock/gmock.h>

#include <random>

#include "formats/outline_of.hpp"

namespace rcg::formats {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Markdown, KeepsInlineMarkupAndLineBreaks) {
  EXPECT_THAT(
      outline_of("# A #\n\nEdit __init__.py &amp;\n  src/**/*.ts\n\nB\n--\n[x]: http://x\nText\n# C"),
      ElementsAre("1 h A", "3 p Edit __init__.py &amp;\nsrc/**/*.ts [A]", "6 h B [A]", "9 p Text [A > B]", "10 h C"));
}

TEST(Markdown, AParentIsTheEnclosingItemOrTheParagraphAbove) {
  EXPECT_THAT(outline_of("Never:\n- a\n  - b\n\n  more\n  ```sh\n  c\n  ```\n- d\n\nRun:\n\n```\ne\n```\n- f"),
              ElementsAre("1 p Never:", "2 item a ^1", "3 item b ^2", "5 p more ^2", "7 code c ^2", "9 item d ^1",
                          "11 p Run:", "14 code e ^11", "16 item f"));
}

TEST(Markdown, RecordsStepsAndLanguagesButNotBoxesOrQuoteMarks) {
  const auto passages = parse("markdown", "1. a\n1. [x] b\n\n> - c\n> ```Bash title=x\n> d\n>\n> e\n> ```").passages;
  ASSERT_EQ(passages.size(), 4);
  EXPECT_EQ(passages[1].step, 2);
  EXPECT_EQ(passages[1].text, "b");
  EXPECT_EQ(passages[2].text, "c");
  EXPECT_EQ(passages[2].step, 0);
  EXPECT_EQ(passages[3].language, "bash");
  EXPECT_EQ(passages[3].end_line, 8);
}

TEST(Markdown, ALabelStartsAParagraphOfItsOwn) {
  EXPECT_THAT(outline_of("**Do**\n- a\n**Don't**\n- b\nAvoid:\n3. c"),
              ElementsAre("1 p **Do**", "2 item a ^1", "3 p **Don't**", "4 item b ^3", "5 p Avoid:", "6 item c ^5"));
  EXPECT_THAT(outline_of("Never use\nGit features like:\n- a"),
              ElementsAre("1 p Never use\nGit features like:", "3 item a ^1"));
  EXPECT_THAT(outline_of("Use tabs.\n---\nb"), ElementsAre("1 p Use tabs.", "3 p b"));
}

TEST(Markdown, ReadsATableDirectlyUnderAParagraph) {
  const auto* text = "# T\nUse\nthese:\n| Do | Don't |\n|--|--|\n| `a\\|b` | c |\nProse";
  EXPECT_THAT(outline_of(text),
              ElementsAre("1 h T", "2 p Use\nthese: [T]", "6 row | `a\\|b` | c | ^2 [T]", "7 p Prose [T]"));
  const auto row = parse("markdown", text).passages.at(2);
  EXPECT_THAT(row.cells, ElementsAre("`a|b`", "c"));
  EXPECT_THAT(row.columns, ElementsAre("Do", "Don't"));
}

TEST(Markdown, ACostlyTableIsReadAsText) {
  std::string wide;
  std::string irregular;
  for (int i = 0; i < 1000; ++i) wide += "|-";
  wide = "a" + wide + "\n" + wide + "\n";
  for (int i = 0; i < 1000; ++i) {
    wide += "a\n";
    irregular += "a|b|c\n:-|-\n";
  }
  for (const auto& text : {wide, irregular}) {
    const auto document = parse("markdown", text + "\n- Last");
    EXPECT_EQ(document.diagnostics.at(0).code, "table_too_large");
    EXPECT_EQ(document.passages.back().text, "Last");
  }
}

TEST(Markdown, SavedAndTypedFormsEqualTheCleanOne) {
  const auto clean = outline_of("## Git\nNever:\n- Push\n- Amend\n");
  for (const auto* text :
       {"\xEF\xBB\xBF## Git\r\nNever:\r\n- Push\r\n- Amend\r\n", "## Git\rNever:\r- Push\r- Amend",
        "## Git\nNever:\n• Push\n•\tAmend", "##\u00a0Git\nNever:\n-\u00a0Push\n-\u00a0Amend",
        "##Git\nNever:\n-Push\n– Amend", "## Git\nNever:\n    - Push\n    - Amend",
        "    ## Git\n    Never:\n    - Push\n    - Amend", "## Git\nNever:\n\t* Push\n\t*      Amend"}) {
    EXPECT_EQ(outline_of(text), clean) << text;
  }
}

TEST(Markdown, RefusesOtherEncodingsAndHugeFiles) {
  EXPECT_THAT(outline_of("a\ncaf\xE9"), ElementsAre("2 not_utf8"));
  EXPECT_THAT(outline_of(std::string("a\0b\0", 4)), ElementsAre("1 not_utf8"));
  EXPECT_THAT(outline_of(std::string(2'000'000, 'a')), ElementsAre("0 too_large"));
  EXPECT_THAT(outline_of(""), IsEmpty());
}

TEST(Markdown, TagsAreSections) {
  EXPECT_THAT(
      outline_of("# A\n<never_do>\n- a\n</never_do>\n- b\n<rules>\n\n    c\n\n    <rule if=\"x\">d</rule>\n# "
                 "B\ne\n</rules>\nf"),
      ElementsAre("1 h A", "3 item a [A > never_do]", "5 item b [A]", "8 p c [A > rules]",
                  "10 p d [A > rules > rule if=\"x\"]", "11 h B [A > rules]", "12 p e [A > rules > B]", "14 p f [A]"));
  EXPECT_THAT(outline_of("<name> must be unique"), ElementsAre("1 p <name> must be unique"));
}

TEST(Markdown, HtmlKeepsItsTextAndCommentsDoNot) {
  EXPECT_THAT(outline_of("<details>\n<summary>Never</summary>\n<ul>\n<li>a</li>\n</ul>\n- b\n</details>\n<h2>T</h2>"),
              ElementsAre("2 p Never", "4 item a ^2", "6 item b ^2", "8 h T"));
  EXPECT_THAT(outline_of("a<!-- x --> `<!-- b -->`\n\n<!--\n- y\n\n```\n--> c\n```\n<!-- d -->\n```"),
              ElementsAre("1 p a `<!-- b -->`", "7 p c", "9 code <!-- d --> ^7"));
  EXPECT_THAT(outline_of("<!-- a\n- b"), ElementsAre("1 p a", "2 item b ^1", "1 unclosed_comment"));
}

TEST(Markdown, AnUnclosedFenceHidesNoRule) {
  EXPECT_THAT(outline_of("```sh\n# build\nmake\n\n## Git\n- a"),
              ElementsAre("2 code # build\nmake", "5 h Git", "6 item a [Git]", "1 unclosed_fence"));
  for (const std::string next : {"```", "```sh"}) {
    EXPECT_THAT(outline_of("```sh\nmake\n\n- Never push\n\n" + next + "\nls\n```\nEnd"),
                ElementsAre("2 code make", "4 item Never push", "7 code ls", "9 p End", "1 unclosed_fence"));
  }
}

TEST(Markdown, SamplesOfMarkdownStayCode) {
  EXPECT_THAT(outline_of("```md\n## A\n```sh\nls\n```\n- Never push\n```\nEnd"),
              ElementsAre("2 code ## A\n```sh\nls\n```\n- Never push", "8 p End"));
  EXPECT_THAT(outline_of("```\na\n\n## B\n\n```\nEnd"), ElementsAre("2 code a\n\n## B", "7 p End"));
  EXPECT_THAT(outline_of("1. Run\n   ```\nmake\n   ```\n2. Stop"),
              ElementsAre("1 item Run", "3 code make ^1", "5 item Stop"));
  EXPECT_THAT(outline_of("Run:\n\n    make\n    - x"), ElementsAre("1 p Run:", "3 code make\n- x ^1"));
}

std::vector<std::string> settings_in(std::string_view text) {
  std::vector<std::string> spelled;
  for (const auto& setting : parse("markdown", text).header.settings) {
    spelled.push_back(setting.key + "=" + join(setting.values, "|"));
  }
  return spelled;
}

TEST(FrontMatter, NeedNotBeYaml) {
  EXPECT_THAT(settings_in("---\nglobs:\u00a0*.ts\n---"), ElementsAre("globs=*.ts"));
  EXPECT_THAT(settings_in("\n---\ndescription: [WIP] a: b #1\nglobs: *.ts,*.tsx # c\nempty:\nalways_apply: \"true\"\n"
                          "paths:\n- **/*.go\n- '!x'\na: [*.c, {x,y}/*]\nb: >\n  c\n  d\nc: [\n  \"e\",\n]\n---\n"),
              ElementsAre("description=[WIP] a: b #1", "globs=*.ts,*.tsx", "alwaysapply=true", "paths=**/*.go|!x",
                          "a=*.c|{x,y}/*", "b=c d", "c=e"));
}

TEST(FrontMatter, DoubledOrUnclosedIsReportedAndIsNoRule) {
  const auto* doubled = "---\nglobs:\nalwaysApply: false\n---\n---\nglobs: a\nalwaysApply: true\n---\nb";
  EXPECT_THAT(settings_in(doubled), ElementsAre("alwaysapply=false", "globs=a"));
  EXPECT_THAT(outline_of(doubled), ElementsAre("9 p b", "5 doubled_front_matter", "7 repeated_key"));
  EXPECT_THAT(outline_of("---\nglobs: a\n\n# T\n- b\n\n---\nc"),
              ElementsAre("4 h T", "5 item b [T]", "8 p c [T]", "1 unclosed_front_matter"));
  EXPECT_THAT(outline_of("---\nglobs: a\n- Never push\nUse tabs."), Contains("1 unclosed_front_matter"));
  EXPECT_THAT(outline_of("---\nglobs: a\nUse tabs."), Contains("3 p Use tabs."));
  EXPECT_THAT(outline_of("---\nNote: never push.\n---\n"), ElementsAre("2 p Note: never push."));
  EXPECT_THAT(outline_of("---\n# Never push\n---\n"), ElementsAre("2 h Never push"));
}

TEST(FrontMatter, RanksEveryPassage) {
  const auto declared =
      parse("claude-md", "---\npriority: 7\noverrides: [./a.md, b]\n---\nx\n\ny").passages.at(1).declared;
  EXPECT_EQ(declared.priority, 7);
  EXPECT_THAT(declared.supersedes, ElementsAre("a.md", "b"));
  EXPECT_THAT(outline_of("---\npriority: high\n---\n"), ElementsAre("2 ignored_setting"));
}

TEST(Markdown, EveryPassageStandsAtTheLinesItClaims) {
  const std::vector<std::string> leads{"", "", "", "  ", "    ", "\t", "> ", "- ", "  - ", "1. ", "• ", "## ", "> - "};
  const std::vector<std::string> bodies{"",       "",       "W",    "Use W.", "W:",     "**W**", "```",
                                        "```sh",  "~~~",    "---",  "===",    "W | W",  "-|-",   "<a_b>",
                                        "</a_b>", "<div>W", "<!--", "-->",    "[W]: x", "<pre>", "W\\"};
  std::mt19937 random(7);  // NOLINT: the seed is fixed so that a failure can be repeated
  std::size_t checked = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> lines;
    for (int i = 0; i < 10; ++i) {
      auto line = leads[random() % leads.size()];
      for (const char c : bodies[random() % bodies.size()]) line += c == 'W' ? "W" + std::to_string(i) : std::string{c};
      lines.push_back(line);
    }
    const auto text = join(lines, "\n");
    for (const auto& passage : parse("markdown", text).passages) {
      auto number = static_cast<std::size_t>(passage.line);
      for (const auto line : split(passage.text, '\n')) {
        const auto word = line.find('W');
        ASSERT_TRUE(word == std::string_view::npos || has_text(lines.at(number - 1), line.substr(word, 2))) << text;
        ++number;
        ++checked;
      }
      ASSERT_EQ(passage.end_line, number - 1);
    }
  }
  EXPECT_GT(checked, 10'000);
}

}  // namespace
}  // namespace rcg::formats
