#include "app/acceptance.hpp"

#include <algorithm>
#include <utility>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

std::string plain_words(std::string_view text) {
  std::string folded = fold_case(text);
  std::erase_if(folded, [](char c) { return c == '`' || c == '"'; });
  const auto words = split_words(folded);
  std::string plain = join({words.begin(), words.end()}, " ");
  while (plain.ends_with('.')) plain.pop_back();
  return plain;
}

// Accepting an override does not accept the contradiction that is left when its rank goes.
bool is_only_for_information(const config::Acceptance& entry) {
  return entry.type == name_of(FindingType::valid_override) || entry.type == name_of(FindingType::scope_overlap);
}

// The comments beside `side` that accept its clash with `other`, by place.
void add_comments(const Corpus& corpus, const Side& side, const Side& other, std::map<Place, std::string>& reasons) {
  for (const std::size_t member : side.members()) {
    const Statement& rule = corpus.statements[member];
    for (const AcceptComment& comment : rule.declared.accepts) {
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

void report_stale(report::Assessment& assessment, const std::set<Place>& used) {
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
  for (const config::Acceptance& entry : assessment.policy.accepted) {
    if (entry.semantic && still_stands(entry.a) && still_stands(entry.b)) continue;
    report_unused({assessment.policy.accepted_file, entry.line, entry.line}, entry.reason,
                  "`rcg accept --prune` deletes it");
  }
  for (const Statement& rule : assessment.snapshot.corpus.statements) {
    for (const AcceptComment& comment : rule.declared.accepts) {
      report_unused({rule.place.file, comment.line, comment.line}, comment.reason, "Delete the comment");
    }
  }
}

void sort_and_score(report::Assessment& assessment) {
  std::vector<Finding>& findings = assessment.snapshot.findings;
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::tuple(!f.blocking, -f.weight, -f.confidence); });
  assessment.score = detect::score(assessment.snapshot.corpus.statements, findings);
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
  const auto seats_of = [&](const Side& side) {
    Seats seats;
    for (const std::size_t rule : side.members()) {
      for (const std::string& key : keys_of(corpus.statements[rule].text, by_meaning, false)) {
        if (const auto known = seats_.find(key); known != seats_.end())
          seats.insert(known->second.begin(), known->second.end());
      }
    }
    return seats;
  };
  const Seats seats_of_b = seats_of(finding.b);
  std::set<std::size_t> found;
  for (const auto& [entry, is_b] : seats_of(finding.a)) {
    const bool too_grave = finding.severity != Severity::info && is_only_for_information(entries_[entry]);
    if (seats_of_b.contains({entry, !is_b}) && !too_grave) found.insert(entry);
  }
  return found;
}

void AcceptanceIndex::index(bool by_meaning) {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    for (const bool is_b : {false, true}) {
      for (const std::string& text : is_b ? entries_[entry].b : entries_[entry].a) {
        for (const std::string& key : keys_of(text, by_meaning, true)) seats_[key].emplace(entry, is_b);
      }
    }
  }
}

// What an older analyser took for one rule may be several now, and `with_parts` gives each of them a key.
AcceptanceIndex::Keys AcceptanceIndex::keys_of(const std::string& text, bool by_meaning, bool with_parts) {
  Keys keys{"text " + plain_words(text)};
  if (!by_meaning || !extractor_) return keys;
  std::string whole;
  for (const Statement& rule : extractor_->extract({{.kind = PassageKind::entry, .text = text}}).statements) {
    if (with_parts) keys.push_back("text " + plain_words(rule.text));
    // Statements from which nothing was read all mean the same.
    if (rule.clauses.empty()) continue;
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
                                .finding = finding.id};
  const auto add = [&](const Side& side, std::vector<std::string>& texts) {
    std::set<std::string> seen;
    for (const std::size_t member : side.members()) {
      const Statement& rule = corpus.statements[member];
      if (!seen.insert(plain_words(rule.text)).second) continue;
      texts.push_back(rule.text);
      if (!contains(acceptance.files, rule.place.file)) acceptance.files.push_back(rule.place.file);
    }
  };
  add(finding.a, acceptance.a);
  add(finding.b, acceptance.b);
  return acceptance;
}

void apply_acceptances(report::Assessment& assessment, bool is_whole) {
  const config::Policy& policy = assessment.policy;
  Snapshot& snapshot = assessment.snapshot;
  AcceptanceIndex index(policy.accepted, policy.glossary);
  std::set<Place> used;
  for (Finding& finding : std::exchange(snapshot.findings, {})) {
    std::map<Place, std::string> comments;
    add_comments(snapshot.corpus, finding.a, finding.b, comments);
    add_comments(snapshot.corpus, finding.b, finding.a, comments);
    std::vector<report::Consent> consents;
    for (const std::size_t entry : index.covering(snapshot.corpus, finding)) {
      const int line = policy.accepted[entry].line;
      consents.push_back({{policy.accepted_file, line, line}, policy.accepted[entry].reason});
    }
    for (const auto& [place, reason] : comments) consents.push_back({place, reason, true});
    for (const report::Consent& consent : consents) used.insert(consent.place);
    if (consents.empty()) {
      snapshot.findings.push_back(std::move(finding));
    } else {
      assessment.accepted.push_back({std::move(finding), std::move(consents)});
    }
  }
  if (is_whole) report_stale(assessment, used);
  if (!assessment.accepted.empty()) assessment.score = detect::score(snapshot.corpus.statements, snapshot.findings);
}

void reopen(report::Assessment& assessment, const std::function<bool(const report::AcceptedFinding&)>& lapses) {
  std::vector<Finding>& findings = assessment.snapshot.findings;
  const auto reopened = std::erase_if(assessment.accepted, [&](const report::AcceptedFinding& accepted) {
    if (!lapses(accepted)) return false;
    findings.push_back(accepted.finding);
    return true;
  });
  if (reopened == 0) return;
  sort_and_score(assessment);
}

void add_findings(report::Assessment& assessment, std::vector<Finding> more) {
  if (more.empty()) return;
  std::vector<Finding>& findings = assessment.snapshot.findings;
  const std::vector<Finding> open = std::exchange(findings, std::move(more));
  apply_acceptances(assessment, false);
  findings.insert(findings.begin(), open.begin(), open.end());
  for (const report::AcceptedFinding& accepted : assessment.accepted) {
    std::erase_if(assessment.snapshot.diagnostics, [&](const Diagnostic& diagnostic) {
      return diagnostic.code == "stale_acceptance" &&
             std::ranges::count(accepted.consents, diagnostic.place, &report::Consent::place) > 0;
    });
  }
  sort_and_score(assessment);
}

}  // namespace rcg::app
