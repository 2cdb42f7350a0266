#include <fmt/format.h>

#include "config/fields.hpp"
#include "rcg/config/config.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

// A term with its aliases, or a choice with its options.
struct WordGroup {
  std::string name;
  std::vector<std::string> words;
  int line = 0;
};

const std::vector<std::string_view> glossary_keys{"version", "terms", "choices", "exclusive", "glossary"};
const std::vector<std::string_view> name_keys{"term", "label", "name", "canonical", "choice"};
const std::vector<std::string_view> word_keys{"aliases", "alias", "synonyms", "options", "one_of"};
const std::vector<std::string_view> group_keys = [] {
  auto keys = name_keys;
  keys.insert(keys.end(), word_keys.begin(), word_keys.end());
  keys.insert(keys.end(), {"definition", "description"});  // for people to read
  return keys;
}();

bool is_spelled_in(const std::vector<std::string_view>& keys, std::string_view key) {
  return !key.empty() && plain_key(nearest(key, keys)) == plain_key(key);
}

void add_words(const Value& value, WordGroup& group) {
  for (const auto& item : scalars_of(value, value.key)) {
    for (const auto word : value.kind == Value::Kind::list ? std::vector{trim(item.text)} : split(item.text, ',')) {
      if (!trim(word).empty()) group.words.emplace_back(trim(word));
    }
  }
}

// "store: the service that keeps orders" defines the term; "store: shop, storefront" lists aliases.
bool is_definition(const Value& value) {
  constexpr std::size_t longest_alias = 3;
  const auto is_long = [](std::string_view piece) { return split_words(piece).size() > longest_alias; };
  return value.text.ends_with('.') || std::ranges::any_of(split(value.text, ','), is_long);
}

WordGroup to_group(const Value& value) {
  if (value.key.empty() && value.kind == Value::Kind::scalar) return {value.text, {}, value.line};
  WordGroup group{value.key, {}, value.line};
  if (value.kind != Value::Kind::map) {
    if (!is_definition(value)) add_words(value, group);
    return group;
  }
  if (value.key.empty() && value.items.size() == 1 && !is_spelled_in(group_keys, value.items[0].key)) {
    return to_group(value.items[0]);
  }
  for (const auto& member : members_of(value, "an entry")) {
    const auto key = one_of(member.key, group_keys, "key", member.line);
    if (contains(name_keys, key)) group.name = trim(member.text);
    if (contains(word_keys, key)) add_words(member, group);
  }
  return group;
}

std::vector<WordGroup> to_groups(const Value& section) {
  if (section.kind == Value::Kind::scalar) {
    throw InputError(section.line, "expected a list, or `name: [word, word]` pairs");
  }
  std::vector<WordGroup> groups;
  for (const auto& item : section.items) {
    if (plain_key(item.key) != "version") groups.push_back(to_group(item));
  }
  return groups;
}

void add_terms(const Value& section, Glossary& glossary) {
  for (auto& group : to_groups(section)) {
    if (group.name.empty() && !group.words.empty()) {
      group.name = group.words.front();
      group.words.erase(group.words.begin());
    }
    if (group.name.empty()) throw InputError(group.line, "a term needs a name");
    glossary.terms.push_back({group.name, group.words});
  }
}

void add_choices(const Value& section, Glossary& glossary) {
  for (auto& group : to_groups(section)) {
    if (group.words.size() < 2) throw InputError(group.line, "a choice needs a list of two options or more");
    glossary.choices.push_back({group.name.empty() ? join(group.words, " or ") : group.name, group.words});
  }
}

// Otherwise the whole file is the list of terms.
bool has_sections(const Value& root) {
  return std::ranges::any_of(root.items, [](const Value& member) {
    const auto key = nearest(member.key, glossary_keys);
    if (key.empty() || key == "version") return false;
    const auto is_nested = [](const Value& item) {
      return !item.items.empty() && !is_spelled_in(group_keys, item.key);
    };
    return is_spelled_in(glossary_keys, member.key) || std::ranges::any_of(member.items, is_nested);
  });
}

}  // namespace

void parse_glossary(std::string_view bytes, std::string_view path, Glossary& glossary) {
  auto extended = glossary;
  read_versioned(bytes, path, [&](const Value& root) {
    if (!has_sections(root)) {
      add_terms(root, extended);
      return;
    }
    for (const auto& member : members_of(root, "the glossary")) {
      const auto key = one_of(member.key, glossary_keys, "key", member.line);
      if (key == "terms" || key == "glossary") add_terms(member, extended);
      if (key == "choices" || key == "exclusive") add_choices(member, extended);
    }
  });
  glossary = std::move(extended);
}

std::string fingerprint(const Glossary& glossary) {
  std::string text;
  const auto add = [&](char kind, const std::string& name, const std::vector<std::string>& words) {
    text += fmt::format("{}{}:{}", kind, name.size(), name);
    for (const auto& word : words) text += fmt::format("{}:{}", word.size(), word);
  };
  for (const auto& term : glossary.terms) add('t', term.label, term.aliases);
  for (const auto& choice : glossary.choices) add('c', choice.name, choice.options);
  return content_hash(text);
}

}  // namespace rcg::config
