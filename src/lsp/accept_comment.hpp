#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lsp/text.hpp"

namespace rcg::lsp {

// A comment accepts nothing without a reason, and the protocol has no way to ask for one.
inline constexpr std::string_view kReasonToReplace = "TODO: say why both rules stand";

struct Insertion {
  std::size_t offset = 0;
  std::string text;
};

// An `rcg:accept` comment for the clash of `rule`, which is in `text`, with `rival`. It is read back, and there is
// none unless it lands on the rule and leaves all else as it was: JSON, for one, has no place for it.
std::optional<Insertion> accept_comment(const Text& text, std::string_view format, const Statement& rule,
                                        const Statement& rival);

}  // namespace rcg::lsp
