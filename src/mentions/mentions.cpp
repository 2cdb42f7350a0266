#include "rcg/mentions/mentions.hpp"

#include <algorithm>
#include <map>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

constexpr std::size_t kLongestSite = 2000;
constexpr int kMostLeadIns = 4;

void read_sentence(const Site& site) {
  std::string folder;
  for (const Marked& span : code_spans(site.text)) {
    const std::string_view code = trim(span.inner);
    // A link's text stands for its target.
    if (site.prose_before(span.whole).ends_with('[') && site.prose_after(span.whole).starts_with("](")) continue;
    if (has_text(code, "](")) continue;
    read_symbol(site, code);
    if (has_text(code, " ")) {
      read_commands(site, code, folder);
    } else {
      read_path(site, code, Mention::Form::code);
    }
  }
  for (const Marked& link : link_targets(site.text)) {
    const bool is_in_code = site.prose[offset_in(site.text, link.whole)] == kBlank;
    if (!is_in_code) read_path(site, link.inner, Mention::Form::link);
  }
  for (const std::string_view word : bare_paths(site.prose))
    read_path(site, site.text.substr(offset_in(site.prose, word), word.size()), Mention::Form::prose);
  read_tools(site);
  read_versions(site);
  read_setting(site);
  read_default_branch(site);
}

std::vector<std::string> folders_in(std::string_view text) {
  std::vector<std::string> folders;
  if (!has_text(text, "/")) return folders;
  static const Pattern folder(R"((?<![\w./:-])(?:\./|/)?([\w.@-]+(?:/[\w.@-]+)*/|[\w.@-]+(?:/[\w.@-]+)+)(?![\w./-]))");
  for (const Pattern::Match& match : folder.find_all(text)) {
    if (!has_known_extension(match[1])) folders.emplace_back(match[1]);
  }
  return folders;
}

std::string_view without_comment(std::string_view line) {
  if (!has_text(line, "#") && !has_text(line, "//")) return line;
  static const Pattern comment(R"((?:\A\s*|\s)(?:#|//)(?=\s))");
  const auto sign = comment.find(line);
  return sign ? line.substr(0, offset_in(line, (*sign)[0])) : line;
}

class MentionFinder {
 public:
  explicit MentionFinder(const std::vector<Passage>& passages) : passages_(passages) {}

  std::vector<Mention> run() && {
    for (const Passage& passage : passages_) {
      if (!passage.declared.controls.empty() || passage.kind == PassageKind::description) continue;
      const std::size_t first = found_.size();
      if (passage.kind == PassageKind::code_block) {
        read_block(passage, surroundings_of(passage));
      } else {
        read_prose(passage, surroundings_of(passage));
      }
      // An entry's text is not its source, so its lines cannot be counted.
      for (std::size_t i = first; passage.kind == PassageKind::entry && i < found_.size(); ++i)
        found_[i].line = passage.line;
    }
    return std::move(found_);
  }

 private:
  const Surroundings& said_by(std::string_view text) {
    const auto [known, is_new] = said_.try_emplace(text);
    if (!is_new || text.size() > kLongestSite) return known->second;
    known->second.add(with_code_blanked(text));
    known->second.folders = folders_in(text);
    return known->second;
  }

  Surroundings surroundings_of(const Passage& passage) {
    Surroundings around;
    const auto take = [&](std::string_view text) {
      const Surroundings& said = said_by(text);
      around.stance = std::max(around.stance, said.stance);
      around.tells_of_making |= said.tells_of_making;
      around.lists_requirements |= said.lists_requirements;
      around.folders.insert(around.folders.end(), said.folders.begin(), said.folders.end());
    };
    int parent = passage.parent;
    for (int depth = 0; parent >= 0 && depth < kMostLeadIns; ++depth, parent = passages_[parent].parent)
      take(passages_[parent].text);
    std::for_each(passage.headings.rbegin(), passage.headings.rend(), take);
    for (const std::string& column : passage.columns) take(column);
    return around;
  }

  void read_prose(const Passage& passage, const Surroundings& around) {
    const std::string_view text = passage.text;
    const std::string prose = with_code_blanked(text);
    std::size_t start = 0;
    int line = passage.line;
    for (const std::size_t end :
         passage.kind == PassageKind::table_row ? std::vector{text.size()} : sentence_ends(prose)) {
      const std::string_view sentence = text.substr(start, end - start);
      if (sentence.size() <= kLongestSite)
        read_sentence({sentence, std::string_view(prose).substr(start, end - start), line, ++groups_, around, found_});
      line += static_cast<int>(std::ranges::count(sentence, '\n'));
      start = end;
    }
  }

  void read_block(const Passage& block, const Surroundings& around) {
    const std::vector<std::string_view> lines = split(block.text, '\n');
    const bool is_shell = block.language.empty() || contains(words("commands", "shells"), block.language);
    if ((is_shell || block.language == "tree") && read_diagram(block, lines, around)) return;
    const bool is_source = !is_shell && !contains(words("commands", "other fences"), block.language);
    Surroundings below_comment = around;
    std::string folder;
    for (std::size_t row = 0; row < lines.size() && (is_shell || is_source); ++row) {
      const std::string_view line = lines[row];
      if (line.size() > kLongestSite) continue;
      const std::string_view code = without_comment(line);
      const std::string prose = std::string(code.size(), kBlank) + with_code_blanked(line.substr(code.size()));
      if (trim(code).empty()) {
        // In a shell each comment starts afresh, while a bad example of code may have comments of its own.
        if (is_shell) below_comment = around;
        below_comment.add(prose);
        continue;
      }
      const Site site{line, prose, block.line + static_cast<int>(row), ++groups_, below_comment, found_};
      if (is_shell) {
        read_commands(site, code, folder);
        read_tools(site);
      } else {
        read_source_line(site, code);
      }
    }
  }

  bool read_diagram(const Passage& block, const std::vector<std::string_view>& lines, const Surroundings& around) {
    const std::vector<DiagramEntry> entries =
        block.text.size() > 100 * kLongestSite ? std::vector<DiagramEntry>() : entries_of_diagram(lines);
    ++groups_;
    if (entries.empty()) return false;
    static const Pattern alternative(R"(\A\s*(?:#|//)\s*(?i:or|alternatively)\b)");
    const auto other_layout =
        std::ranges::find_if(lines, [](std::string_view line) { return alternative.is_in(line); });
    for (const DiagramEntry& entry : entries) {
      const std::string_view line = lines[entry.row];
      const std::size_t end = offset_in(line, entry.written) + entry.written.size();
      const std::string prose = std::string(end, kBlank).append(line.substr(end));
      const Site site{line, prose, block.line + static_cast<int>(entry.row), groups_, around, found_};
      Mention& path = site.add(Mention::Kind::path, Mention::Form::diagram, entry.path, entry.written);
      path.folders = around.folders;
      if (is_stand_in(entry.written)) doubt(path);
      if (static_cast<std::ptrdiff_t>(entry.row) > other_layout - lines.begin())
        path.stance = std::max(path.stance, Mention::Stance::loose);
    }
    return true;
  }

  const std::vector<Passage>& passages_;
  std::map<std::string_view, Surroundings> said_;
  std::vector<Mention> found_;
  int groups_ = 0;
};

}  // namespace

std::vector<Mention> find_mentions(const std::vector<Passage>& passages) { return MentionFinder(passages).run(); }

}  // namespace rcg::mentions
