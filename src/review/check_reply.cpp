#include <fmt/format.h>

#include <optional>
#include <set>

#include "rcg/review/reply.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/review/task.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "review/lines.hpp"

namespace rcg::review {
namespace {

using Kind = config::Verdict::Kind;

// A quote may run on over so many lines, as a wrapped sentence does.
constexpr std::size_t kMostLinesQuoted = 4;
constexpr std::size_t kMostFaultsNamed = 20;

// Readers drop emphasis and escapes when they copy, which changes no word.
std::string bare(const std::string& text) {
  std::string shown = as_shown(text);
  std::erase_if(shown, [](char c) { return is_space(c) || c == '*' || c == '`' || c == '\\'; });
  return shown;
}

std::string path_in(const Reply::Citation& citation) {
  return citation.file.substr(citation.file.starts_with("./") ? 2 : 0);
}

std::string bare_quote(const Reply::Citation& citation) { return bare(unwrapped(citation.quote)); }

bool starts_on(const std::vector<std::string>& lines, std::size_t row, const std::string& quote) {
  if (row >= lines.size()) return false;
  std::string text = bare(lines[row]);
  const std::size_t own = text.size();
  for (std::size_t next = row + 1; next < std::min(row + kMostLinesQuoted, lines.size()); ++next)
    text += bare(lines[next]);
  return text.find(quote) < own;
}

void require_quote(const std::vector<std::string>& lines, const Reply::Citation& citation) {
  const std::string quote = bare_quote(citation);
  if (quote.empty()) throw BadReply("the quote has no words");
  const auto row = static_cast<std::size_t>(citation.line) - 1;
  if (starts_on(lines, row, quote)) return;
  std::vector<std::size_t> elsewhere;
  for (std::size_t other = 0; other < lines.size() && elsewhere.size() < 5; ++other) {
    if (has_text(bare(lines[other]), quote)) elsewhere.push_back(other + 1);
  }
  throw BadReply(fmt::format("the quote \"{}\" is not on line {} of {}. {}", clipped(citation.quote, 80), citation.line,
                             citation.file,
                             !elsewhere.empty()   ? fmt::format("It is on line {}", fmt::join(elsewhere, ", "))
                             : row < lines.size() ? "That line reads: " + clipped(as_shown(lines[row]), 300)
                                                  : "The file has no such line"));
}

// How much of the quote a statement has: all of it, or a part where the quote runs over its start or end.
std::size_t overlap_of(const std::string& text, const std::string& quote) {
  if (has_text(text, quote)) return quote.size();
  if (has_text(quote, text)) return text.size();
  for (std::size_t size = std::min(text.size(), quote.size()); size > 0; --size) {
    if (std::string_view(text).ends_with(std::string_view(quote).substr(0, size)) ||
        std::string_view(quote).ends_with(std::string_view(text).substr(0, size)))
      return size;
  }
  return 0;
}

class ReplyChecker {
 public:
  explicit ReplyChecker(const Desk& desk) : desk_(desk), corpus_(desk.keyed.corpus()) {}

  std::vector<PlacedVerdict> check(const Reply& reply) && {
    for (std::size_t i = 0; i < reply.findings.size(); ++i) add(reply.findings[i], fmt::format("findings[{}]", i));
    for (std::size_t i = 0; i < reply.compatible.size(); ++i)
      attempt(fmt::format("compatible[{}]", i), [&] { add(reply.compatible[i]); });
    if (faults_.empty()) return std::move(verdicts_);
    if (faults_.size() > kMostFaultsNamed) {
      const std::size_t rest = faults_.size() - kMostFaultsNamed;
      faults_.resize(kMostFaultsNamed);
      faults_.push_back(fmt::format("and {} more", rest));
    }
    throw BadReply(join(faults_, "\n"));
  }

 private:
  // A statement, or else a line of evidence.
  struct Cited {
    const Reply::Citation* citation = nullptr;
    std::optional<std::size_t> statement;
    std::string line;
  };

  template <class Step>
  bool attempt(const std::string& where, const Step& step) {
    try {
      step();
      return true;
    } catch (const BadReply& fault) {
      faults_.push_back(one_line(fmt::format("{}: {}", where, fault.what())));
      return false;
    }
  }

  std::size_t statement_at(const Sheet& sheet, const RuleFile& file, const Reply::Citation& citation) const {
    require_quote(sheet.lines, citation);
    const std::string quote = bare_quote(citation);
    std::optional<std::size_t> best;
    std::size_t most = 0;
    for (const std::size_t index : sheet.statements) {
      const Statement& statement = corpus_.statements[index];
      const Place& place = statement.place;
      if (place.file != file.path || citation.line < place.line || citation.line > place.end_line) continue;
      const std::string label = sheet.is_verbatim ? "" : statement.section + ':';
      const std::size_t overlap = overlap_of(bare(label + desk_.keyed.text(index)), quote);
      if (!best || overlap > most) std::tie(best, most) = std::pair(index, overlap);
    }
    if (best) return *best;
    throw BadReply(
        fmt::format("line {} of {} states nothing by itself. Quote a sentence, a heading, a row below a table's header "
                    "or a line of code, or drop the finding",
                    citation.line, citation.file));
  }

