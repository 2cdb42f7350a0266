#include "rcg/stale/corrections.hpp"

#include <algorithm>

#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "stale/wording.hpp"

namespace rcg::stale {
namespace {

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string converted;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) ++at;
    if (text[at] == '\r' || text[at] == '\n') {
      converted += line_end;
    } else {
      converted += text[at];
    }
  }
  return converted;
}

}  // namespace

std::string with_plain_line_ends(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return has_text(bytes, "\r") ? with_line_ends(bytes, "\n") : std::string(bytes);
}

std::string_view line_at(std::string_view text, int line) {
  for (; line > 1 && has_text(text, "\n"); --line) text.remove_prefix(text.find('\n') + 1);
  return line == 1 ? text.substr(0, text.find('\n')) : std::string_view();
}

std::vector<Correction> replace_on_line(std::string_view text, int line, const Replacements& replacements) {
  static const Pattern plain_name(R"(\A[\w./@+:-]+\z)");
  if (!is_utf8(text)) return {};
  const std::string_view whole = line_at(text, line);
  std::vector<std::string_view> olds;
  for (const auto& [old_text, new_text] : replacements) {
    const auto kept = std::ranges::mismatch(old_text, new_text).in2;
    const std::string brought(kept, new_text.end());
    if (!brought.empty() && !plain_name.is_in(brought)) return {};
    olds.push_back(old_text);
  }
  // Not within a longer path, name or range of numbers. A folder may go on with a placeholder.
  const Pattern occurrence(R"((?<![\w./-]))" + Pattern::any_of(olds) +
                           R"((?![\w/-]|\.[^\Wx]|\.x\w|:[A-Za-z]|–| (?:-|to) \d))");
  const std::vector<Pattern::Match> matches = occurrence.find_all(whole);
  if (std::ranges::none_of(matches, [&](const Pattern::Match& match) { return match[0] == olds.front(); })) return {};

  const std::size_t start = offset_in(whole, matches.front()[0]);
  std::size_t end = start;
  std::string replacement;
  for (const Pattern::Match& match : matches) {
    replacement += whole.substr(end, offset_in(whole, match[0]) - end);
    replacement += replacements[std::ranges::find(olds, match[0]) - olds.begin()].second;
    end = offset_in(whole, match[0]) + match[0].size();
  }
  const std::string_view before = whole.substr(0, start);
  return {{line, count_code_points(before) + 1, line, count_code_points(whole.substr(0, end)) + 1,
           std::string(whole.substr(start, end - start)), replacement,
           std::string(before).append(replacement).append(whole.substr(end))}};
}

CorrectedFile::CorrectedFile(std::string bytes)
    : bytes_(std::move(bytes)), line_starts_{bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0} {
  for (std::size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] == '\n' || (bytes_[at] == '\r' && bytes_[at + 1] != '\n')) line_starts_.push_back(at + 1);
  }
}

std::size_t CorrectedFile::offset_of(int line, int column) const {
  if (line < 1 || static_cast<std::size_t>(line) > line_starts_.size()) return bytes_.size();
  std::size_t offset = line_starts_[line - 1];
  for (; column > 1 && offset < bytes_.size(); --column)
    offset += first_character(std::string_view(bytes_).substr(offset)).size;
  return offset;
}

bool CorrectedFile::apply(const std::vector<Correction>& corrections) {
  std::vector<Edit> edits = edits_;
  for (const Correction& correction : corrections) {
    const std::size_t start = offset_of(correction.line, correction.column);
    const std::size_t end = std::max(start, offset_of(correction.end_line, correction.end_column));
    if (with_line_ends(bytes_.substr(start, end - start), "\n") != correction.was) return false;
    const std::string_view line_end = has_text(bytes_, "\r\n") ? "\r\n" : has_text(bytes_, "\r") ? "\r" : "\n";
    const Edit edit{start, end, with_line_ends(correction.replacement, line_end)};
    if (contains(edits, edit)) continue;
    if (std::ranges::any_of(
            edits, [&](const Edit& other) { return start == other.start || (start < other.end && other.start < end); }))
      return false;
    edits.push_back(edit);
  }
  std::ranges::sort(edits);
  edits_ = std::move(edits);
  return true;
}

std::string CorrectedFile::bytes() const {
  std::string corrected;
  std::size_t done = 0;
  for (const Edit& edit : edits_) {
    corrected.append(bytes_, done, edit.start - done).append(edit.text);
    done = edit.end;
  }
  return corrected.append(bytes_, done);
}

}  // namespace rcg::stale
