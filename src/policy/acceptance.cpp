#include "rcg/policy/acceptance.hpp"

#include <algorithm>
#include <utility>

#include "rcg/diff/reach.hpp"
#include "rcg/model/names.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::policy {
namespace {

std::string plain_words(std::string_view text) {
  std::string folded = fold_case(text);
  std::erase_if(folded, [](char c) { return c == '`' || c == '"'; });
  std::string plain = single_spaced(folded);
  while (plain.ends_with('.')) plain.pop_back();
  return plain;
}

// An entry is committed, so it knows a rule from outside the repository only by a digest.
std::string text_for_entry(const Statement& rule) {
  return is_outside(rule.place.file) ? "outside:" + content_hash(plain_words(rule.text)) : rule.text;
}

// Accepting an override does not accept the contradiction that is left when its rank goes.
bool is_only_for_information(const config::Acceptance& entry) {
  return entry.type == name_of(FindingType::valid_override) || entry.type == name_of(FindingType::scope_overlap);
}

// The comments beside `side` that accept its clash with `other`, by place.
void add_comments(const Corpus& corpus, const Side& side, const Side& other, std::map<Place, std::string>& reasons) {
  for (const std::size_t member : side.members()) {
    const Statement& rule = corpus.statements[member];
    for (const AcceptComment& comment : rule.declared->accepts) {
      const std::string quoted = plain_words(comment.other_rule);
      const auto is_quoted = [&](std::size_t rival) {
        return has_text(plain_words(corpus.statements[rival].text), quoted);
      };
      if (std::ranges::any_of(other.members(), is_quoted)) {
        reasons[{rule.place.file, comment.line, comment.line}] = comment.reason;
      }
    }
  }
}

void report_stale(Assessment& assessment, const std::set<Place>& used) {
  std::vector<Diagnostic>& diagnostics = assessment.snapshot.diagnostics;
  const auto report_unused = [&](const Place& place, const std::string& reason, const char* remedy) {
    if (used.contains(place)) return;
    diagnostics.push_back({place, "stale_acceptance", Level::warning,
                           "the acceptance \"" + reason +
                               "\" matches no finding: its conflict is gone, or a rule now means something else. " +
                               remedy});
  };
  std::set<std::string> texts;
  if (std::ranges::any_of(assessment.policy.accepted, &config::Acceptance::semantic)) {
    for (const Statement& rule : assessment.snapshot.corpus.statements) texts.insert(plain_words(rule.text));
  }
  const auto still_stands = [&](const std::vector<std::string>& side) {
    return std::ranges::any_of(side, [&](const std::string& text) { return texts.contains(plain_words(text)); });
  };
  // Its finding may be one that only an unused agent meets, or only a run with `--with`.
  const auto is_out_of_sight = [&](const std::string& file) {
    return assessment.snapshot.corpus.file(file) == nullptr &&
           (is_outside(file) || !assessment.policy.config.agents.empty());
  };
  for (const config::Acceptance& entry : assessment.policy.accepted) {
    if (entry.semantic && still_stands(entry.a) && still_stands(entry.b)) continue;
    if (std::ranges::any_of(entry.files, is_out_of_sight)) continue;
    report_unused({assessment.policy.accepted_file, entry.line, entry.line}, entry.reason,
                  "`rcg accept --prune` deletes it");
  }
  for (const Statement& rule : assessment.snapshot.corpus.statements) {
    if (is_outside(rule.place.file)) continue;
    for (const AcceptComment& comment : rule.declared->accepts) {
      report_unused({rule.place.file, comment.line, comment.line}, comment.reason, "Delete the comment");
    }
  }
}

}  // namespace

AcceptanceIndex::AcceptanceIndex(std::vector<config::Acceptance> entries, Glossary glossary)
    : entries_(std::move(entries)), glossary_(std::move(glossary)) {
  index(false);
}

std::set<std::size_t> AcceptanceIndex::covering(const Corpus& corpus, const Finding& finding) {
  // Most rules are as they were, and the hook should not pay for reading the vocabulary.
  std::set<std::size_t> found = look_up(corpus, finding, false);
  if (!found.empty() || entries_.empty()) return found;
  if (!extractor_) {
    extractor_.emplace(glossary_);
    index(true);
  }
  return look_up(corpus, finding, true);
}

