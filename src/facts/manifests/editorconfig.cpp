#include "facts/manifest.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::facts {

void read_editorconfig(Manifest& manifest) {
  static const Pattern extension(R"([A-Za-z]+)");
  const Value file = parse_ini(manifest.text());
  for (const Value& section : file.items) {
    std::vector<std::string> languages;
    for (const Pattern::Match& match : extension.find_all(section.key))
      languages.push_back(language_of_extension(match[0]));
    if (languages.empty()) languages.emplace_back();
    for (const std::string& language : languages) {
      const Value& length = at(section, "max_line_length");
      const Value& style = at(section, "indent_style");
      if (parse_number(length.text) > 0) manifest.setting(kLineLength, language, length);
      manifest.setting(kIndentation, language, style);
      if (style.text != "tab") manifest.setting(kIndentation, language, at(section, "indent_size"));
    }
  }
}

std::string language_of_extension(std::string_view extension) {
  static const auto& languages = vocabulary::table("manifests")["extensions"].rows;
  for (const vocabulary::Row& language : languages) {
    if (contains(language.items, extension)) return std::string(language.key);
  }
  return std::string(extension);
}

}  // namespace rcg::facts
