#include "rcg/policy/loosening.hpp"

#include <fmt/format.h>

#include "rcg/policy/acceptance.hpp"
#include "rcg/support/text.hpp"

namespace rcg::policy {
namespace {

// What the base declared, by rule id and by file, so that neither a move nor a rewording looks like a new rank.
class KnownRanks {
 public:
  explicit KnownRanks(const Corpus& base) {
    for (const Statement& rule : base.statements) {
      for (const std::string& holder : {rule.id, rule.place.file}) {
        for (const std::string& loser : rule.declared->supersedes) supersedes_.emplace(holder, loser);
      }
      priorities_by_id_[rule.id].insert(rule.declared->priority);
      priorities_by_file_[rule.place.file].insert(rule.declared->priority);
    }
  }

  Declared known_part(const Statement& rule) const {
    Declared declared = *rule.declared;
    std::erase_if(declared.supersedes, [&](const std::string& loser) {
      return !supersedes_.contains({rule.id, loser}) && !supersedes_.contains({rule.place.file, loser});
    });
    if (!declared.priority) return declared;
    if (const auto own = priorities_by_id_.find(rule.id); own != priorities_by_id_.end()) {
      if (!own->second.contains(declared.priority)) declared.priority = *own->second.begin();
    } else if (const auto file = priorities_by_file_.find(rule.place.file);
               file == priorities_by_file_.end() || !file->second.contains(declared.priority)) {
      declared.priority.reset();
    }
    return declared;
  }

 private:
  std::set<std::pair<std::string, std::string>> supersedes_;
  std::map<std::string, std::set<std::optional<int>>> priorities_by_id_;
  std::map<std::string, std::set<std::optional<int>>> priorities_by_file_;
};

void add_ranks(const Corpus& base, const Corpus& head, const config::Config& config, std::vector<Loosening>& found) {
  const KnownRanks known(base);
  std::set<std::pair<std::string, std::string>> listed;
  for (const Statement& rule : head.statements) {
    if (!rule.is_rule) continue;
    const auto add = [&](const std::string& text) {
      if (listed.emplace(rule.place.file, text).second) found.push_back({"precedence", {rule.place.file}, text});
    };
    const Declared before = known.known_part(rule);
    if (rule.declared->priority && before.priority != rule.declared->priority) {
      add(fmt::format("declares the priority {}", *rule.declared->priority));
    }
    for (const std::string& loser : rule.declared->supersedes) {
      const auto is_configured = [&](const config::FilePrecedence& entry) {
        return config::matches(entry.winner, rule.place.file) && config::matches(entry.loser, loser);
      };
      if (contains(before.supersedes, loser) || std::ranges::any_of(config.supersedes, is_configured)) continue;
      add(fmt::format("declares that it supersedes `{}`", loser));
    }
  }
}

struct PlacedComment {
  std::string words;
  std::string reason;
  const Statement* rule = nullptr;
};

std::map<Place, PlacedComment> comments_in(const Corpus& corpus) {
  std::map<Place, PlacedComment> comments;
  for (const Statement& rule : corpus.statements) {
    for (const AcceptComment& comment : rule.declared->accepts) {
      comments.insert({{rule.place.file, comment.line, comment.line},
                       {comment.other_rule + '\n' + comment.reason, comment.reason, &rule}});
    }
  }
  return comments;
}

// A comment is old if the base has its words, by the same rule or else by any.
std::map<Place, PlacedComment> new_comments(const Corpus& base, const Corpus& head) {
  std::multiset<std::pair<std::string, std::string>> before;
  for (const auto& [place, comment] : comments_in(base)) before.emplace(comment.words, comment.rule->id);
  std::map<Place, PlacedComment> comments = comments_in(head);
  std::erase_if(comments, [&](const auto& entry) {
    return !before.extract({entry.second.words, entry.second.rule->id}).empty();
  });
  std::erase_if(comments, [&](const auto& entry) {
    const auto same = before.lower_bound({entry.second.words, ""});
    return same != before.end() && same->first == entry.second.words && !before.extract(same).empty();
  });
  return comments;
}

}  // namespace

std::vector<Loosening> loosenings(const Corpus& base, const Corpus& head, const config::Config& config) {
  std::vector<Loosening> found;
  for (const auto& [place, comment] : new_comments(base, head)) {
    found.push_back({"acceptance", place, "accepts this rule's findings: " + comment.reason, {comment.rule->text}});
  }
  add_ranks(base, head, config, found);
  return found;
}

void keep_ranks_of(const Corpus& base, Corpus& head) {
  const KnownRanks known(base);
  for (Statement& rule : head.statements) rule.declared = known.known_part(rule);
}

std::vector<Diagnostic> limit_acceptances(const Assessment& base, Assessment& head, bool policy_from_base) {
  std::vector<Diagnostic> notes;
  if (head.accepted.empty()) return notes;
  const Corpus& corpus = head.snapshot.corpus;
  std::vector<config::Acceptance> entries = base.policy.accepted;
  for (const auto& [finding, sources] : base.accepted) {
    if (sources.front().is_comment) entries.push_back(acceptance_of(base.snapshot.corpus, finding, ""));
  }
  AcceptanceIndex accepted_before(std::move(entries), base.policy.glossary);
  const auto fresh = new_comments(base.snapshot.corpus, corpus);
  const auto is_old_comment = [&](const AcceptanceSource& source) {
    return source.is_comment && !fresh.contains(source.place);
  };
  reopen(head, [&](const AcceptedFinding& accepted) {
    const bool outlived = std::ranges::all_of(accepted.sources, is_old_comment);
    if ((!outlived && !policy_from_base) || !accepted_before.covering(corpus, accepted.finding).empty()) return false;
    if (outlived) {
      notes.push_back({accepted.sources.front().place, "lapsed_acceptance", Level::note,
                       fmt::format("this comment was written before finding {} arose. To accept that too, "
                                   "reword the comment's reason, or run `rcg accept`",
                                   accepted.finding.id)});
    }
    return true;
  });
  return notes;
}

}  // namespace rcg::policy
