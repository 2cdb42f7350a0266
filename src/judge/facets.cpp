#include "judge/facets.hpp"

#include <map>

#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::judge {
namespace {

struct PathVocabulary {
  std::multimap<std::string, Facet, std::less<>> by_word;
  std::map<std::string_view, std::string> language_by_extension;
  std::vector<std::string_view> parts;

  PathVocabulary() {
    const auto& table = vocabulary::table("facets");
    parts = table["traits"].items("parts");
    for (const auto& row : table["extensions"].rows) {
      for (const auto extension : row.items) language_by_extension[extension] = row.key;
    }
    for (const auto name : table["traits"].items("in paths")) {
      for (const auto& row : table[name].rows) {
        for (const auto word : row.items)
          by_word.emplace(word.substr(word.starts_with('!') ? 1 : 0), Facet{std::string(name), std::string(row.key)});
      }
    }
  }

  void add_words(std::string_view path, std::vector<Facet>& facets) const {
    auto spaced = ascii_lower(path);
    std::ranges::replace_if(
        spaced, [](char c) { return !is_alnum(c); }, ' ');
    for (auto word : split_words(spaced)) {
      if (!by_word.contains(word) && word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
      for (auto [entry, end] = by_word.equal_range(word); entry != end; ++entry) {
        if (word.size() > 1 && !contains(facets, entry->second)) facets.push_back(entry->second);
      }
    }
  }
};

const PathVocabulary& path_vocabulary() {
  static const PathVocabulary words;
  return words;
}

bool has_facet(const std::vector<Facet>& facets, const std::string& name) {
  return std::ranges::find(facets, name, &Facet::name) != facets.end();
}

}  // namespace

std::vector<Facet> facets_of_globs(const std::vector<std::string>& globs) {
  const PathVocabulary& words = path_vocabulary();
  std::vector<std::vector<Facet>> each(globs.size());
  for (std::size_t i = 0; i < globs.size(); ++i) {
    const std::string_view glob = globs[i];
    const auto dot = glob.rfind('.');
    const auto language = words.language_by_extension.find(dot == std::string::npos ? "" : glob.substr(dot + 1));
    words.add_words(glob.substr(0, language == words.language_by_extension.end() ? glob.size() : dot), each[i]);
    std::erase_if(each[i], [](const Facet& facet) { return facet.name == "language"; });
    if (language != words.language_by_extension.end()) each[i].push_back({"language", language->second});
  }
  std::vector<Facet> facets;
  for (const auto& found : each) {
    for (const Facet& facet : found) {
      const bool is_everywhere =
          std::ranges::all_of(each, [&](const auto& other) { return has_facet(other, facet.name); });
      if (is_everywhere && !contains(facets, facet)) facets.push_back(facet);
    }
  }
  return facets;
}

std::vector<Facet> facets_of_file(const RuleFile& file, const Scope& scope) {
  auto globs = scope.globs;
  std::erase_if(globs, glob::is_negation);
  std::vector<Facet> facets = facets_of_globs(globs);
  const auto parts = split(file.path, '/');
  std::vector<Facet> named;
  path_vocabulary().add_words(parts.back().substr(0, parts.back().rfind('.')), named);
  // A file that is picked for a task is known by its folder: skills/python-tests/, rules/style/java/.
  if (scope.activation >= Activation::model && parts.size() > 1)
    path_vocabulary().add_words(parts[parts.size() - 2], named);
  add_missing(facets, named);
  return facets;
}

void add_missing(std::vector<Facet>& facets, const std::vector<Facet>& more) {
  const auto known = facets;
  std::ranges::copy_if(more, std::back_inserter(facets), [&](const Facet& facet) {
    return !has_facet(known, facet.name) && contains(path_vocabulary().parts, facet.name);
  });
}

std::string rival_facet(const std::vector<Facet>& a, const std::vector<Facet>& b) {
  for (const Facet& facet : a) {
    const auto is_shared = [&](const Facet& other) { return other.name == facet.name && contains(a, other); };
    if (has_facet(b, facet.name) && std::ranges::none_of(b, is_shared)) return facet.name;
  }
  return "";
}

}  // namespace rcg::judge
