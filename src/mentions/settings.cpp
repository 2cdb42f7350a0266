#include "mentions/site.hpp"
#include "mentions/words.hpp"

namespace rcg::mentions {

void read_setting(const Site& site) {
  static const Pattern subject(any_word("settings", "subjects"));
  if (subject.is_in(site.prose))
    site.found.push_back({.kind = Mention::Kind::setting, .line = site.line, .group = site.group});
}

void read_default_branch(const Site& site) {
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
