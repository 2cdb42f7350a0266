#include "formats/markdown/tidy.hpp"

#include "formats/markdown/fences.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr int code_indent = 4;
constexpr int deepest_quote = 8;
// Each costs a search to the end of the file.
constexpr int most_unclosed_fences = 100;

std::string spaces(int count) { return std::string(static_cast<std::size_t>(std::max(0, count)), ' '); }

class Tidier {
 public:
  Tidier(std::vector<Line> lines, const TagPeeler& peeler, std::vector<Diagnostic>& diagnostics, int quote_depth)
      : in_(std::move(lines)), peeler_(peeler), diagnostics_(diagnostics), quote_depth_(quote_depth) {}

  TidyText run() && {
    for (; at_ < in_.size(); ++at_) tidy_line();
    return std::move(out_);
  }

 private:
  // A list item or an indented run: the lines indented to `column` at least, which move `shift` columns to the left.
  struct Container {
    int column = 0;
    int shift = 0;
  };

  void tidy_line() {
    const int indent = indent_of(in_[at_].text);
    if (trim(in_[at_].text).starts_with('>') && quote_depth_ < deepest_quote) return tidy_quote(indent);
    if (!to_fence(trim(in_[at_].text))) remove_comments();
    if (trim(in_[at_].text).empty()) return emit("");

    const bool left_container = leave_containers(indent);
    const auto peeled = peeler_.peel(trim(in_[at_].text));
    if (peeled.starts_block) break_block(peeled.before);
    if (!peeled.text.empty()) tidy_text(with_plain_marker(peeled.text), indent, left_container);
    if (peeled.ends_block) break_block(peeled.after);
  }

  void tidy_text(const std::string& text, int indent, bool left_container) {
    const auto marker = marker_size(text);
    const auto fence = to_fence(std::string_view(text).substr(marker));
    const int excess = indent - containers_.back().column;
    const bool is_structure = marker > 0 || fence || heading_level(text) > 1 || at_start_;
    if ((after_tag_ && excess > 0) || (excess >= code_indent && is_structure && !in_indented_code_)) {
      containers_.push_back({indent, containers_.back().shift + excess});
    }
    after_tag_ = at_start_ = false;
    in_indented_code_ = indent - containers_.back().column >= code_indent && (in_indented_code_ || previous().empty());
    const auto margin = spaces(indent - containers_.back().shift);
    if (in_indented_code_) return emit(margin + std::string(trim(in_[at_].text)));

    if (would_join_paragraph(text, left_container)) emit("");
    if (marker > 0) containers_.push_back({indent + static_cast<int>(marker), containers_.back().shift});
    if (!fence) return emit(margin + text);
    tidy_fence(*fence, margin + text.substr(0, marker), indent + static_cast<int>(marker));
  }

  // Whether `text` starts a block of its own, although CommonMark would add it to the paragraph above.
  bool would_join_paragraph(std::string_view text, bool left_container) const {
    const auto above = previous();
    if (above.empty()) return false;
    if (text.starts_with("---")) return above.ends_with('.');
    if (is_digit(text[0]) && marker_size(text) > 0) return is_label(above);
    if (!is_label(text)) return false;
    const bool is_wrapped = is_alnum(above.back()) || above.back() == ',';
    return left_container || (!is_wrapped && list_follows());
  }

  bool list_follows() const {
    auto next = at_ + 1;
    if (next < in_.size() && trim(in_[next].text).empty()) ++next;
    return next < in_.size() && marker_size(with_plain_marker(trim(in_[next].text))) > 0;
  }

  // Writes the block between fences that nothing in it can close, indented so that it stays in its list item.
  void tidy_fence(const Fence& fence, const std::string& lead, int indent) {
    const auto below = std::span(in_).subspan(at_ + 1);
    const auto end = find_fence_end(fence, indent, below);
    if (!end.closed && ++unclosed_fences_ > most_unclosed_fences)
      throw config::LimitError(in_[at_].number, "more than 100 code fences are never closed");
    if (!end.closed) warn("unclosed_fence", "this code fence is never closed; rcg ends it where the prose resumes");
    std::size_t size = 3;
    for (const auto& line : below.first(end.code_lines)) {
      if (const auto inner = to_fence(trim(line.text))) size = std::max(size, inner->size + 1);
    }
    const std::string bar(size, '~');
    const auto margin = spaces(static_cast<int>(lead.size()));
    emit(lead + bar + " " + fence.language);
    for (const auto& line : below.first(end.code_lines)) {
      ++at_;
      emit(margin + std::string(without_indent(line.text, indent)));
    }
    if (end.closed) ++at_;
    emit(margin + bar);
  }

