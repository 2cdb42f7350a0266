#include "mentions/site.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"

namespace rcg::mentions {

void read_setting(const Site& site) {
  if (site.cues.has(Cue::setting))
    site.found.push_back({.kind = Mention::Kind::setting, .line = site.line, .group = site.group});
}

void read_default_branch(const Site& site) {
  if (!has_text(site.text, "`") || !has_text(ascii_lower(site.text), "default branch")) return;
  static const Pattern named(
      R"((?i)default branch(?: (?:here|name|(?:of|in|for) this (?:repo|repository|project)))?\**(?: is|:)\** +`([\w./-]+)`)"
      R"(|`([\w./-]+)` is the default branch)");
  const auto match = named.find(site.text);
  if (!match) return;
  const std::string_view name = (*match)[1].empty() ? (*match)[2] : (*match)[1];
  Mention& branch = site.add(Mention::Kind::branch, Mention::Form::code, name, name);
  // "Default" and "branch" hedge other names.
  if (branch.stance == Mention::Stance::loose) branch.stance = site.around.stance;
}

}  // namespace rcg::mentions