  Cited locate(const Reply::Citation& citation) const {
    const std::string path = path_in(citation);
    for (const Sheet& sheet : desk_.sheets) {
      for (const RuleFile* file : sheet.files) {
        if (printable(file->path) == path || contains(file->aliases, path))
          return {&citation, statement_at(sheet, *file, citation)};
      }
    }
    const std::optional<FileEntry> entry = desk_.tracked.find(path);
    const std::vector<std::string> lines = entry ? lines_of(desk_.files, path) : std::vector<std::string>();
    if (lines.empty())
      throw BadReply(
          fmt::format("{} is neither a file of the task nor a text file that git tracks", clipped(path, 200)));
    // The reader has not been shown this file, so a refusal does not quote it.
    const auto row = static_cast<std::size_t>(citation.line) - 1;
    if (row >= lines.size() || bare_quote(citation).empty() || !has_text(bare(lines[row]), bare_quote(citation)))
      throw BadReply(fmt::format("the quote is not on line {} of {}", citation.line, path));
    return {&citation, std::nullopt, lines[row]};
  }

  void add(const Reply::Conflict& conflict, const std::string& where) {
    Cited a;
    Cited b;
    const bool has_a = attempt(where + ".a", [&] { a = locate(conflict.a); });
    if (!attempt(where + ".b", [&] { b = locate(conflict.b); }) || !has_a) return;
    if (!a.statement) std::swap(a, b);
    if (!a.statement || a.statement == b.statement) {
      faults_.push_back(where + (a.statement ? ": both quotes are from one statement. Name two, or drop the finding"
                                             : ": one side must be in a rule file"));
      return;
    }
    PlacedVerdict placed{{.is_sure = conflict.is_sure, .why = conflict.why}, {*a.statement}};
    placed.verdict.a = {wording_of(desk_.keyed, *a.statement, one_line(a.citation->quote))};
    if (b.statement) {
      placed.b = {*b.statement};
      placed.verdict.b = {wording_of(desk_.keyed, *b.statement, one_line(b.citation->quote))};
    } else {
      const std::string path = path_in(*b.citation);
      placed.verdict.kind = Kind::stale_fact;
      placed.verdict.evidence = {path, clipped(one_line(b.citation->quote)), key_of_line(b.line)};
      placed.evidence = {path, b.citation->line, b.citation->line};
    }
    verdicts_.push_back(std::move(placed));
  }

  void add(const Reply::Acquittal& acquittal) {
    const Snapshot& snapshot = desk_.subject.snapshot;
    const auto finding = std::ranges::find(snapshot.findings, acquittal.finding, &Finding::id);
    if (finding == snapshot.findings.end()) {
      // A lead is no finding, so there is nothing to clear.
      if (std::ranges::count(snapshot.leads, acquittal.finding, &Finding::id) > 0) return;
      throw BadReply(fmt::format("the task lists no finding with the id {}", clipped(acquittal.finding, 40)));
    }
    const Standing sides{nullptr, finding->a.members(), finding->b.members()};
    if (std::ranges::any_of(verdicts_, [&](const PlacedVerdict& other) {
          return other.verdict.kind == Kind::conflict && sides.joins(other.a, other.b);
        }))
      throw BadReply("the same pair is under \"findings\". Keep it in one list");
    verdicts_.push_back(compatible_verdict(desk_.keyed, *finding, acquittal.why));
  }

  const Desk& desk_;
  const Corpus& corpus_;
  std::vector<PlacedVerdict> verdicts_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<PlacedVerdict> verdicts_in(const Reply& reply, const Desk& desk) { return ReplyChecker(desk).check(reply); }

PlacedVerdict compatible_verdict(const KeyedCorpus& keyed, const Finding& finding, const std::string& why) {
  const auto wordings_of = [&](const Side& side) {
    std::vector<config::Wording> wordings;
    std::set<std::string> seen;
    for (const std::size_t member : side.members()) {
      if (seen.insert(keyed.wording_key(member)).second)
        wordings.push_back({keyed.text(member), keyed.context(member), keyed.corpus().statements[member].place.file});
    }
    return wordings;
  };
  return {{.kind = Kind::compatible, .why = why, .a = wordings_of(finding.a), .b = wordings_of(finding.b)},
          finding.a,
          finding.b};
}

}  // namespace rcg::review
