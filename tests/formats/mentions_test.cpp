#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The names of what the text says is there.
std::vector<std::string> asserted_in(std::string_view text) {
  std::vector<std::string> names;
  for (const Mention& mention : parse("markdown", text).header.mentions) {
    if (mention.stance == Mention::Stance::asserted) names.push_back(mention.name);
  }
  return names;
}

TEST(Mentions, AnyDashEndsTheReachOfANegation) {
  for (const std::string dash : {"-", "–", "—"})
    EXPECT_THAT(asserted_in("No globals " + dash + " state is in `src/state.ts`."), ElementsAre("src/state.ts"))
        << dash;
  EXPECT_THAT(asserted_in("No state is in `src/state.ts`."), IsEmpty());
}

TEST(Mentions, OnlyAQuotationMarkMakesASampleOfALink) {
  EXPECT_THAT(asserted_in("🚀 Setup — see the [guide](docs/guide.md)."), ElementsAre("docs/guide.md"));
  EXPECT_THAT(asserted_in("End with “see the [guide](docs/guide.md)”."), IsEmpty());
}

TEST(Mentions, AProgramCountsAtTheVeryStartOfALine) {
  EXPECT_THAT(asserted_in("```sh\nuv sync\n  pdm sync\necho pipenv\n```"), ElementsAre("uv", "pdm"));
}

TEST(Mentions, ACueCountsOnlyAsAWordOfItsOwn) {
  EXPECT_THAT(asserted_in("The soft-deleted rows and api/removed are in `src/rows.ts`."),
              ElementsAre("src/rows.ts", "api/removed"));
  EXPECT_THAT(asserted_in("We DELETED `src/rows.ts`."), IsEmpty());
}

}  // namespace
}  // namespace rcg::formats
