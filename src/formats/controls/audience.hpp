#pragma once

#include <string_view>

#include "formats/controls/policy_words.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::formats {

// Whom a policy is for, going by its path as well as by its content.
inline Header::Audience audience_at(std::string_view path, const Header& header) {
  const auto audience = names_an_agent(path) ? Header::Audience::agents : header.audience;
  return has_policy_word(path, "sample") ? std::max(audience, Header::Audience::maybe_agents) : audience;
}

}  // namespace rcg::formats
