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

bool is_spelled_in(const std::vector<std::string_view>& keys, std::string_view key) {
  return !key.empty() && plain_key(nearest(key, keys)) == plain_key(key);
}

void add_words(const Value& value, WordGroup& group) {
  for (const auto& item : scalars_of(value)) {
    for (const auto word : value.kind == Value::Kind::list ? std::vector{trim(item.text)} : split(item.text, ',')) {
      if (!trim(word).empty()) group.words.emplace_back(trim(word));
    }
  }
}

constexpr Field<WordGroup> group_fields[] = {
    {{"term label name canonical choice", "", "The name of the term or choice"},
     [](const Value& member, WordGroup& group) { group.name = trim(member.text); }},
    {{"aliases alias synonyms options one_of", "[]", "The term's other names, or the choice's options"}, add_words},
    {{"definition description", "", "For people to read"}},
};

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
  if (value.key.empty() && value.items.size() == 1 && !is_spelled_in(names_in(group_fields), value.items[0].key)) {
    return to_group(value.items[0]);
  }
  read_fields(value, "an entry", group_fields, group);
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

constexpr Field<Glossary> glossary_fields[] = {
    {version_key},
    {{"terms glossary", "{}", "Names for one thing"}, add_terms},
    {{"choices exclusive", "{}", "Options of which only one can be taken"}, add_choices},
};

// Otherwise the whole file is the list of terms.
bool has_sections(const Value& root) {
  const std::vector<std::string_view> glossary_keys = names_in(glossary_fields);
  return std::ranges::any_of(root.items, [&](const Value& member) {
    const auto key = nearest(member.key, glossary_keys);
    if (key.empty() || key == "version") return false;
    const auto is_nested = [](const Value& item) {
      return !item.items.empty() && !is_spelled_in(names_in(group_fields), item.key);
    };
    return is_spelled_in(glossary_keys, member.key) || std::ranges::any_of(member.items, is_nested);
  });
}

}  // namespace

void parse_glossary(std::string_view bytes, std::string_view path, Glossary& glossary) {
  auto extended = glossary;
  read_versioned(bytes, path, [&](const Value& root) {
    if (has_sections(root)) {
      read_fields(root, "the glossary", glossary_fields, extended);
    } else {
      add_terms(root, extended);
    }
  });
  glossary = std::move(extended);
}

std::vector<KeyTable> keys_of_glossary() {
  return {table_of("glossary.yaml", glossary_fields), table_of("a term or choice", group_fields)};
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
