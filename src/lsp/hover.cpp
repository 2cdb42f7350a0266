#include "lsp/hover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rcg/explain/costs.hpp"
#include "rcg/explain/explain.hpp"
#include "rcg/model/location.hpp"
#include "rcg/related/related.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

constexpr std::size_t kMostItems = 6;
constexpr std::size_t kLongestText = 300;

// Each item starts with a word of rcg's own or with code, as users' text could open a block at the start of a line.
class Card {
 public:
  Card(const Corpus& corpus, Markup markup) : corpus_(corpus), is_markdown_(markup == Markup::markdown) {}

  void add(std::string_view title, std::string_view text) { items_of(title).push_back(prose(text)); }

  void add_rule(std::string_view title, std::size_t index, std::string_view remark = {}) {
    const Statement& rule = corpus_.statements[index];
    const std::string place = location_of(rule.place);
    items_of(title).push_back(fmt::format("{} “{}”{}{}", is_markdown_ ? markdown_code(place) : one_line(place),
                                          prose(clipped(rule.text, kLongestText)), remark.empty() ? "" : " ",
                                          prose(clipped(remark, kLongestText))));
  }

  Json contents() const {
    std::string value;
    for (const auto& [title, items] : sections_) {
      value += fmt::format("{0}{1}{2}{1}\n", value.empty() ? "" : "\n", is_markdown_ ? "**" : "", title);
      for (std::size_t i = 0; i < std::min(items.size(), kMostItems); ++i) value += fmt::format("- {}\n", items[i]);
      if (items.size() > kMostItems) value += fmt::format("- and {} more\n", items.size() - kMostItems);
    }
    return {{"kind", is_markdown_ ? "markdown" : "plaintext"}, {"value", value}};
  }

 private:
  using Section = std::pair<std::string_view, std::vector<std::string>>;

  std::string prose(std::string_view text) const { return is_markdown_ ? markdown_text(text) : one_line(text); }

  std::vector<std::string>& items_of(std::string_view title) {
    const auto known = std::ranges::find(sections_, title, &Section::first);
    return known != sections_.end() ? known->second : sections_.emplace_back(title, std::vector<std::string>()).second;
  }

  const Corpus& corpus_;
  bool is_markdown_;
  std::vector<Section> sections_;
};

void add_loading(const RuleFile& file, const Statement& statement, Card& card) {
  const auto no_size = [](const RuleFile&, const Load&) { return formats::PromptSize(); };
  std::map<std::string, std::vector<std::string>> agents_by_way;
  for (const explain::AgentCosts& agent : explain::costs_of({file}, {}, no_size)) {
    for (const explain::Use& use : agent.uses) {
      const bool is_cut = !use.load.reaches(statement.place.line);
      agents_by_way[is_cut ? fmt::format("not this line, as a size cap cuts the file at line {}", use.load.cut_at)
                           : use.why]
          .push_back(agent.title);
    }
  }
  for (const auto& [way, agents] : agents_by_way) card.add("Loaded by", fmt::format("{}: {}", join(agents, ", "), way));
  if (file.constitution) {
    card.add("Loaded by", "Every agent is bound by it, as it is the constitution");
  } else if (agents_by_way.empty()) {
    card.add("Loaded by", "No known agent finds this file by itself");
  }
  if (!statement.declared->globs.empty()) card.add("Only for", explain::quoted_globs(statement.scope->globs));
}

// Null if the rule is on neither side.
const Side* side_against(const Finding& finding, std::size_t rule) {
  if (contains(finding.a.members(), rule)) return &finding.b;
  return contains(finding.b.members(), rule) ? &finding.a : nullptr;
}

void add_findings(const policy::Assessment& assessment, std::size_t rule, Card& card) {
  for (const Finding& finding : assessment.snapshot.findings) {
    const Side* other = side_against(finding, rule);
    if (other == nullptr) continue;
    if (finding.type == FindingType::valid_override) {
      card.add_rule(other == &finding.a ? "Overridden by" : "Overrides", other->statement, finding.reason);
    } else if (finding.severity == Severity::info) {
      card.add_rule("Overlaps with", other->statement, finding.reason);
    } else {
      card.add_rule("Conflicts with", other->statement, fmt::format("The finding is `{}`.", finding.id));
    }
  }
  for (const auto& [finding, sources] : assessment.accepted) {
    if (const Side* other = side_against(finding, rule))
      card.add_rule("Accepted against", other->statement, "Reason: " + sources.front().reason);
  }
}

void add_related(const policy::Assessment& assessment, std::size_t rule, Card& card) {
  const std::vector<Statement>& statements = assessment.snapshot.corpus.statements;
  for (std::size_t other = 0; other < statements.size() && statements[rule].is_rule; ++other) {
    if (other != rule && statements[other].id == statements[rule].id) card.add_rule("Also said at", other);
  }
  for (const related::Entry& entry :
       related::related_to(assessment.snapshot, assessment.all_findings(), std::array{rule})) {
    for (const related::Neighbour& neighbour : entry.to)
      card.add_rule("Related", neighbour.statement,
                    neighbour.basis == related::Neighbour::Basis::lead ? neighbour.reason : "");
  }
}

}  // namespace

Json hover_at(View& view, const std::string& path, const Json& position, Markup markup) {
  const Corpus& corpus = view.corpus();
  const RuleFile* file = corpus.file(path);
  if (file == nullptr) return nullptr;
  const Text& text = view.text_of(path);
  const std::size_t offset = text.offset_of(position);
  const int line = text.line_at(offset);
  // A bullet counts as part of the sentence after it, and the end of a line as part of the one before.
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < corpus.statements.size(); ++i) {
    const Place& place = corpus.statements[i].place;
    if (place.line > line || place.end_line < line || place.file != path) continue;
    if (!found || text.span_of(corpus.statements[i]).start <= offset) found = i;
  }
  if (!found) return nullptr;

  const Statement& statement = corpus.statements[*found];
  Card card(corpus, markup);
  add_loading(*file, statement, card);
  add_findings(view.assessment(), *found, card);
  add_related(view.assessment(), *found, card);
  return {{"contents", card.contents()}, {"range", text.range_of(text.span_of(statement))}};
}

}  // namespace rcg::lsp
