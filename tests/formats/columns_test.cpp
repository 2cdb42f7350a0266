#include <gmock/gmock.h>

#include "formats/outline_of.hpp"

namespace rcg::formats {
namespace {

using testing::ElementsAre;

std::vector<int> starts_in(std::string_view text, std::string_view format = "markdown") {
  std::vector<int> starts;
  for (const Passage& passage : parse(format, text).passages)
    starts.insert(starts.end(), passage.starts.begin(), passage.starts.end());
  return starts;
}

TEST(Columns, SkipMarkersAndCountCodePoints) {
  EXPECT_THAT(starts_in("\xEF\xBB\xBF## Title ##\r\n\r\n- [x] x\r\n\tgoes on\r\n"), ElementsAre(4, 7, 2));
  EXPECT_THAT(starts_in("1. 1\n\n> > • Größe\n"), ElementsAre(4, 7));
  EXPECT_THAT(starts_in("<!-- é Tabs --> Tabs <!-- Tabs -->\n"), ElementsAre(17));
}

TEST(Columns, CoverRowsAndEachLineOfCode) {
  EXPECT_THAT(starts_in("  | A |\n  |---|\n  | b |\n"), ElementsAre(3));
  EXPECT_THAT(starts_in("- Run:\n  ```sh\n  make\n\n  \tlint\n  ```\n"), ElementsAre(3, 3, 1, 3));
}

TEST(Columns, TellApartTheEntriesOfOneLine) {
  EXPECT_THAT(starts_in(R"(["Use tabs.", "Use tabs.", "Say \"hi\" first."])", "rule-list"), ElementsAre(3, 16, 29));
  EXPECT_THAT(starts_in("- text: >\n    Use tabs\n    in Go.\n", "rule-list"), ElementsAre(5, 5));
}

TEST(Description, IsAPassageAtItsOwnLines) {
  EXPECT_THAT(outline_of("---\nname: a\ndescription: 'Ships it.'\n---\nFirst:\n- b\n"),
              ElementsAre("3 description Ships it.", "5 p First:", "6 item b ^5"));
  const char* folded = "---\ndescription: >-\n  Ships\n    it.\nname: a\n---\n";
  EXPECT_THAT(outline_of(folded), ElementsAre("3 description Ships\nit."));
  EXPECT_THAT(starts_in(folded), ElementsAre(3, 5));
}

}  // namespace
}  // namespace rcg::formats
