#pragma once

#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"

// The page of each check and diagnostic: a file in docs/reference/checks, compiled in.
namespace rcg::policy {

struct Page {
  enum class Kind {
    check,       // finds pairs of rules
    diagnostic,  // is about the files, and the settings have a say in its level
    remark,      // is about one run of one command
  };

  std::string_view name;  // a kind of stale statement is "stale_fact.KIND"
  Kind kind = Kind::check;
  Level level = Level::note;  // the gravest that a diagnostic or remark has by itself
  std::string_view group;     // "Conflicts"
  std::string_view summary;   // its first paragraph, on one line
  std::string_view text;      // Markdown, without the heading
};

// In the order of the docs.
const std::vector<Page>& all_pages();
// Null if there is none.
const Page* page_of(std::string_view name);
// In any letter case, and with '-' for '_'. Throws Error, with the nearest name, if there is none.
const Page& page_named(std::string_view given);

}  // namespace rcg::policy
