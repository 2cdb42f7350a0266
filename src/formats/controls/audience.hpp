#pragma once

#include <string_view>

#include "formats/controls/policy_words.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::formats {

// Whom a policy is for, going by its path as well as by its content.
inline Header::Audience audience_at(std::string_view path, const Header& header) {
  const bool is_placed_for_agents = names_an_agent(path);
  // One that cannot be read says nothing itself.
  const auto own = header.content == Header::Content::rules ? header.audience : Header::Audience::others;
  const auto audience = is_placed_for_agents ? Header::Audience::agents : own;
  return has_policy_word(path, "sample") ? std::max(audience, Header::Audience::maybe_agents) : audience;
}

}  // namespace rcg::formats
