#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/stlemitter.h>

#include "config/accepted.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/config/policy.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

constexpr std::string_view accepted_preamble =
    "# Findings that are intended. Each entry holds for as long as its rules, `a` and `b`, mean what they say here,\n"
    "# wherever they move. Delete an entry to have its finding reported again.\n"
    "version: 2\n";

std::string yaml_string(std::string_view text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << single_spaced(text);
  return emitter.c_str();
}

std::string encounter_line(const Encounter& encounter) {
  YAML::Emitter emitter;
  emitter << YAML::Flow << YAML::BeginMap << "paths" << encounter.globs;
  if (!encounter.both_sides.empty()) emitter << "both_sides" << encounter.both_sides;
  if (!encounter.one_side.empty()) emitter << "one_side" << encounter.one_side;
  if (encounter.on_demand) emitter << "on_demand" << true;
  emitter << YAML::EndMap;
  return emitter.c_str();
}

std::vector<std::string> entry_lines(const Acceptance& acceptance, const std::string& margin) {
  std::vector<std::string> lines{margin + "- reason: " + yaml_string(acceptance.reason)};
  const auto add = [&](std::string_view key, const std::vector<std::string>& texts) {
    lines.push_back(fmt::format("{}  {}:{}", margin, key, texts.size() == 1 ? ' ' + yaml_string(texts[0]) : ""));
    if (texts.size() == 1) return;
    for (const auto& text : texts) lines.push_back(margin + "    - " + yaml_string(text));
  };
  add("a", acceptance.a);
  add("b", acceptance.b);
  add("files", acceptance.files);
  lines.push_back(margin + "  type: " + acceptance.type);
  if (acceptance.semantic) lines.push_back(margin + "  pass: semantic");
  add("finding", {acceptance.finding});
  if (!acceptance.reach.empty()) lines.push_back(margin + "  reach:");
  for (const Encounter& encounter : acceptance.reach) lines.push_back(margin + "    - " + encounter_line(encounter));
  return lines;
}

// The column of the key or dash whose value is a block scalar that starts after this line.
std::optional<std::size_t> owner_of_block_scalar(std::string_view line) {
  const auto words = split_words(line.substr(0, line.find(" #")));
  if (words.size() < 2 || !contains(std::string_view("|>"), words.back()[0]) ||
      words.back().find_first_not_of("+-123456789", 1) != std::string_view::npos)
    return std::nullopt;
  const std::size_t key = line.find_first_not_of(" -");
  return line.data() + key == words.back().data() ? line.rfind('-', key) : key;
}

// In a block scalar, a line that starts with '#' is text.
std::vector<bool> comment_lines(const std::vector<std::string>& lines) {
  std::vector<bool> is_comment;
  std::optional<std::size_t> owner;
  std::size_t scalar_margin = 0;  // until its first line sets it
  for (const std::string& line : lines) {
    const std::size_t margin = line.find_first_not_of(' ');
    if (trim(line).empty()) {
      is_comment.push_back(false);
    } else if (owner && margin > *owner && margin >= scalar_margin) {
      if (scalar_margin == 0) scalar_margin = margin;
      is_comment.push_back(false);
    } else {
      is_comment.push_back(trim(line).starts_with('#'));
      owner = is_comment.back() ? std::nullopt : owner_of_block_scalar(line);
      scalar_margin = 0;
    }
  }
  return is_comment;
}

// A file as lines, so that people's comments and layout outlast an edit, which they would not through a YAML library.
class AcceptedText {
 public:
  explicit AcceptedText(std::string_view bytes) : carriage_return_(has_text(bytes, "\r\n") ? "\r" : "") {
    for (const auto line : split(bytes, '\n')) lines_.emplace_back(line);
    if (lines_.back().empty()) {
      lines_.pop_back();
    } else {
      lines_.back() += carriage_return_;
    }
    const Value root = parse_yaml(decode_text(bytes));
    for (const Value& member : root.items) {
      if (plain_key(member.key) == "version" && to_int(member.text) == 1)
        old_version_line_ = static_cast<std::size_t>(member.line) - 1;
    }
    const auto list =
        std::ranges::find(root.items, "accepted", [](const Value& member) { return plain_key(member.key); });
    if (list == root.items.end()) {
      lines_.push_back("accepted:" + carriage_return_);
    } else if (list->items.empty()) {
      std::string& line = lines_.at(static_cast<std::size_t>(list->line) - 1);
      const auto comment = line.find(" #");
      line =
          line.substr(0, line.find(':') + 1) + (comment == std::string::npos ? carriage_return_ : line.substr(comment));
    }
    is_comment_ = comment_lines(lines_);
    end_ = lines_.size();
    if (list == root.items.end()) return;
    if (list + 1 != root.items.end()) end_ = static_cast<std::size_t>(list[1].line) - 1;
    end_ = content_end(end_);
    for (const Value& entry : list->items) {
      auto first = static_cast<std::size_t>(entry.line) - 1;
      if (first > 0 && trim(lines_.at(first - 1)) == "-") --first;
      starts_.emplace_back(entry.line, first);
      margin_.assign(lines_.at(first).find_first_not_of(' '), ' ');
    }
  }

