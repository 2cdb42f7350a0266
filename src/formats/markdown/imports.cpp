#include "formats/markdown/imports.hpp"

#include <set>

#include "formats/import_target.hpp"
#include "formats/markdown/lines.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t longest_import = 500;

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const auto start = text.find(open);
  const auto end = start == std::string_view::npos ? start : text.find(close, start);
  return end == std::string_view::npos ? "" : trim(text.substr(start + open.size(), end - start - open.size()));
}

// Up to white space that is not escaped, less the punctuation of the sentence around it.
std::string bare_path(std::string_view text) {
  for (const std::string_view stop : {"，", "。", "）", "、", "：", "](", "|"}) text = text.substr(0, text.find(stop));
  std::string path;
  for (std::size_t i = 0; i < text.size() && !is_space(text[i]); ++i) {
    if (text.substr(i, 2) == "\\ ") ++i;
    path += text[i] == '\\' ? '/' : text[i];
  }
  path.erase(path.find_last_not_of(".,;:!?)]*_\"'") + 1);
  return path;
}

Import import_at(std::string_view line, std::size_t at) {
  const auto text = line.substr(at, longest_import);
  if (text.starts_with("#[[file:"))
    return {std::string(between(text, "#[[file:", "]]")), Import::Spelling::file_reference};
  // After a letter it is an e-mail address or a version.
  if (text[0] != '@' || (at > 0 && !has_text(" \t(*_|[", line.substr(at - 1, 1)))) return {};
  if (text.starts_with("@[")) return {std::string(between(text, "](", ")")), Import::Spelling::at_link};
  Import import{bare_path(text.substr(1)), Import::Spelling::at_path};
  import.stands_alone = (at == 0 || is_space(line[at - 1])) && split_words(text).front().substr(1) == import.target;
  return import;
}

}  // namespace

bool ends_with_import(std::string_view text) {
  text = trim(text);
  const auto word = text.substr(text.find_last_of(" \t\n\v\f\r") + 1);
  return !word.empty() && !word.ends_with(':') && may_name_a_document(import_at(word, 0));
}

std::vector<Import> find_imports(const std::vector<Passage>& passages) {
  std::vector<Import> imports;
  std::set<std::string> seen;
  for (const auto& passage : passages) {
    if (passage.kind == PassageKind::code_block || (!has_text(passage.text, "@") && !has_text(passage.text, "#[[")))
      continue;
    const auto text = blank_code_spans(passage.text);
    int number = passage.line;
    for (const auto line : split(text, '\n')) {
      for (auto at = line.find_first_of("@#"); at != std::string_view::npos; at = line.find_first_of("@#", at + 1)) {
        auto found = import_at(line, at);
        found.line = number;
        found.fills_line = at == 0 && line.size() <= longest_import && split_words(line).size() == 1;
        if (may_name_a_document(found) && seen.insert(found.target).second) imports.push_back(std::move(found));
      }
      ++number;
    }
  }
  return imports;
}

}  // namespace rcg::formats
