#include "detect/claim.hpp"

#include <map>

#include "rcg/detect/pair.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::detect {
namespace {

struct PathVocabulary {
  std::multimap<std::string, Facet, std::less<>> by_word;
  std::map<std::string_view, std::string> language_by_extension;

  PathVocabulary() {
    const auto table = vocabulary::table("facets");
    for (const auto& row : table["extensions"].rows) {
      for (const auto extension : row.items) language_by_extension[extension] = row.key;
    }
    for (const auto name : table["traits"].items("in paths")) {
      for (const auto& row : table[name].rows) {
        for (auto word : row.items) {
          if (word.starts_with('!')) word.remove_prefix(1);
          by_word.emplace(word, Facet{std::string(name), std::string(row.key), false});
        }
      }
    }
  }

  void add_words(std::string_view path, std::vector<Facet>& facets) const {
    auto spaced = ascii_lower(path);
    std::replace_if(
        spaced.begin(), spaced.end(), [](char c) { return !is_alnum(c); }, ' ');
    for (auto word : split_words(spaced)) {
      if (!by_word.contains(word) && word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
      for (auto [entry, end] = by_word.equal_range(word); entry != end; ++entry) {
        if (word.size() > 1 && !contains(facets, entry->second)) facets.push_back(entry->second);
      }
    }
  }
};

bool has_facet(const std::vector<Facet>& facets, const std::string& name) {
  return std::any_of(facets.begin(), facets.end(), [&](const Facet& facet) { return facet.name == name; });
}

// What every one of the globs says of the files it matches. `stated` marks these as certain.
std::vector<Facet> facets_of_globs(const std::vector<std::string>& globs, const PathVocabulary& words) {
  std::vector<std::vector<Facet>> each(globs.size());
  for (std::size_t i = 0; i < globs.size(); ++i) {
    const std::string_view glob = globs[i];
    const auto dot = glob.rfind('.');
    const auto language = words.language_by_extension.find(dot == std::string::npos ? "" : glob.substr(dot + 1));
    words.add_words(glob.substr(0, language == words.language_by_extension.end() ? glob.size() : dot), each[i]);
    std::erase_if(each[i], [](const Facet& facet) { return facet.name == "language"; });
    if (language != words.language_by_extension.end()) each[i].push_back({"language", language->second, false});
  }
  std::vector<Facet> facets;
  for (const auto& found : each) {
    for (const auto& facet : found) {
      const bool everywhere =
          std::all_of(each.begin(), each.end(), [&](const auto& other) { return has_facet(other, facet.name); });
      if (everywhere && !contains(facets, facet)) facets.push_back(facet);
    }
  }
  return facets;
}

std::string_view folder_holding(const std::vector<std::string>& globs) {
  std::string_view common = globs.empty() ? std::string_view() : globs.front();
  common = common.substr(0, common.find_first_of("*?[{\\"));
  for (const auto& glob : globs) {
    const auto end = std::mismatch(common.begin(), common.end(), glob.begin(), glob.end()).first;
    common = common.substr(0, static_cast<std::size_t>(end - common.begin()));
  }
  return common.substr(0, common.rfind('/') + 1);
}

void add_missing(std::vector<Facet>& facets, const std::vector<Facet>& more) {
  const auto known = facets;
  std::copy_if(more.begin(), more.end(), std::back_inserter(facets),
               [&](const Facet& facet) { return !has_facet(known, facet.name); });
}

}  // namespace

std::vector<Facet> facets_of_path(const std::string& path) {
  static const PathVocabulary words;
  return facets_of_globs({path}, words);
}

Claims collect_claims(const Corpus& corpus) {
  static const PathVocabulary words;
  Claims claims;
  std::size_t file = 0;
  std::vector<Facet> inherited;
  for (std::size_t index = 0; index < corpus.statements.size(); ++index) {
    const auto& rule = corpus.statements[index];
    while (corpus.files.at(file).path != rule.place.file) ++file;
    if (index == 0 || rule.place.file != corpus.statements[index - 1].place.file ||
        rule.scope != corpus.statements[index - 1].scope) {
      inherited = facets_of_globs(rule.scope.globs, words);
      const std::string_view path = rule.place.file;
      std::vector<Facet> named;
      const auto name = path.substr(path.rfind('/') + 1);
      words.add_words(name.substr(0, name.rfind('.')), named);
      // A file that is picked for a task is known by its folder: skills/python-tests/, rules/style/java/.
      const auto folder = path.substr(0, path.size() - name.size() - (name == path ? 0 : 1));
      if (rule.scope.activation >= Activation::model) words.add_words(folder.substr(folder.rfind('/') + 1), named);
      add_missing(inherited, named);
    }
    if (!rule.declared.controls.empty()) continue;
    for (const auto& clause : rule.clauses) {
      claims.push_back(
          {&clause, &rule, &corpus.files[file], index, file, clause.facets, folder_holding(rule.scope.globs)});
      add_missing(claims.back().facets, inherited);
    }
  }
  return claims;
}

}  // namespace rcg::detect