std::set<std::size_t> AcceptanceIndex::look_up(const Corpus& corpus, const Finding& finding, bool by_meaning) {
  const auto matches_of = [&](const Side& side) {
    EntrySides matches;
    for (const std::size_t rule : side.members()) {
      for (const std::string& key : keys_of(text_for_entry(corpus.statements[rule]), by_meaning, false)) {
        if (const auto known = sides_by_key_.find(key); known != sides_by_key_.end())
          matches.insert(known->second.begin(), known->second.end());
      }
    }
    return matches;
  };
  const EntrySides matches_of_b = matches_of(finding.b);
  std::set<std::size_t> found;
  for (const auto& [entry, is_b] : matches_of(finding.a)) {
    const bool too_grave = finding.severity != Severity::info && is_only_for_information(entries_[entry]);
    if (matches_of_b.contains({entry, !is_b}) && !too_grave) found.insert(entry);
  }
  return found;
}

void AcceptanceIndex::index(bool by_meaning) {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    for (const bool is_b : {false, true}) {
      for (const std::string& text : is_b ? entries_[entry].b : entries_[entry].a) {
        for (const std::string& key : keys_of(text, by_meaning, true)) sides_by_key_[key].emplace(entry, is_b);
      }
    }
  }
}

// What an older analyser took for one rule may be several now, and `with_parts` gives each of them a key.
AcceptanceIndex::Keys AcceptanceIndex::keys_of(const std::string& text, bool by_meaning, bool with_parts) {
  Keys keys{"text " + plain_words(text)};
  if (!by_meaning || !extractor_) return keys;
  std::string whole;
  for (const Statement& rule :
       extractor_
           ->extract(
               {{.kind = PassageKind::entry, .text = text, .starts = std::vector<int>(split(text, '\n').size(), 1)}})
           .statements) {
    if (with_parts) keys.push_back("text " + plain_words(rule.text));
    // Statements from which nothing was read all mean the same.
    if (!rule.is_rule) continue;
    whole += "meaning " + rule.meaning;
    if (with_parts) keys.push_back("meaning " + rule.meaning);
  }
  if (!whole.empty()) keys.push_back(whole);
  return keys;
}

config::Acceptance acceptance_of(const Corpus& corpus, const Finding& finding, std::string reason) {
  config::Acceptance acceptance{.reason = std::move(reason),
                                .type = std::string(name_of(finding.type)),
                                .semantic = finding.pass == Pass::semantic,
                                .finding = finding.id,
                                .reach = diff::reach_of(corpus, finding)};
  const auto add = [&](const Side& side, std::vector<std::string>& texts) {
    std::set<std::string> seen;
    for (const std::size_t member : side.members()) {
      const Statement& rule = corpus.statements[member];
      const std::string text = text_for_entry(rule);
      if (seen.insert(plain_words(text)).second) texts.push_back(text);
      if (!contains(acceptance.files, rule.place.file)) acceptance.files.push_back(rule.place.file);
    }
  };
  add(finding.a, acceptance.a);
  add(finding.b, acceptance.b);
  return acceptance;
}

void apply_acceptances(Assessment& assessment, bool is_whole) {
  const config::Policy& policy = assessment.policy;
  Snapshot& snapshot = assessment.snapshot;
  AcceptanceIndex index(policy.accepted, policy.glossary);
  std::set<Place> used;
  for (Finding& finding : std::exchange(snapshot.findings, {})) {
    std::map<Place, std::string> comments;
    add_comments(snapshot.corpus, finding.a, finding.b, comments);
    add_comments(snapshot.corpus, finding.b, finding.a, comments);
    std::vector<AcceptanceSource> sources;
    for (const std::size_t entry : index.covering(snapshot.corpus, finding)) {
      const int line = policy.accepted[entry].line;
      sources.push_back({{policy.accepted_file, line, line}, policy.accepted[entry].reason});
    }
    for (const auto& [place, reason] : comments) sources.push_back({place, reason, true});
    for (const AcceptanceSource& source : sources) used.insert(source.place);
    if (sources.empty()) {
      snapshot.findings.push_back(std::move(finding));
    } else {
      assessment.accepted.push_back({std::move(finding), std::move(sources)});
    }
  }
  if (is_whole) report_stale(assessment, used);
  assessment.score = score(snapshot.corpus.statements, snapshot.findings);
}

void reopen(Assessment& assessment, const std::function<bool(const AcceptedFinding&)>& lapses) {
  std::vector<Finding>& findings = assessment.snapshot.findings;
  const auto reopened = std::erase_if(assessment.accepted, [&](const AcceptedFinding& accepted) {
    if (!lapses(accepted)) return false;
    findings.push_back(accepted.finding);
    return true;
  });
  if (reopened == 0) return;
  sort_gravest_first(findings);
  assessment.score = score(assessment.snapshot.corpus.statements, findings);
}

}  // namespace rcg::policy
