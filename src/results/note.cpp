#include "rcg/results/note.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iomanip>
#include <set>
#include <sstream>
#include <tuple>

#include "rcg/results/score_text.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::results {
namespace {

constexpr std::string_view kNoteMark = "rcg-note:";
constexpr std::array<std::string_view, 4> kRequiredKeys{"score:", "delta:", "rules:", "findings:"};
constexpr std::size_t kFindingsInNote = 20;

std::vector<std::string> paragraphs_of(std::string_view note) {
  std::vector<std::string> paragraphs;
  bool at_start = true;
  for (const std::string_view line : split(note, '\n')) {
    const bool is_blank = trim(line).empty();
    if (!is_blank)
      (at_start || line.starts_with(kNoteMark) ? paragraphs.emplace_back() : paragraphs.back())
          .append(line)
          .append("\n");
    at_start = is_blank;
  }
  return paragraphs;
}

// A version that cannot be read counts as a newer one.
int paragraph_version(std::string_view paragraph) {
  if (!paragraph.starts_with(kNoteMark)) return 0;
  const std::string_view version = trim(split(paragraph, '\n').front().substr(kNoteMark.size()));
  if (version == std::to_string(kNoteVersion)) return kNoteVersion;
  return static_cast<int>(std::clamp(parse_number(version), kNoteVersion + 1.0, 1e6));
}

std::string figures_in(std::string_view note) {
  for (const std::string& paragraph : paragraphs_of(note)) {
    if (paragraph_version(paragraph) > 0) return paragraph;
  }
  return "";
}

std::string finding_lines(std::string_view key, const std::vector<FindingBrief>& findings) {
  const auto place = [](const Place& where) { return fmt::format("{}:{}", printable(where.file), where.line); };
  std::ostringstream lines;
  for (std::size_t i = 0; i < std::min(findings.size(), kFindingsInNote); ++i) {
    const FindingBrief& finding = findings[i];
    lines << key << ": " << finding.id << ' ' << finding.type << (finding.blocking ? " blocking " : " advisory ")
          << std::quoted(place(finding.a)) << ' ' << std::quoted(place(finding.b)) << '\n';
  }
  if (findings.size() > kFindingsInNote) lines << "more-" << key << ": " << findings.size() - kFindingsInNote << '\n';
  return lines.str();
}

FindingBrief read_finding_line(std::istream& line) {
  FindingBrief finding;
  std::string gate;
  line >> finding.id >> finding.type >> gate;
  finding.blocking = gate == "blocking";
  for (Place* place : {&finding.a, &finding.b}) {
    std::string text;
    line >> std::quoted(text);
    const std::size_t colon = text.rfind(':');
    place->file = text.substr(0, colon);
    if (colon == std::string::npos || !(std::istringstream(text.substr(colon + 1)) >> place->line)) {
      line.setstate(std::ios::failbit);
    }
  }
  return finding;
}

// False for a key that this version does not write. `line` fails if the value is not of the key's form.
bool read_figure(const std::string& key, std::istream& line, Note& note) {
  if (key == "score:") {
    line >> note.effect.score;
  } else if (key == "delta:") {
    line >> note.effect.delta;
  } else if (key == "rules:" || key == "findings:") {
    line >> (key == "rules:" ? note.effect.rule_count : note.effect.finding_count);
  } else if (key == "introduced:" || key == "resolved:") {
    (key == "introduced:" ? note.effect.introduced : note.effect.resolved).push_back(read_finding_line(line));
  } else if (key == "more-introduced:" || key == "more-resolved:") {
    line >> (key == "more-introduced:" ? note.more_introduced : note.more_resolved);
  } else {
    return false;
  }
  return true;
}

bool is_line_of_rcg(std::string_view text) {
  std::istringstream line{std::string(text)};
  std::string word;
  Note unused;
  line >> word;
  return text.starts_with(kNoteMark) || (read_figure(word, line, unused) && !line.fail() && !(line >> word));
}

// One word in the place of a figure, as opposed to a remark beside it.
bool is_damaged_figure(std::string_view line, std::string_view paragraph) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() != 2 || !contains(kRequiredKeys, words[0])) return false;
  const std::string start = fmt::format("\n{}", words[0]);
  return paragraph.find(start) == paragraph.rfind(start);
}

