#include "rcg/review/sheets.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/review/keys.hpp"
#include "rcg/support/paths.hpp"
#include "review/lines.hpp"

namespace rcg::review {
namespace {

// Beside its permissions, a settings file may hold keys and tokens, which are no business of a reader's.
bool may_hold_secrets(const RuleFile& file, const std::vector<std::size_t>& statements, const Corpus& corpus) {
  const std::string extension = extension_of(file.path);
  return extension != ".rego" && extension != ".cedar" &&
         (extension.starts_with(".json") || extension == ".toml" || std::ranges::any_of(statements, [&](std::size_t i) {
            return !corpus.statements[i].declared->controls.empty();
          }));
}

std::vector<std::string> statements_as_lines(const std::vector<std::size_t>& statements, const Corpus& corpus) {
  std::vector<std::string> lines;
  for (const std::size_t index : statements) {
    const Statement& statement = corpus.statements[index];
    lines.resize(std::max(lines.size(), static_cast<std::size_t>(std::max({statement.place.end_line, 1}))));
    std::string& line = lines[static_cast<std::size_t>(std::max(statement.place.line, 1)) - 1];
    line += fmt::format("{}{}{}{}", line.empty() ? "" : "; ", statement.section, statement.section.empty() ? "" : ": ",
                        unwrapped(statement.text));
  }
  return lines;
}

}  // namespace

std::vector<Sheet> sheets_of(const Corpus& corpus, FileSet& files) {
  std::map<std::string_view, std::vector<std::size_t>> by_file;
  for (std::size_t i = 0; i < corpus.statements.size(); ++i) by_file[corpus.statements[i].place.file].push_back(i);
  std::vector<Sheet> sheets;
  std::map<std::vector<std::string>, std::size_t> by_text;
  for (const auto& [path, statements] : by_file) {
    const RuleFile& file = *corpus.file(path);
    std::vector<std::string> lines;
    if (!may_hold_secrets(file, statements, corpus)) lines = lines_of(files, file.path);
    const bool is_verbatim = !lines.empty();
    if (!is_verbatim) lines = statements_as_lines(statements, corpus);
    const auto [known, is_new] = by_text.try_emplace(lines, sheets.size());
    if (is_new) sheets.push_back({.lines = std::move(lines), .is_verbatim = is_verbatim});
    Sheet& sheet = sheets[known->second];
    sheet.files.push_back(&file);
    sheet.statements.insert(sheet.statements.end(), statements.begin(), statements.end());
  }
  // What is always loaded comes first, as it does for an agent.
  std::ranges::stable_sort(sheets, {}, [](const Sheet& sheet) {
    return std::pair(sheet.files.front()->task, sheet.files.front()->scope.activation);
  });
  return sheets;
}

}  // namespace rcg::review
