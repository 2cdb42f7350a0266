#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/graph/assessed_graph.hpp"
#include "commands/graph/source_document.hpp"
#include "rcg/commands/analysis.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

// A document that is itself a rule file must not cover itself.
std::vector<graph::Claim> claims_outside(const std::string& file, const AssessedGraph& subject,
                                         const extract::BagReader& reader) {
  std::vector<graph::Claim> claims;
  for (std::size_t index = 0; index < subject.graph.vertices.size(); ++index) {
    const graph::Vertex& vertex = subject.graph.vertices[index];
    std::set<std::string> texts;
    std::set<std::string> sources;
    for (const std::size_t member : vertex.rules) {
      const Statement& rule = subject.corpus().statements[member];
      if (rule.place.file == file) continue;
      texts.insert({vertex.text, rule.text});
      sources.insert(rule.declared->sources.begin(), rule.declared->sources.end());
    }
    graph::Claim claim{.vertex = index, .sources = {sources.begin(), sources.end()}};
    for (const std::string& text : texts) claim.wordings.push_back(reader.read(text));
    claims.push_back(std::move(claim));
  }
  return claims;
}

void show_copies_outside(const std::string& file, std::vector<results::GraphRule>& rules) {
  for (results::GraphRule& rule : rules) {
    const auto copy = std::ranges::find_if(rule.copies, [&](const Place& place) { return place.file != file; });
    if (rule.place.file == file && copy != rule.copies.end()) std::swap(rule.place, *copy);
  }
}

}  // namespace

results::CoverageResult coverage(engine::Workspace& workspace, const engine::State& state,
                                 const std::filesystem::path& document, double target) {
  const AssessedGraph subject(workspace.assess(state));
  const extract::BagReader reader(subject.assessment.policy.glossary);
  SourceDocument source = read_source_document(document, reader);
  std::error_code ignored;
  const std::string in_corpus =
      std::filesystem::proximate(document, workspace.root_on_disk(), ignored).generic_string();

  results::CoverageResult result{
      subject.basis(), document.string(),
      graph::cover(document.string(), std::move(source.paragraphs), claims_outside(in_corpus, subject, reader)),
      target};
  if (result.coverage.substantive.empty()) {
    throw Error(fmt::format("{} has no substantive paragraph, so there is nothing to cover", document.string()));
  }
  show_copies_outside(in_corpus, result.rules);
  result.diagnostics.insert(result.diagnostics.end(), source.diagnostics.begin(), source.diagnostics.end());
  for (const auto& [vertex, citation] : result.coverage.lost) {
    result.diagnostics.push_back(
        {result.rules[vertex].place, "unknown_source", Level::warning,
         fmt::format("its source \"{}\" is no substantive paragraph or section of {}", citation, result.document)});
  }
  result.status = result.coverage.share() < target ? policy::Status::fail : policy::status_of(result.diagnostics);
  return result;
}

}  // namespace rcg::commands
