#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include "rcg/support/text.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kDecisionsShown = 20;

Section entry_section(std::string title, const std::vector<config::Acceptance>& entries) {
  Section section{std::move(title)};
  for (const config::Acceptance& entry : entries) {
    section.items.push_back({entry.finding.empty() ? "entry" : entry.finding,
                             join(entry.files, ", "),
                             {{' ', entry.a.front()}, {' ', entry.b.front()}}});
  }
  return section;
}

Section record_section(std::string title, const std::vector<results::RecordEntry>& entries) {
  Section section{std::move(title)};
  for (const results::RecordEntry& entry : entries) {
    section.items.push_back({entry.file, entry.option.empty() ? "finding " + entry.finding : in_words(entry.option)});
  }
  return section;
}

// It does not say again what one of the policy changes that are `shown` says.
Item accepted_item(const Corpus& corpus, const policy::AcceptedFinding& accepted,
                   std::span<const policy::Loosening> shown) {
  const policy::AcceptanceSource& source = accepted.sources.front();
  const auto change = std::ranges::find_if(
      shown, [&](const policy::Loosening& each) { return each.kind == "acceptance" && each.place == source.place; });
  if (change == shown.end()) return item_of(corpus, accepted.finding, ": " + source.reason);
  Item item = item_of(corpus, accepted.finding, fmt::format(", by `{}`", location_of(source.place)));
  for (const std::string& rule : change->rules)
    std::erase_if(item.lines, [&](const Item::Line& line) { return split_words(line.text) == split_words(rule); });
  return item;
}

}  // namespace

Section accepted_section(const results::CheckResult& result) {
  Section section{"Accepted"};
  for (const policy::AcceptedFinding& accepted : result.subject.accepted)
    section.items.push_back(accepted_item(result.subject.snapshot.corpus, accepted, {}));
  return section;
}

Section accepted_section(const results::DiffResult& result, const Options& options) {
  const auto shown =
      std::span(result.loosenings).first(std::min(result.loosenings.size(), options.all ? SIZE_MAX : kDecisionsShown));
  Section section{"Accepted"};
  for (const std::size_t index : result.diff.accepted)
    section.items.push_back(accepted_item(result.head.snapshot.corpus, result.head.accepted[index], shown));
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
  return {{entry_section("Accepted", result.added), entry_section("Accepted before", result.already),
           entry_section("Deleted", result.pruned)},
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