  void tidy_quote(int indent) {
    leave_containers(indent);
    std::vector<Line> inner;
    for (; at_ < in_.size() && trim(in_[at_].text).starts_with('>'); ++at_) {
      const auto text = to_lines(trim(in_[at_].text).substr(1)).front().text;
      inner.push_back({std::string(without_indent(text, 1)), in_[at_].number});
    }
    --at_;
    auto quoted = Tidier(std::move(inner), peeler_, diagnostics_, quote_depth_ + 1).run();
    out_.comments.insert(out_.comments.end(), quoted.comments.begin(), quoted.comments.end());
    for (auto& placed : quoted.tags) out_.tags.push_back({std::move(placed.tag), placed.before + out_.lines.size()});
    for (const auto& line : quoted.lines) out_.lines.push_back({container_margin() + "> " + line.text, line.number});
  }

  void remove_comments() {
    auto& text = in_[at_].text;
    if (!has_text(text, "<!--")) return;
    const auto outside_code = blank_code_spans(text);
    std::string kept;
    std::size_t from = 0;
    for (auto open = outside_code.find("<!--"); open != std::string::npos; open = outside_code.find("<!--", from)) {
      kept.append(text, from, open - from);
      const auto close = text.find("-->", open + 2);
      out_.comments.push_back({text.substr(open + 4, std::max(close, open + 4) - open - 4), in_[at_].number});
      if (close == std::string::npos) {
        from = remove_rest_of_comment(trim(kept).empty()) ? text.size() : open + 4;
        break;
      }
      from = close + 3;
    }
    text = kept.append(text, from);
  }

  // A comment that opens within a paragraph cannot outlast it.
  bool remove_rest_of_comment(bool is_block) {
    auto& searched = is_block ? no_block_close_before_ : no_inline_close_before_;
    auto last = std::max(at_ + 1, searched);
    const auto goes_on = [&] { return last < in_.size() && (is_block || !in_[last].text.empty()); };
    while (goes_on() && !has_text(in_[last].text, "-->")) ++last;
    if (!goes_on()) {
      searched = last;
      warn("unclosed_comment", "this comment is never closed; rcg reads the text after it as rules");
      return false;
    }
    for (auto i = at_ + 1; i <= last; ++i)
      out_.comments.back().text += ' ' + in_[i].text.substr(0, in_[i].text.find("-->"));
    for (auto i = at_ + 1; i < last; ++i) in_[i].text.clear();
    in_[last].text = std::string(trim(std::string_view(in_[last].text).substr(in_[last].text.find("-->") + 3)));
    return true;
  }

  void break_block(const std::vector<SectionTag>& tags) {
    emit("");
    for (const auto& tag : tags) out_.tags.push_back({tag, out_.lines.size()});
    // A rule ends the list, which would otherwise run on into the next section.
    if (std::ranges::any_of(tags, &SectionTag::closes)) emit(container_margin() + "___");
    after_tag_ = true;
    in_indented_code_ = false;
  }

  bool leave_containers(int indent) {
    const auto before = containers_.size();
    while (indent < containers_.back().column) containers_.pop_back();
    return containers_.size() < before;
  }

  std::string container_margin() const { return spaces(containers_.back().column - containers_.back().shift); }
  std::string_view previous() const { return out_.lines.empty() ? "" : trim(out_.lines.back().text); }
  void emit(std::string text) { out_.lines.push_back({std::move(text), in_[at_].number}); }

  void warn(const char* code, const char* message) {
    diagnostics_.push_back({{"", in_[at_].number, in_[at_].number}, code, Level::warning, message});
  }

  std::vector<Line> in_;
  const TagPeeler& peeler_;
  std::vector<Diagnostic>& diagnostics_;
  int quote_depth_;
  std::size_t at_ = 0;
  TidyText out_;
  std::vector<Container> containers_{{}};
  bool at_start_ = true;  // a file that starts indented was pasted so, and is no code
  int unclosed_fences_ = 0;
  bool after_tag_ = false;
  bool in_indented_code_ = false;
  // Where the last search for the end of a comment gave up, so that no line is searched twice.
  std::size_t no_block_close_before_ = 0;
  std::size_t no_inline_close_before_ = 0;
};

}  // namespace

TidyText tidy(std::vector<Line> lines, std::vector<Diagnostic>& diagnostics) {
  const TagPeeler peeler(lines);
  return Tidier(std::move(lines), peeler, diagnostics, 0).run();
}

}  // namespace rcg::formats
