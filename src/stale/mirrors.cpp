#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "rcg/facts/likeness.hpp"
#include "rcg/repo/text_diff.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/utf8.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

// Below this share of common lines, one of the two has become something else.
constexpr double kLeastLikeness = 0.6;
constexpr std::size_t kMostTwins = 12;

// Files of one name, each for another agent, are twins. So are the main files of one folder.
std::string twin_key_of(const Source& source) {
  const std::string_view name = name_of_file(source.path);
  const std::string folder = folder_of(source.path);
  // A skill may be kept in a plain folder at the top, and copied from there.
  if (name == "SKILL.md")
    return fmt::format("skill {} {}", folder == source.home ? folder_of(folder_of(folder)) : source.home,
                       name_of_file(folder));
  // Two skills may each have a reference of one name.
  if (source.file.followed) {
    const std::string below = path_from(source.home, source.path);
    return fmt::format("document {} {}", source.home, below.substr(below.starts_with('.') ? below.find('/') + 1 : 0));
  }
  if (folder == source.home || name == "copilot-instructions.md") return "main " + source.home;
  return fmt::format("{} {}", source.home, name.substr(0, name.find('.')));
}

// Each agent has its own front matter.
std::size_t start_of_body(std::string_view text) {
  const std::size_t end = text.starts_with("---\n") ? text.find("\n---\n") : std::string_view::npos;
  return end == std::string_view::npos ? 0 : end + 5;
}

std::string body_of(std::string_view bytes) {
  const std::string text = with_plain_line_ends(bytes);
  return std::string(trim(std::string_view(text).substr(start_of_body(text))));
}

// The body of a file, line by line.
struct Twin {
  const Source& source;
  const std::string& text;
  int lines_above = 0;
  std::string body;  // ends in a line break

  Twin(const Source& of, const std::string& plain_text) : source(of), text(plain_text), body(body_of(plain_text)) {
    lines_above = static_cast<int>(std::ranges::count(text.substr(0, text.find(body, start_of_body(text))), '\n'));
    body += '\n';
  }

  std::string lines(int first, int count) const {
    const std::vector<std::string_view> all = split(body, '\n');
    std::string part;
    for (int line = first; line < first + count; ++line) part.append(all[line - 1]).append("\n");
    return part;
  }
};

class MirrorCheck {
 public:
  explicit MirrorCheck(Inquiry& inquiry) : inquiry_(inquiry) {
    for (const Source& source : inquiry.sources) {
      for (const Mention& said : source.file.mentions) {
        if (said.trait == Mention::Trait::original || said.trait == Mention::Trait::copy)
          add_declarations(source, said);
      }
    }
  }

  void compare(const Source& ours, const Source& theirs) {
    if (ours.file.blob == theirs.file.blob || reported_.contains(ours.path)) return;
    const bool is_declared = is_declared_copy(ours, theirs);
    if (!is_declared && !may_have_changed(theirs)) return;
    const Twin& copy = twin(ours);
    const Twin& original = twin(theirs);
    if (copy.body == original.body || facts::likeness_of(copy.body, original.body) < kLeastLikeness) return;
    // If each once read as the other does now, one was changed back, and that may be on purpose.
    if (inquiry_.project.leaving_of(ours.path, original.text, body_of)) return;
    const std::optional<facts::Moment> left = inquiry_.project.leaving_of(theirs.path, copy.text, body_of);
    if (left || is_declared) report(copy, original, left, is_declared);
  }

 private:
  bool may_have_changed(const Source& source) {
    if (inquiry_.project.looks_at_commits()) return true;
    const std::vector<ChangedFile>& changes = inquiry_.project.recent_changes();
    return std::ranges::binary_search(changes, source.path, {}, &ChangedFile::path);
  }

  const Twin& twin(const Source& source) {
    auto known = twins_.find(source.path);
    if (known == twins_.end()) known = twins_.try_emplace(source.path, source, inquiry_.text_of(source)).first;
    return known->second;
  }

