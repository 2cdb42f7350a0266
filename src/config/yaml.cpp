#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

constexpr std::size_t deepest_value = 32;
constexpr std::size_t most_values = 200'000;
constexpr std::size_t most_text = std::size_t{8} << 20U;

// A word processor's quotes, which YAML takes for part of the text.
std::string_view without_curly_quotes(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> pairs[] = {{"“", "”"}, {"„", "“"}, {"‘", "’"}};
  for (const auto& [open, close] : pairs) {
    if (!text.starts_with(open) || !text.ends_with(close)) continue;
    const auto inner = text.substr(open.size(), text.size() - open.size() - close.size());
    if (!has_text(inner, open)) return inner;
  }
  return text;
}

void merge_inherited(std::vector<Value>& members) {
  const auto is_merge = [](const Value& member) { return member.key == "<<"; };
  if (std::ranges::none_of(members, is_merge)) return;
  std::vector<Value> bases;
  std::set<std::string> keys;
  for (auto& member : members) {
    if (!is_merge(member)) {
      keys.insert(member.key);
    } else if (member.kind == Value::Kind::list) {
      std::ranges::move(member.items, std::back_inserter(bases));
    } else {
      bases.push_back({.items = std::move(member.items)});
    }
  }
  std::erase_if(members, is_merge);
  for (auto& base : bases) {
    for (auto& member : base.items) {
      if (keys.insert(member.key).second) members.push_back(std::move(member));
    }
  }
}