  std::string edited(const std::vector<Acceptance>& added, const std::vector<int>& dropped_lines) && {
    std::vector<std::string> fresh;
    for (const Acceptance& acceptance : added) {
      if (!fresh.empty() || starts_.size() > dropped_lines.size()) fresh.emplace_back();
      std::ranges::move(entry_lines(acceptance, margin_), std::back_inserter(fresh));
    }
    if (old_version_line_ && !added.empty()) {
      std::string& line = lines_[*old_version_line_];
      line.replace(line.find('1'), 1, std::to_string(accepted_version));
    }
    const std::vector<bool> is_dropped = lines_of_entries(dropped_lines);
    std::string text;
    for (std::size_t i = 0; i <= lines_.size(); ++i) {
      for (std::size_t n = 0; i == end_ && n < fresh.size(); ++n) text += fresh[n] + carriage_return_ + '\n';
      if (i < lines_.size() && !is_dropped[i]) text += lines_[i] + '\n';
    }
    return text;
  }

 private:
  // With the blank line before each, but without the lines of comments.
  std::vector<bool> lines_of_entries(const std::vector<int>& entry_lines) const {
    std::vector<bool> is_theirs(lines_.size());
    for (auto entry = starts_.begin(); entry != starts_.end(); ++entry) {
      const auto [line, first] = *entry;
      if (!contains(entry_lines, line)) continue;
      const std::size_t end = content_end(entry + 1 == starts_.end() ? end_ : entry[1].second);
      for (std::size_t i = first; i < end; ++i) is_theirs[i] = !is_comment_[i];
      if (first > 0 && trim(lines_[first - 1]).empty()) is_theirs[first - 1] = true;
    }
    return is_theirs;
  }

  // Blank lines and comments before `end` belong to what follows.
  std::size_t content_end(std::size_t end) const {
    while (end > 0 && (trim(lines_[end - 1]).empty() || is_comment_[end - 1])) --end;
    return end;
  }

  std::string carriage_return_;
  std::vector<std::string> lines_;  // each with its own carriage return, if it has one
  std::vector<bool> is_comment_;
  std::optional<std::size_t> old_version_line_;
  std::vector<std::pair<int, std::size_t>> starts_;  // each entry's `line`, and the index of its first line
  std::size_t end_ = 0;                              // of the list
  std::string margin_ = "  ";
};

// Whether `edited` reads as the `kept` entries, each as it was, and then `added_count` more.
bool holds_just(std::string_view edited, const std::vector<Acceptance>& kept, std::size_t added_count) {
  const std::vector<Acceptance> read = parse_accepted(edited, "");
  return read.size() == kept.size() + added_count &&
         std::equal(kept.begin(), kept.end(), read.begin(), [](const Acceptance& before, Acceptance after) {
           after.line = before.line;
           return before == after;
         });
}

}  // namespace

std::string edit_accepted(std::string_view bytes, std::string_view path, const std::vector<Acceptance>& added,
                          const std::vector<int>& dropped_lines) {
  if (trim(bytes).empty()) bytes = accepted_preamble;
  std::vector<Acceptance> kept = parse_accepted(bytes, path);
  std::erase_if(kept, [&](const Acceptance& entry) { return contains(dropped_lines, entry.line); });
  std::string obstacle = "without losing its layout; start each entry on a line of its own, with `- `";
  try {
    std::string edited = AcceptedText(bytes).edited(added, dropped_lines);
    if (edited.size() > largest_file) {
      obstacle = "without making it larger than 1 MiB, the most that rcg reads; `rcg accept --prune` makes room";
    } else if (holds_just(edited, kept, added.size())) {
      return edited;
    }
  } catch (const std::exception&) {
    throw Error(fmt::format("cannot edit {} {}", path, obstacle));
  }
  throw Error(fmt::format("cannot edit {} {}", path, obstacle));
}

}  // namespace rcg::config
