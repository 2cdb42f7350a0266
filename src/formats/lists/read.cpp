#include <fmt/format.h>

#include <set>

#include "formats/accept_comments.hpp"
#include "formats/copy_budget.hpp"
#include "formats/declared.hpp"
#include "formats/format.hpp"
#include "formats/lists/catalogue.hpp"
#include "formats/lists/other_products.hpp"
#include "formats/lists/scalar.hpp"
#include "rcg/config/input.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

using config::plain_key;
using config::Value;

// An entry's text is under the first of these that it has.
constexpr std::string_view text_keys[] = {"text",      "rule",    "instruction", "directive",
                                          "statement", "content", "description"};
constexpr std::string_view list_keys[] = {"rules", "instructions", "guidelines", "directives"};
constexpr std::string_view scope_keys[] = {"scope", "globs", "glob", "paths", "applyto", "appliesto", "files"};
// For people to read.
constexpr std::string_view remark_keys[] = {"version", "$schema", "title",    "rationale", "reason",
                                            "why",     "note",    "notes",    "example",   "examples",
                                            "author",  "owner",   "severity", "metadata",  "source"};

template <class Keys>
const Value* member_under(const Value& map, const Keys& keys) {
  for (const auto key : keys) {
    for (const auto& member : map.items) {
      if (plain_key(member.key) == key) return &member;
    }
  }
  return nullptr;
}

Setting setting_of(const Value& member) {
  Setting setting{plain_key(member.key), {}, member.kind == Value::Kind::list, member.line};
  if (!member.text.empty()) setting.values.push_back(member.text);
  for (const auto& item : member.items) {
    if (!item.text.empty()) setting.values.push_back(item.text);
  }
  return setting;
}

std::optional<Modality> to_modality(std::string_view written) {
  const auto word = plain_key(written);
  for (const auto modality :
       {Modality::must, Modality::must_not, Modality::should, Modality::should_not, Modality::may}) {
    if (word == plain_key(name_of(modality))) return modality;
  }
  if (word == "always" || word == "required") return Modality::must;
  if (word == "never" || word == "forbidden") return Modality::must_not;
  return std::nullopt;
}

class ListReader {
 public:
  explicit ListReader(std::string_view text) : placer_(text) {}

  Document read(const Value& root) && {
    is_catalogue_ = has_relations(root);
    read_value(root, {});
    return std::move(document_);
  }

 private:
  // What an entry inherits from the groups around it.
  struct Group {
    std::vector<std::string> headings;
    Declared declared;
  };

  void read_value(const Value& value, Group group) {
    budget_.spend(weight_of(group.headings, group.declared), value.line);
    const bool is_named = !value.key.empty() && !contains(list_keys, plain_key(value.key));
    if (value.kind == Value::Kind::scalar) {
      group.declared.name = is_named ? value.key : "";
      if (is_named) group.headings.push_back(value.key);
      return add(value.text, value.offset, group);
    }
    if (value.kind == Value::Kind::map && member_under(value, list_keys) == nullptr) {
      if (const auto* text = member_under(value, text_keys); text != nullptr && text->items.empty()) {
        group.declared.name = value.key;
        return read_entry(value, *text, std::move(group));
      }
      // YAML takes the unquoted "- Never do this: it breaks" for a map.
      const auto* only = value.key.empty() && value.items.size() == 1 ? value.items.data() : nullptr;
      if (only != nullptr && only->items.empty() && (has_text(only->key, " ") || is_upper(only->key[0]))) {
        return add(only->key + ": " + only->text, value.offset, group);
      }
    }
    if (is_named) group.headings.push_back(value.key);
    read_group(value, std::move(group));
  }

  void read_group(const Value& value, Group group) {
    const bool has_list = member_under(value, list_keys) != nullptr;
    std::vector<const Value*> children;
    for (const auto& member : value.items) {
      const auto key = plain_key(member.key);
      if (has_list && (key == "name" || key == "category") && !member.text.empty())
        group.headings.push_back(member.text);
      if (read_property(member, group.declared) || contains(remark_keys, key) || key == "description") continue;
      const bool is_field = has_list || (value.key.empty() && value.kind == Value::Kind::map);
      if ((is_field && member.kind == Value::Kind::scalar && !contains(list_keys, key)) ||
          (has_list && is_relation(member))) {
        ignore(member);
      } else {
        children.push_back(&member);
      }
    }
    group.declared.name.clear();
    if (children.empty() && value.kind == Value::Kind::map) warn_of_no_text(value);
    for (const auto* child : children) read_value(*child, group);
  }

