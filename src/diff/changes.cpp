#include "diff/changes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "rcg/diff/normalised_text.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::diff {
namespace {

using Globs = std::vector<std::string>;
using Sections = std::set<std::pair<std::string_view, std::string_view>>;

Sections sections_of(const Corpus& corpus) {
  Sections sections;
  for (const Statement& rule : corpus.statements) sections.emplace(rule.place.file, rule.section);
  return sections;
}

std::optional<Aspect> compare_scopes(const Globs& from, const Globs& to) {
  const bool wider = glob::covers(to, from);
  const bool narrower = glob::covers(from, to);
  if (wider && narrower) return std::nullopt;
  if (wider) return Aspect::scope_wider;
  return narrower ? Aspect::scope_narrower : Aspect::scope;
}

std::string priority_of(const Statement& rule) {
  std::vector<std::string> parts;
  if (rule.declared->priority) parts.push_back(std::to_string(*rule.declared->priority));
  if (!rule.declared->supersedes.empty()) parts.push_back("supersedes " + join(rule.declared->supersedes, ", "));
  return join(parts, "; ");
}

void note_change(std::vector<Change>& changes, Aspect aspect, std::string_view from, std::string_view to) {
  if (from != to) changes.push_back({aspect, std::string(from), std::string(to)});
}

void note_meaning(std::vector<Change>& changes, const Statement& from, const Statement& to) {
  note_change(changes, Aspect::modality, rcg::name_of(from.modality), rcg::name_of(to.modality));
  if (from.meaning == to.meaning) return;
  const bool same_names = from.entities == to.entities && from.action_class == to.action_class;
  if (same_names && is_respelling(NormalisedText(from.text), NormalisedText(to.text))) return;
  const auto note_words = [&](Aspect aspect, const std::string& before, const std::string& after) {
    if (NormalisedText(before).words != NormalisedText(after).words) note_change(changes, aspect, before, after);
  };
  note_words(Aspect::conditions, join(from.conditions, "; "), join(to.conditions, "; "));
  note_words(Aspect::action, from.action, to.action);
  if (changes.empty()) changes.push_back({Aspect::meaning});
}

class Describer {
 public:
  Describer(const Corpus& base, const Corpus& head) : base_(base), head_(head) {}

  Edit describe(const Link& link) {
    const Statement& from = base_.statements[link.base];
    const Statement& to = head_.statements[link.head];
    Edit edit{link.base, link.head, has_moved(from, to)};
    if (link.kind == Link::Kind::whole) {
      note_meaning(edit.changes, from, to);
    } else {
      edit.changes.push_back({link.kind == Link::Kind::split ? Aspect::split : Aspect::joined});
      // The halves of "do this, and never that" differ in sign from the whole; only a change of strength is news.
      if (forbids(from.modality) == forbids(to.modality)) {
        note_change(edit.changes, Aspect::modality, rcg::name_of(from.modality), rcg::name_of(to.modality));
      }
    }
    note_scope(edit.changes, *from.scope, *to.scope);
    note_change(edit.changes, Aspect::priority, priority_of(from), priority_of(to));
    if (edit.changes.empty() && from.id != to.id) edit.changes.push_back({Aspect::wording});
    return edit;
  }

 private:
  bool has_moved(const Statement& from, const Statement& to) {
    if (from.place.file != to.place.file) return true;
    if (from.section == to.section) return false;
    if (base_sections_.empty()) {
      base_sections_ = sections_of(base_);
      head_sections_ = sections_of(head_);
    }
    // A new title for the document, or for a chapter, moves none of the sections below it.
    return from.innermost_heading() != to.innermost_heading() ||
           head_sections_.contains({from.place.file, from.section}) ||
           base_sections_.contains({to.place.file, to.section});
  }

  void note_scope(std::vector<Change>& changes, const Scope& from, const Scope& to) {
    if (from.globs != to.globs) {
      auto [known, is_new] = scope_changes_.try_emplace({from.globs, to.globs});
      if (is_new) known->second = compare_scopes(from.globs, to.globs);
      if (const auto aspect = known->second) {
        changes.push_back({*aspect, join(from.globs, ", "), join(to.globs, ", ")});
      }
    }
    // The first three follow from the globs. The other two leave it to the model or the user to load the rule.
    if (std::max(from.activation, to.activation) > Activation::glob) {
      note_change(changes, Aspect::activation, rcg::name_of(from.activation), rcg::name_of(to.activation));
    }
  }

  const Corpus& base_;
  const Corpus& head_;
  Sections base_sections_;
  Sections head_sections_;
  std::map<std::pair<Globs, Globs>, std::optional<Aspect>> scope_changes_;
};

}  // namespace

std::string_view name_of(Aspect aspect) {
  constexpr std::array kNames{"modality",   "scope_wider", "scope_narrower", "scope", "activation", "priority",
                              "conditions", "action",      "meaning",        "split", "joined",     "wording"};
  return kNames.at(static_cast<std::size_t>(aspect));
}

std::vector<Edit> describe_links(const Corpus& base, const Corpus& head, std::vector<Link> links) {
  std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.head, link.base); });
  Describer describer(base, head);
  std::vector<Edit> edits;
  edits.reserve(links.size());
  for (const Link& link : links) edits.push_back(describer.describe(link));
  return edits;
}

bool keeps_meaning(const Edit& edit) {
  return std::ranges::all_of(edit.changes, [](const Change& change) {
    return change.aspect == Aspect::wording || change.aspect == Aspect::split || change.aspect == Aspect::joined;
  });
}

}  // namespace rcg::diff