struct NoteParts {
  std::string figures;
  std::vector<std::string> remarks;  // what people wrote, by paragraph, among the figures or apart from them
};

NoteParts parts_of(std::string_view note) {
  NoteParts parts;
  for (const std::string& paragraph : paragraphs_of(note)) {
    std::string figures;
    std::string remark;
    const bool has_figures = paragraph_version(paragraph) > 0;
    for (const std::string_view line : split(paragraph, '\n')) {
      if (line.empty()) continue;
      (has_figures && (is_line_of_rcg(line) || is_damaged_figure(line, paragraph)) ? figures : remark)
          .append(line)
          .append("\n");
    }
    if (parts.figures.empty()) parts.figures = figures;
    if (!remark.empty()) parts.remarks.push_back(remark);
  }
  return parts;
}

// A rebase that squashes commits joins their notes, and so repeats a remark that they shared.
std::string with_remarks(std::string note, const std::vector<std::string>& remarks) {
  for (const std::string& remark : remarks) {
    if (has_text('\n' + note + '\n', "\n\n" + remark + '\n') || note == remark) continue;
    if (!note.empty()) note += note.ends_with('\n') ? "\n" : "\n\n";
    note += remark;
  }
  return note;
}

}  // namespace

int note_version(std::string_view note) {
  int version = 0;
  for (const std::string& paragraph : paragraphs_of(note)) version = std::max(version, paragraph_version(paragraph));
  return version;
}

std::string updated_note(const CommitEffect& effect, std::string_view existing) {
  if (note_version(existing) > kNoteVersion) return std::string(existing);
  const std::string figures = fmt::format(
      "{} {}\nscore: {}\ndelta: {}\nrules: {}\nfindings: {}\n{}{}", kNoteMark, kNoteVersion, score_text(effect.score),
      delta_text(effect.score, effect.delta), effect.rule_count, effect.finding_count,
      finding_lines("introduced", effect.introduced), finding_lines("resolved", effect.resolved));
  return with_remarks(figures, parts_of(existing).remarks);
}

std::string combined_note(const std::string& local, const std::string& remote) {
  const int own = note_version(local);
  const int other = note_version(remote);
  if (own > kNoteVersion || other > kNoteVersion) {
    const auto& [newer, older] = other >= own ? std::tie(remote, local) : std::tie(local, remote);
    std::vector<std::string> remarks = paragraphs_of(older);
    // Which lines of a later format are figures, only a later rcg can tell.
    std::erase_if(remarks, paragraph_version);
    return with_remarks(newer, note_version(older) > kNoteVersion ? remarks : parts_of(older).remarks);
  }
  const NoteParts both = parts_of(local + "\n\n" + remote);
  return with_remarks(both.figures, both.remarks);
}

Note parse_note(std::string_view note) {
  const int version = note_version(note);
  if (version > kNoteVersion) throw Error("this note is in a newer format: upgrade rcg to read it");
  if (version == 0) throw Error("rcg did not write this note: `rcg notes add` adds its figures");
  Note parsed;
  std::set<std::string> missing(kRequiredKeys.begin(), kRequiredKeys.end());
  const std::string figures = figures_in(note);
  for (const std::string_view text : split(trim(figures), '\n')) {
    std::istringstream line{std::string(text)};
    std::string key;
    line >> key;
    // A person's line may start with one of the keys too.
    if (is_line_of_rcg(text)) {
      missing.erase(key);
      read_figure(key, line, parsed);
    } else if (missing.contains(key)) {
      throw Error(fmt::format("this note is damaged at '{}': `rcg notes add` rewrites it", text));
    }
  }
  if (!missing.empty()) throw Error(fmt::format("this note lacks '{}': `rcg notes add` rewrites it", *missing.begin()));
  return parsed;
}

}  // namespace rcg::results
