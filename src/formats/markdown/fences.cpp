#include "formats/markdown/fences.hpp"

#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// How far to look for the close of an outer fence, which keeps the work linear in the size of the file.
constexpr std::size_t fence_look_ahead = 1000;
constexpr int deepest_fence = 3;
constexpr std::string_view prose_languages[] = {"md", "markdown", "mdc", "mdx"};

class FenceScan {
 public:
  FenceScan(const Fence& opener, int indent, std::span<const Line> lines)
      : opener_(opener), indent_(indent), lines_(lines) {}

  FenceEnd end() const {
    std::size_t next = 0;
    while (next < lines_.size() && !peer_at(next)) ++next;
    std::size_t prose = 0;
    while (prose < next && !is_prose(prose)) ++prose;
    if (next == lines_.size()) return {prose, false};

    const bool runs_into_prose = prose < next && !contains(prose_languages, opener_.language);
    if (!names_language(next)) {
      const bool opens_next_block = runs_into_prose && looks_like_opener(next) && pairs_up_from(next);
      return opens_next_block ? FenceEnd{prose, false} : FenceEnd{next, true};
    }
    const auto outer = outer_close(next);
    if (outer && (!runs_into_prose || !looks_like_opener(*outer))) return {*outer, true};
    return {prose, false};
  }

 private:
  std::string_view text_at(std::size_t i) const { return i < lines_.size() ? trim(lines_[i].text) : ""; }

  // A fence that could close the opener, were it bare.
  bool peer_at(std::size_t i) const {
    const auto fence = to_fence(text_at(i));
    return fence && fence->character == opener_.character && fence->size >= opener_.size &&
           indent_of(lines_[i].text) < indent_ + 4;
  }

  bool names_language(std::size_t i) const { return text_at(i).find_first_not_of("`~") != std::string_view::npos; }

  bool looks_like_opener(std::size_t i) const {
    return i > 0 && (text_at(i - 1).empty() || text_at(i - 1).ends_with(':')) && !text_at(i + 1).empty();
  }

  // Whether the fences from `first` on make whole blocks when `first` opens one.
  bool pairs_up_from(std::size_t first) const {
    bool open = false;
    for (auto i = first; i < lines_.size() && i < first + fence_look_ahead; ++i) {
      if (!peer_at(i)) continue;
      if (names_language(i)) return !open;
      open = !open;
    }
    return !open;
  }

  std::optional<std::size_t> outer_close(std::size_t first_inner) const {
    int depth = 1;
    for (auto i = first_inner; i < lines_.size() && i < first_inner + fence_look_ahead; ++i) {
      if (peer_at(i)) depth += names_language(i) ? 1 : -1;
      if (depth == 0) return i;
      if (depth > deepest_fence) break;
    }
    return std::nullopt;
  }

  bool is_prose(std::size_t i) const {
    const auto text = with_plain_marker(text_at(i));
    if (text.empty() || indent_of(lines_[i].text) > indent_) return false;
    const bool after_gap = i > 0 && text_at(i - 1).empty();
    if (const auto level = heading_level(text)) {
      // One `#` is more often a comment.
      return level > 1 || (after_gap && (text_at(i + 1).empty() || marker_size(text_at(i + 1)) > 0));
    }
    const auto marker = marker_size(text);
    const auto words = std::string_view(text).substr(marker);
    if (words.empty() || is_lower(words[0]) || words.ends_with(';') || words.ends_with('{')) return false;
    if (marker > 0) return opener_.language != "diff" && split_words(words).size() > 1;
    const bool is_sentence = is_upper(words[0]) && words.ends_with('.') && split_words(words).size() > 2;
    return after_gap && (is_sentence || is_label(words));
  }

  const Fence& opener_;
  int indent_;
  std::span<const Line> lines_;
};

}  // namespace

std::optional<Fence> to_fence(std::string_view text) {
  if (!text.starts_with("```") && !text.starts_with("~~~")) return std::nullopt;
  const auto size = std::min(text.find_first_not_of(text[0]), text.size());
  const auto info = trim(text.substr(size));
  if (has_text(info, text.substr(0, 1)) && text[0] == '`') return std::nullopt;
  return Fence{text[0], size, ascii_lower(info.substr(0, info.find_first_of(" \t{,:")))};
}

FenceEnd find_fence_end(const Fence& opener, int indent, std::span<const Line> below) {
  return FenceScan(opener, indent, below).end();
}

}  // namespace rcg::formats
