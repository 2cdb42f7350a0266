#include "formats/markdown/outline.hpp"

#include <algorithm>

#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

// Every passage holds a copy of its titles, so their number and size have a limit.
constexpr std::size_t deepest_section = 16;
constexpr std::size_t longest_title = 300;

}  // namespace

void Outline::close_for_heading(int level) {
  // A tag with no close lasts until the next heading; a paired one outlasts the headings within it.
  const auto ends = [&](const Section& section) {
    return section.level == 0 ? !section.paired : section.level >= level;
  };
  while (!sections_.empty() && ends(sections_.back())) sections_.pop_back();
}

void Outline::open_heading(int level, const std::string& title) { open({title, level}); }

void Outline::apply(const SectionTag& tag) {
  if (tag.closes) {
    const auto opener = std::find_if(sections_.rbegin(), sections_.rend(),
                                     [&](const Section& section) { return section.tag == tag.name; });
    if (opener != sections_.rend()) sections_.erase(std::prev(opener.base()), sections_.end());
    return;
  }
  if (!sections_.empty() && sections_.back().level == 0 && !sections_.back().paired) sections_.pop_back();
  open({tag.title, 0, tag.name, tag.paired});
}

void Outline::open(Section section) {
  section.title.resize(first_bytes(section.title, longest_title).size());
  std::replace(section.title.begin(), section.title.end(), '\n', ' ');
  if (sections_.size() == deepest_section) sections_.erase(sections_.begin());
  sections_.push_back(std::move(section));
}

std::vector<std::string> Outline::titles() const {
  std::vector<std::string> titles;
  titles.reserve(sections_.size());
  for (const auto& section : sections_) titles.push_back(section.title);
  return titles;
}

}  // namespace rcg::formats
