#include <fmt/format.h>

#include "rcg/support/text.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kDecisionsShown = 20;

Section entry_section(std::string title, const std::vector<config::Acceptance>& entries, const Options& options) {
  Section section{std::move(title)};
  for (const config::Acceptance& entry : entries) {
    section.items.push_back({entry.finding.empty() ? "entry" : entry.finding,
                             join(entry.files, ", "),
                             {{' ', entry.a.front()}, {' ', entry.b.front()}}});
  }
  shorten(section, kDecisionsShown, options);
  return section;
}

Section record_section(std::string title, const std::vector<results::RecordEntry>& entries) {
  Section section{std::move(title)};
  for (const results::RecordEntry& entry : entries) {
    section.items.push_back(
        {entry.file, entry.option.empty() ? "finding " + entry.finding : title_of_option(entry.option)});
  }
  return section;
}

}  // namespace

Section accepted_section(const policy::Assessment& assessment, const std::vector<std::size_t>& shown,
                         const Options& options) {
  const Corpus& corpus = assessment.snapshot.corpus;
  Section section{"Accepted"};
  for (const std::size_t index : shown) {
    const auto& [finding, sources] = assessment.accepted[index];
    const Statement& a = corpus.statements[finding.a.statement];
    const Statement& b = corpus.statements[finding.b.statement];
    section.items.push_back({location_of(a.place),
                             fmt::format("{} with `{}` [{}]: {}", title_of(finding.type), location_of(b.place),
                                         finding.id, sources.front().reason),
                             {{' ', a.text}, {' ', b.text}}});
  }
  shorten(section, kDecisionsShown, options);
  return section;
}

Section loosening_section(const results::DiffResult& result, const Options& options) {
  Section section{"Policy changes"};
  for (const policy::Loosening& loosening : result.loosenings) {
    Item& item =
        section.items.emplace_back(Item{loosening.place.file.empty() ? loosening.kind : location_of(loosening.place),
                                        loosening.description + fate_of(result, loosening)});
    for (const std::string& text : loosening.rules) item.lines.push_back({' ', text});
  }
  shorten(section, kDecisionsShown, options);
  return section;
}

Outline outline(const results::AcceptResult& result, const Options& /*options*/) {
  std::vector<std::string> parts;
  if (!result.added.empty()) parts.push_back("accepted " + counted(result.added.size(), "finding"));
  if (!result.pruned.empty()) parts.push_back("deleted " + counted(result.pruned.size(), "stale acceptance"));
  const Options whole{.all = true};
  return {{entry_section("Accepted", result.added, whole), entry_section("Accepted before", result.already, whole),
           entry_section("Deleted", result.pruned, whole)},
          result.diagnostics,
          parts.empty() ? "nothing to record" : fmt::format("{}; commit {}", join(parts, " and "), result.file)};
}

Outline outline(const results::RecordsResult& result, const Options& /*options*/) {
  std::vector<std::string> parts{"wrote " + counted(result.written.size(), "record")};
  if (!result.kept.empty()) parts.push_back(fmt::format("kept {} that you had", result.kept.size()));
  if (result.remaining > 0) parts.push_back(counted(result.remaining, "conflict") + " left without one (see --limit)");
  parts.emplace_back(result.written.empty() && result.kept.empty()
                         ? "no conflict is open"
                         : "tick an option in each, then run `rcg cdr apply`");
  return {{record_section("Written", result.written)}, result.diagnostics, join(parts, "; ")};
}

Outline outline(const results::AppliedResult& result, const Options& /*options*/) {
  if (result.branch.empty())
    return {
        {}, result.diagnostics, fmt::format("nothing to apply: tick an option in an open record in {}", result.folder)};
  return {{record_section("Applied", result.applied)},
          result.diagnostics,
          fmt::format("committed {:.10} on the new branch {}, records included; push it and open a pull request",
                      result.commit, result.branch)};
}

}  // namespace rcg::report
