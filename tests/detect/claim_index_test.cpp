#include "detect/claim_index.hpp"

#include <gmock/gmock.h>

namespace rcg::detect {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

Claim claim_in(std::string_view folder) {
  Claim claim{};
  claim.folder = folder;
  return claim;
}

TEST(ClaimIndex, FindsClaimsWithASharedKeyInFoldersAboveAndBelow) {
  ClaimIndex index;
  for (const char* folder : {"", "web/", "web/app/", "web-old/", "api/"}) index.add(claim_in(folder), {"token"}, {});
  index.add(claim_in("web/"), {"schema"}, {});
  EXPECT_THAT(index.find(claim_in("web/"), {"token"}, {}), ElementsAre(0, 1, 2));
  EXPECT_THAT(index.find(claim_in("web/app/"), {"token", "schema"}, {}), ElementsAre(0, 1, 2, 5));
  EXPECT_THAT(index.find(claim_in(""), {"token"}, {}), SizeIs(5));
}

TEST(ClaimIndex, InACrowdFindsOnlyThoseWhoseWordsIncludeOrAreIncluded) {
  ClaimIndex index;
  index.add(claim_in(""), {"token"}, {"token"});
  index.add(claim_in(""), {"token"}, {"token", "session", "admin"});
  index.add(claim_in(""), {"schema"}, {"token", "session"});
  for (std::size_t i = 0; i < ClaimIndex::crowd; ++i) index.add(claim_in(""), {"token"}, {"token", std::to_string(i)});
  EXPECT_THAT(index.find(claim_in(""), {"token"}, {"token", "session"}), ElementsAre(0, 1));
}

}  // namespace
}  // namespace rcg::detect
