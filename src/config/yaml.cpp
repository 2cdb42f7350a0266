#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <charconv>
#include <set>

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

constexpr int deepest_value = 32;

// Copies yaml-cpp's graph, in which aliases can make a cycle or multiply a few lines into millions of nodes.
class TreeCopier {
 public:
  explicit TreeCopier(std::size_t text_size) : budget_(100'000 + (8 * text_size)) {}

  Value copy(const YAML::Node& node, int depth) {
    Value value;
    value.line = node.Mark().line + 1;
    value.offset = static_cast<std::size_t>(std::max(0, node.Mark().pos));
    spend(value.line, node.Scalar().size());
    if (depth > deepest_value) throw InputError(value.line, "values are nested too deeply");
    if (node.Tag().size() > 1 && node.Tag().starts_with('!')) {
      throw InputError(value.line, "a value that starts with `!` needs quotes");
    }
    if (node.IsScalar()) {
      value.kind = Value::Kind::scalar;
      value.text = node.Scalar();
    } else if (node.IsSequence()) {
      value.kind = Value::Kind::list;
      for (const auto& item : node) value.items.push_back(copy(item, depth + 1));
    } else if (node.IsMap()) {
      value.kind = Value::Kind::map;
      copy_members(node, depth, value.items);
    }
    return value;
  }

 private:
  void spend(int line, std::size_t bytes) {
    if (bytes >= budget_) throw InputError(line, "aliases expand to too much text");
    budget_ -= bytes + 1;
  }

  void copy_members(const YAML::Node& map, int depth, std::vector<Value>& members) {
    std::vector<Value> merged;
    std::set<std::string> keys;
    for (const auto& pair : map) {
      auto member = copy(pair.second, depth + 1);
      member.key = pair.first.Scalar();
      member.line = pair.first.Mark().line + 1;
      spend(member.line, member.key.size());
      if (member.key != "<<") {
        keys.insert(member.key);
        members.push_back(std::move(member));
      } else if (member.kind == Value::Kind::list) {
        merged = std::move(member.items);
      } else {
        merged.push_back(std::move(member));
      }
    }
    for (auto& base : merged) {
      for (auto& member : base.items) {
        if (keys.insert(member.key).second) members.push_back(std::move(member));
      }
    }
  }

  std::size_t budget_;
};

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

// yaml-cpp would read the first document and drop the rest.
void require_one_document(std::string_view text) {
  bool begun = false;
  bool ended = false;
  int number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
    if (line.starts_with("---") && trim(line) == "---") {
      ended = begun;
    } else if (!trim(line).empty() && !trim(line).starts_with('#') && !line.starts_with('%')) {
      if (ended) throw InputError(number, "a second YAML document starts here; remove the `---` above it");
      begun = true;
    }
  }
}

}  // namespace

Value parse_yaml(std::string_view text) {
  require_one_document(text);
  try {
    std::vector<std::size_t> shifts;
    auto value = TreeCopier(text.size()).copy(YAML::Load(join_surrogates(text, shifts)), 0);
    restore_offsets(value, shifts);
    return value;
  } catch (const YAML::Exception& error) {
    std::string cause = error.msg;
    if (has_text(cause, "anchor") || has_text(cause, "alias")) cause = "a value that starts with `*` needs quotes";
    if (cause == "bad file") cause = "values are nested too deeply";
    const auto lines = split(text, '\n');
    const auto line = static_cast<std::size_t>(error.mark.line);
    const std::string_view faulty = line < lines.size() ? lines[line] : "";
    if (has_text(faulty.substr(0, faulty.find_first_not_of(" \t")), "\t"))
      cause += " (YAML indents with spaces, not tabs)";
    if (faulty.starts_with("```")) cause = "remove the Markdown code fence";
    throw InputError(error.mark.line + 1, "invalid YAML or JSON: " + cause);
  }
}

}  // namespace rcg::config
