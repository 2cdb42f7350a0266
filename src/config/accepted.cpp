#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include "config/fields.hpp"
#include "rcg/config/policy.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

constexpr std::string_view accepted_preamble =
    "# Findings that are intended. Each entry holds for as long as its rules, `a` and `b`, mean what they say here,\n"
    "# wherever they move. Delete an entry to have its finding reported again.\n"
    "version: 1\n";

std::vector<std::string> texts_of(const Value& member) {
  std::vector<std::string> texts;
  for (const auto& item : scalars_of(member, member.key)) texts.push_back(item.text);
  return texts;
}

Acceptance to_acceptance(const Value& entry) {
  Acceptance acceptance{.line = entry.line};
  for (const auto& member : members_of(entry, "an entry of `accepted`")) {
    const auto key =
        one_of(member.key, {"reason", "a", "b", "type", "pass", "files", "finding", "note"}, "key", member.line);
    if (key == "a") acceptance.a = texts_of(member);
    if (key == "b") acceptance.b = texts_of(member);
    if (key == "files") acceptance.files = texts_of(member);
    if (key == "reason") acceptance.reason = trim(member.text);
    if (key == "type") acceptance.type = member.text;
    if (key == "pass")
      acceptance.semantic = one_of(member.text, {"syntactic", "semantic"}, "pass", member.line) == "semantic";
    if (key == "finding") acceptance.finding = member.text;
  }
  if (acceptance.a.empty() || acceptance.b.empty() || acceptance.reason.empty()) {
    throw InputError(entry.line,
                     "an entry needs a `reason` and the two rules' texts, `a` and `b`; `rcg accept` writes one");
  }
  return acceptance;
}

std::string yaml_string(std::string_view text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << fmt::to_string(fmt::join(split_words(text), " "));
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
  return lines;
}

// A file as lines, so that people's comments and layout outlast an edit, which they would not through a YAML library.
class AcceptedText {
 public:
  explicit AcceptedText(std::string_view bytes) : line_end_(has_text(bytes, "\r\n") ? "\r\n" : "\n") {
    for (auto line : split(bytes, '\n'))
      lines_.emplace_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    if (lines_.back().empty()) lines_.pop_back();
    const Value root = parse_yaml(decode_text(bytes));
    const auto list =
        std::ranges::find(root.items, "accepted", [](const Value& member) { return plain_key(member.key); });
    if (list == root.items.end()) {
      lines_.emplace_back("accepted:");
    } else if (list->items.empty()) {
      std::string& line = lines_.at(static_cast<std::size_t>(list->line) - 1);
      const auto comment = line.find(" #");
      line = line.substr(0, line.find(':') + 1) + (comment == std::string::npos ? "" : line.substr(comment));
    }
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
    lines_.insert(line_at(end_), fresh.begin(), fresh.end());
    for (std::size_t next = end_; !starts_.empty(); starts_.pop_back()) {
      const auto [line, first] = starts_.back();
      if (contains(dropped_lines, line)) {
        const bool spaced = first > 0 && lines_[first - 1].empty();
        lines_.erase(line_at(first - (spaced ? 1 : 0)), line_at(content_end(next)));
        next = first - (spaced ? 1 : 0);
      } else {
        next = first;
      }
    }
    return join(lines_, line_end_) + line_end_;
  }

 private:
  std::vector<std::string>::iterator line_at(std::size_t index) {
    return lines_.begin() + static_cast<std::ptrdiff_t>(index);
  }

  // Blank lines and comments before `end` belong to what follows.
  std::size_t content_end(std::size_t end) const {
    while (end > 0 && (trim(lines_[end - 1]).empty() || trim(lines_[end - 1]).starts_with('#'))) --end;
    return end;
  }

  std::string line_end_;
  std::vector<std::string> lines_;
  std::vector<std::pair<int, std::size_t>> starts_;  // each entry's `line`, and the index of its first line
  std::size_t end_ = 0;                              // of the list
  std::string margin_ = "  ";
};

}  // namespace

std::vector<Acceptance> parse_accepted(std::string_view bytes, std::string_view path) {
  std::vector<Acceptance> accepted;
  read_versioned(bytes, path, [&](const Value& root) {
    for (const auto& member : members_of(root, "this file")) {
      if (one_of(member.key, {"version", "accepted"}, "key", member.line) == "version") continue;
      if (member.kind != Value::Kind::list && member.kind != Value::Kind::null) {
        throw InputError(member.line, "`accepted` must be a list");
      }
      for (const auto& entry : member.items) accepted.push_back(to_acceptance(entry));
    }
  });
  return accepted;
}

std::string edit_accepted(std::string_view bytes, std::string_view path, const std::vector<Acceptance>& added,
                          const std::vector<int>& dropped_lines) {
  if (trim(bytes).empty()) bytes = accepted_preamble;
  const std::size_t expected = parse_accepted(bytes, path).size() + added.size() - dropped_lines.size();
  const auto cannot_edit = [&] {
    return Error(fmt::format(
        "cannot edit {} without losing its layout; start each entry on a line of its own, with `- `", path));
  };
  try {
    std::string edited = AcceptedText(bytes).edited(added, dropped_lines);
    if (parse_accepted(edited, path).size() == expected) return edited;
  } catch (const std::exception&) {
    throw cannot_edit();
  }
  throw cannot_edit();
}

}  // namespace rcg::config
