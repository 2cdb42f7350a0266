#include <fmt/format.h>

#include <set>

#include "rcg/facts/symbols.hpp"
#include "rcg/mentions/mentions.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

bool is_live_symbol(const Source& source, const Mention& mention) {
  return mention.kind == Mention::Kind::symbol && mention.stance < Mention::Stance::loose && !source.is_generic;
}

// The one source file that a short line sets beside it, if that file lacks it even as a part of a name.
std::string place_of(Inquiry& inquiry, const Source& source, const Mention& symbol) {
  if (!source.counts_on(symbol) || symbol.form != Mention::Form::code || symbol.name.ends_with("Name")) return "";
  const Mention* file = nullptr;
  for (const Mention& other : source.file.mentions) {
    if (other.group != symbol.group || other.kind != Mention::Kind::path || !mentions::is_source_code(other.name))
      continue;
    if (file != nullptr) return "";
    file = &other;
  }
  if (file == nullptr || !source.counts_on(*file) || file->line != symbol.line) return "";
  const std::vector<std::string> found = inquiry.tree().paths_ending(file->name);
  if (found.size() != 1 || has_text(inquiry.tree().read(found.front()).value_or(symbol.name), symbol.name)) return "";
  constexpr std::size_t kShortLine = 160;
  return inquiry.line_of(source, symbol.line).size() <= kShortLine ? found.front() : "";
}

void report_lost_symbol(Inquiry& inquiry, const Source& source, const Mention& mention, const Loss& loss) {
  // It may be that of a sample in the rule file itself.
  if (!facts::NameScanner({mention.name}).defined_in(inquiry.tree().read(source.path).value_or("")).empty()) return;
  Report report{.line = mention.line, .kind = "symbol", .rests_on_past = true};
  if (loss.path.empty()) {
    report.evidence = {place_of(inquiry, source, mention)};
    if (report.evidence.file.empty()) return;
    report.message =
        fmt::format("`{}` is not in {}, nor anywhere else in the code", mention.name, report.evidence.file);
    return inquiry.report(source, std::move(report));
  }
  // Its file may live on in a submodule, or be generated now.
  if (!inquiry.tree().has(loss.path) && !inquiry.tree().surely_lacks(loss.path)) return;
  // A short name that was written down later may be anyone's.
  constexpr std::size_t kUnmistakable = 12;
  if (!inquiry.was_said_before(source, mention, loss) &&
      (!source.counts_on(mention) || mention.name.size() < kUnmistakable))
    return;
  report.message = fmt::format("the code has no `{}` any more: {} took it out of {}", mention.name,
                               inquiry.author_of(loss.when), loss.path);
  if (inquiry.tree().has(loss.path)) report.evidence = {loss.path};
  inquiry.report(source, std::move(report));
}

}  // namespace

void check_symbols(Inquiry& inquiry) {
  if (!inquiry.wants("stale_fact", "symbol")) return;
  std::vector<facts::SymbolQuery> queries;
  for (const Source& source : inquiry.sources) {
    std::set<std::pair<std::string, std::string>> asked;
    for (const Mention& mention : source.file.mentions) {
      if (!is_live_symbol(source, mention)) continue;
      const std::string place = place_of(inquiry, source, mention);
      if (asked.emplace(mention.name, place).second) queries.push_back({mention.name, source.path, place});
    }
  }
  if (queries.empty()) return;
  const std::map<std::string, Loss> losses = inquiry.project.losses_of(queries);
  for (const Source& source : inquiry.sources) {
    for (const Mention& mention : source.file.mentions) {
      const auto lost = is_live_symbol(source, mention) ? losses.find(mention.name) : losses.end();
      if (lost != losses.end()) report_lost_symbol(inquiry, source, mention, lost->second);
    }
  }
}

}  // namespace rcg::stale
