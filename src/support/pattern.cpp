#include "rcg/support/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stdexcept>

#include "rcg/support/text.hpp"

namespace rcg {
namespace {

constexpr std::uint32_t kMostGroups = 16;

PCRE2_SPTR as_units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

// Machine code searches several times as fast as the interpreter, but making it costs as much as a hundred short
// searches, and most patterns see fewer. The two have different limits, which only a long text reaches, so such a text
// always gets the same one.
class Compiled {
 public:
  explicit Compiled(pcre2_code* code) : interpreted_(code, pcre2_code_free) {}

  const pcre2_code* code_for(std::string_view text) {
    constexpr std::size_t kLongText = 512;
    constexpr int kManySearches = 100;
    if (text.size() < kLongText && searches_.load(std::memory_order_relaxed) < kManySearches) {
      searches_.fetch_add(1, std::memory_order_relaxed);
      return interpreted_.get();
    }
    std::call_once(made_native_, [&] {
      // A copy, since another thread may be searching with the original.
      native_.reset(pcre2_code_copy(interpreted_.get()));
      // Where the system forbids it, the copy is interpreted.
      pcre2_jit_compile(native_.get(), PCRE2_JIT_COMPLETE);
      searches_ = kManySearches;
    });
    return native_.get();
  }

 private:
  using Code = std::unique_ptr<pcre2_code, void (*)(pcre2_code*)>;

  Code interpreted_;
  Code native_{nullptr, pcre2_code_free};
  std::atomic<int> searches_ = 0;
  std::once_flag made_native_;
};

}  // namespace

Pattern::Pattern(const std::string& expression) {
  const std::string bounded = "(*LIMIT_MATCH=1000000)(*ANYCRLF)" + expression;
  int error = 0;
  PCRE2_SIZE at = 0;
  pcre2_code* code = pcre2_compile(as_units(bounded), bounded.size(), PCRE2_MULTILINE, &error, &at, nullptr);
  if (code == nullptr) throw std::logic_error("bad pattern: " + expression);
  code_ = std::make_shared<Compiled>(code);
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, std::size_t from) const {
  thread_local const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create(kMostGroups, nullptr), pcre2_match_data_free);
  if (from >= text.size()) return std::nullopt;
  const pcre2_code* code = static_cast<Compiled*>(code_.get())->code_for(text);
  const int filled = pcre2_match(code, as_units(text), text.size(), from, 0, data.get(), nullptr);
  if (filled <= 0) return std::nullopt;
  std::uint32_t groups = 0;
  pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(data.get());
  Match match(groups + 1);
  for (std::size_t i = 0; i < static_cast<std::size_t>(filled); ++i) {
    if (ends[2 * i] != PCRE2_UNSET) match[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
  }
  return match;
}

std::vector<Pattern::Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::size_t from = 0; std::optional<Match> match = find(text, from);) {
    from = offset_in(text, match->front()) + std::max<std::size_t>(match->front().size(), 1);
    matches.push_back(std::move(*match));
  }
  return matches;
}

std::string Pattern::literal(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (!is_alnum(c) && c > 0) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string Pattern::any_of(std::vector<std::string_view> texts) {
  std::ranges::stable_sort(texts, std::greater{}, &std::string_view::size);
  std::vector<std::string> choices(texts.size());
  std::ranges::transform(texts, choices.begin(), literal);
  return "(?:" + join(choices, "|") + ")";
}

}  // namespace rcg