  void read_entry(const Value& entry, const Value& text, Group group) {
    int unknown = 0;
    for (const auto& member : entry.items) {
      const auto key = plain_key(member.key);
      if (read_provenance(member, group.declared)) continue;
      if (is_relation(member)) {
        read_relation(member, group.declared, document_.diagnostics);
        continue;
      }
      if (&member == &text || read_property(member, group.declared) || contains(remark_keys, key) ||
          key == "description")
        continue;
      ignore(member);
      ++unknown;
    }
    // Any record can have a description.
    const bool is_other_record = unknown > 1 && plain_key(text.key) == "description" && !is_catalogue_;
    if (trim(text.text).empty() || is_other_record) return warn_of_no_text(entry);
    add(text.text, text.offset, group);
  }

  bool read_property(const Value& member, Declared& declared) {
    const auto setting = setting_of(member);
    if (setting.key == "id" || setting.key == "ruleid" || setting.key == "name") {
      if (setting.key != "name" || declared.name.empty()) declared.name = member.text;
    } else if (setting.key == "modality") {
      declared.modality = to_modality(member.text);
      if (!declared.modality) warn(member.line, "`modality` must be MUST, MUST_NOT, SHOULD, SHOULD_NOT or MAY");
    } else if (setting.key == "tags" || setting.key == "category") {
      declared.tags.insert(declared.tags.end(), setting.values.begin(), setting.values.end());
      if (setting.key == "category") declared.category = join(setting.values, ", ");
    } else if (contains(scope_keys, setting.key)) {
      std::vector<std::string> problems;
      declared.globs = to_globs(setting.values, problems);
      budget_.spend(weight_of(declared.globs), member.line);
      const auto word = plain_key(member.text);
      if (setting.values.empty() || word == "global" || word == "all" || word == "project") declared.globs.clear();
      for (const auto& problem : problems) warn(member.line, problem);
    } else {
      return read_rank(setting, declared, document_.diagnostics);
    }
    return true;
  }

  void add(std::string_view text, std::size_t offset, const Group& group) {
    auto passage = placer_.place(text, offset);
    passage.headings = group.headings;
    passage.declared = group.declared;
    if (!passage.text.empty()) document_.passages.push_back(std::move(passage));
  }

  void ignore(const Value& member) {
    if (!ignored_keys_.insert(member.key).second) return;
    document_.diagnostics.push_back({{"", member.line, member.line},
                                     "ignored_setting",
                                     Level::note,
                                     fmt::format("rcg does not read the key `{}`", member.key)});
  }

  void warn_of_no_text(const Value& entry) { warn(entry.line, "this entry has no `text`, so rcg skips it"); }

  void warn(int line, const std::string& message) {
    document_.diagnostics.push_back({{"", line, line}, "bad_entry", Level::warning, message});
  }

  ScalarPlacer placer_;
  bool is_catalogue_ = false;
  Document document_;
  std::set<std::string> ignored_keys_;
  CopyBudget budget_;
};

// Half the entries at least are phrases, not names or values. Scripts without spaces count by length.
bool holds_prose(const std::vector<Passage>& passages) {
  const auto phrases = std::ranges::count_if(passages, [](const Passage& passage) {
    return split_words(passage.text).size() > 1 || !is_ascii(passage.text.back());
  });
  return 2 * static_cast<std::size_t>(phrases) >= passages.size();
}

std::vector<Comment> yaml_comments(std::string_view text) {
  std::vector<Comment> comments;
  int number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
    const auto mark = line.starts_with('#') ? 0 : line.find(" #");
    if (mark != std::string_view::npos)
      comments.push_back({std::string(line.substr(line.find('#', mark) + 1)), number});
  }
  return comments;
}

Document foreign(const char* cause) {
  Document document;
  document.header.content = Header::Content::foreign;
  document.header.problem = {
      {}, "not_a_rule_list", Level::note, fmt::format("this file was not read as a list of agent rules: {}", cause)};
  return document;
}

}  // namespace

Document read_rule_list(std::string_view text) {
  if (is_for_another_product(text)) return foreign("it is a template, or has keys such as `expr` or `pattern`");
  const auto root = config::parse_yaml(text);
  auto document = ListReader(text).read(root);
  const bool is_list = root.kind == Value::Kind::list || member_under(root, list_keys) != nullptr;
  const auto is_group = [](const Value& member) { return member.kind == Value::Kind::list || member.key == "version"; };
  if (!is_list && (root.kind == Value::Kind::scalar || !std::ranges::all_of(root.items, is_group))) {
    return foreign("it is neither a list nor has a `rules` key");
  }
  const bool read_none = document.passages.empty() && !document.diagnostics.empty();
  if (read_none || !holds_prose(document.passages)) return foreign("its entries are not sentences under `text`");
  report_repeated_ids(document);
  attach_accept_comments(yaml_comments(text), document);
  return document;
}

}  // namespace rcg::formats