// Builds a tree as yaml-cpp reads, and stops it before aliases multiply a few lines into millions of values.
class TreeBuilder : public YAML::EventHandler {
 public:
  Value tree() && { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    place(start(mark, "", Value::Kind::null), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Value value = start(mark, tag, Value::Kind::scalar);
    try {
      value.text = decode_text(tag == "?" ? without_curly_quotes(text) : text);
    } catch (const InputError&) {
      throw InputError(value.line, "an escape here stands for NUL or for no character; write `\\\\` for a backslash");
    }
    spend(value, open_.size(), value.line);
    place(std::move(value), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto known = anchored_.find(anchor);
    if (known == anchored_.end()) throw InputError(mark.line + 1, "an alias stands within the value that it names");
    spend(known->second, open_.size(), mark.line + 1);
    place(known->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({start(mark, tag, Value::Kind::list), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({start(mark, tag, Value::Kind::map), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    Value value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Value> key;  // whose value comes next
  };

  Value start(const YAML::Mark& mark, const std::string& tag, Value::Kind kind) {
    Value value{.kind = kind, .line = mark.line + 1, .offset = static_cast<std::size_t>(std::max(0, mark.pos))};
    if (has_root_ && kind != Value::Kind::null)
      throw InputError(value.line, "a second YAML document starts here; join it to the first, or remove it");
    if (tag.size() > 1 && tag.starts_with('!'))
      throw InputError(value.line, "a value that starts with `!` needs quotes");
    if (kind != Value::Kind::scalar) spend(value, open_.size(), value.line);
    return value;
  }

  void spend(const Value& value, std::size_t depth, int line) {
    text_ += value.key.size() + value.text.size();
    if (depth > deepest_value) throw InputError(line, "values are nested more than 32 deep");
    if (++values_ > most_values || text_ > most_text)
      throw LimitError(line, "its values, once aliases expand, are more than 200,000 or 8 MiB");
    for (const Value& item : value.items) spend(item, depth + 1, line);
  }

  void close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    if (closed.value.kind == Value::Kind::map) merge_inherited(closed.value.items);
    place(std::move(closed.value), closed.anchor);
  }

  void place(Value value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      spend(value, 0, value.line);
      anchored_[anchor] = value;
    }
    if (open_.empty()) {
      if (has_root_) return;
      has_root_ = value.kind != Value::Kind::null;
      root_ = std::move(value);
      return;
    }
    auto& [parent, parent_anchor, key] = open_.back();
    if (parent.kind == Value::Kind::map && !key) {
      key = std::move(value);
      return;
    }
    if (key) {
      value.key = std::move(key->text);
      value.line = key->line;
      key.reset();
    }
    parent.items.push_back(std::move(value));
  }

  Value root_;
  bool has_root_ = false;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Value> anchored_;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

Value read_tree(const std::string& text) {
  // A file may have a spare `---` at each end. The parser repeats an empty document for ever at a stray comma.
  constexpr int most_documents = 8;
  // yaml-cpp takes a final line break for the end of an open quotation.
  std::istringstream stream(text + "\n#");
  YAML::Parser parser(stream);
  TreeBuilder builder;
  for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
    if (documents == most_documents)
      throw InputError(0, "invalid YAML or JSON: a comma stands outside any list or object");
  }
  return std::move(builder).tree();
}

// JSON may be indented with tabs, and editors allow it comments. Both become spaces, so that offsets hold.
std::string as_plain_json(std::string_view source) {
  std::string text(source);
  if (trim(source).find_first_of("{[/") != 0) return text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto mark = source.substr(at, 2);
    if (text[at] == '"') {
      while (++at < text.size() && text[at] != '"') at += text[at] == '\\' ? 1 : 0;
    } else if ((mark == "//" || mark == "/*") && (at == 0 || has_text(" \n\",[]{}", {&text[at - 1], 1}))) {
      const auto close = std::min(source.find(mark == "//" ? "\n" : "*/", at + 2), source.size() - 1);
      const auto last = std::min(close + (mark == "/*" ? 1 : 0), source.size() - 1);
      for (; at <= last; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
      --at;
    } else if (text[at] == '\t') {
      text[at] = ' ';
    }
  }
  return text;
}

// JSON writes an emoji as two `\u` escapes, which YAML rejects. YAML's one escape is two bytes shorter; `shifts`
// records where.
std::string join_surrogates(std::string_view json, std::vector<std::size_t>& shifts) {
  const auto unit_at = [&](std::size_t at) {
    unsigned unit = 0;
    if (at + 6 <= json.size() && json.substr(at, 2) == "\\u")
      std::from_chars(&json[at + 2], &json[at + 5] + 1, unit, 16);
    return unit;
  };
  std::string text;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (unit_at(i) >> 10U == 0x36 && unit_at(i + 6) >> 10U == 0x37) {
      shifts.push_back(text.size());
      text += fmt::format("\\U{:08X}", 0x10000 + ((unit_at(i) & 0x3FFU) << 10U) + (unit_at(i + 6) & 0x3FFU));
      i += 11;
    } else {
      text += json[i];
    }
  }
  return text;
}

void restore_offsets(Value& value, const std::vector<std::size_t>& shifts) {
  value.offset += 2 * static_cast<std::size_t>(std::ranges::lower_bound(shifts, value.offset) - shifts.begin());
  for (auto& item : value.items) restore_offsets(item, shifts);
}

int line_of_last_opening_quote(std::string_view text) {
  auto at = text.find_last_of("\"'");
  while (at < text.size() && at > 0 && !has_text(" \n[{,:", text.substr(at - 1, 1)))
    at = text.find_last_of("\"'", at - 1);
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

}  // namespace

Value parse_yaml(std::string_view text) {
  try {
    std::vector<std::size_t> shifts;
    auto value = read_tree(join_surrogates(as_plain_json(text), shifts));
    restore_offsets(value, shifts);
    return value;
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
      throw InputError(line_of_last_opening_quote(text), "invalid YAML or JSON: a quotation is never closed");
    std::string cause = error.msg;
    if (has_text(cause, "anchor") || has_text(cause, "alias")) cause = "a value that starts with `*` needs quotes";
    const auto lines = split(text, '\n');
    const auto line = std::min(static_cast<std::size_t>(error.mark.line), lines.size() - 1);
    const std::string_view faulty = lines[line];
    if (has_text(faulty.substr(0, faulty.find_first_not_of(" \t")), "\t"))
      cause += " (YAML indents with spaces, not tabs)";
    if (faulty.starts_with("```")) cause = "remove the Markdown code fence";
    throw InputError(static_cast<int>(line) + 1, "invalid YAML or JSON: " + cause);
  }
}

}  // namespace rcg::config