  // "`b/` mirrors `a/`": the other path of the sentence has the other part.
  void add_declarations(const Source& source, const Mention& said) {
    for (const Mention& other : source.file.mentions) {
      if (other.kind != Mention::Kind::path || other.group != said.group || other.trait == said.trait) continue;
      const auto one = resolved(source.home, said.name);
      const auto two = resolved(source.home, other.name);
      if (one && two)
        declared_.insert(said.trait == Mention::Trait::copy ? std::pair(*one, *two) : std::pair(*two, *one));
    }
  }

  bool is_declared_copy(const Source& copy, const Source& original) const {
    const auto is_at = [](const std::string& path, const std::string& place) {
      return path == place || is_below(path, place);
    };
    return std::ranges::any_of(
        declared_, [&](const auto& pair) { return is_at(copy.path, pair.first) && is_at(original.path, pair.second); });
  }

  void report(const Twin& copy, const Twin& original, const std::optional<facts::Moment>& left, bool is_declared) {
    static const Pattern agent("(?i)" + Pattern::any_of(vocabulary::table("mentions")["copies"].items("agents")));
    const std::vector<Hunk> hunks = hunks_between(copy.body, original.body);
    std::vector<Correction> corrections;
    for (const Hunk& hunk : hunks) {
      const std::string was = copy.lines(hunk.old_line, hunk.old_count);
      const std::string now = original.lines(hunk.new_line, hunk.new_count);
      // A copy for another agent rightly differs where it names that agent or its folder, and may then be its own work.
      const bool is_adapted = agent.is_in(was) || agent.is_in(now);
      if (is_adapted && !is_declared) return;
      if (is_adapted || trim(was + now).empty()) continue;
      const int line = copy.lines_above + hunk.old_line;
      corrections.push_back(
          {line, 1, line + hunk.old_count, 1, was, now, now.substr(0, now.size() - (now.empty() ? 0 : 1))});
    }
    if (corrections.empty()) return;
    const int last_line = copy.lines_above + static_cast<int>(std::ranges::count(copy.body, '\n'));
    Report report{std::min(corrections.front().line, last_line),
                  "mirror",
                  fmt::format("this copy is behind {}{}", original.source.file.path,
                              left ? fmt::format(": the two were alike until {} edited that one",
                                                 inquiry_.author_of(left.value()))
                                   : ", which the rules name as the original"),
                  {original.source.path}};
    if (corrections.size() > 1) report.message += fmt::format("; they differ in {} places", corrections.size());
    report.rests_on_past = !is_declared;
    // Edits of its own would be lost, and a line cannot be added after a last line that has no end.
    const bool is_safe = (left || inquiry_.project.is_as_added(copy.source.path)) && is_utf8(original.text) &&
                         (copy.text.ends_with('\n') || corrections.back().end_line <= last_line);
    if (is_safe && corrections.size() == hunks.size()) report.corrections = std::move(corrections);
    reported_.insert(copy.source.path);
    inquiry_.report(copy.source, std::move(report));
  }

  Inquiry& inquiry_;
  std::set<std::pair<std::string, std::string>> declared_;  // the copy, then the original
  std::map<std::string, Twin> twins_;
  std::set<std::string> reported_;
};

}  // namespace

void check_mirrors(Inquiry& inquiry) {
  if (!inquiry.wants("stale_fact", "mirror")) return;
  std::map<std::string, std::vector<const Source*>> families;
  for (const Source& source : inquiry.sources) families[twin_key_of(source)].push_back(&source);
  MirrorCheck mirrors(inquiry);
  for (const auto& [key, twins] : families) {
    if (twins.size() > kMostTwins) continue;
    for (const Source* copy : twins) {
      for (const Source* original : twins) mirrors.compare(*copy, *original);
    }
  }
}

}  // namespace rcg::stale
