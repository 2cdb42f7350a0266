#include "rcg/review/keys.hpp"

#include <unordered_set>

#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::review {
namespace {

constexpr std::size_t kKeyDigits = 10;

// Chinese and Japanese wrap between any two characters. Their first bytes in UTF-8 are from this one up.
constexpr unsigned char kFirstWideByte = 0xE3;

bool is_wide(char first_byte) { return static_cast<unsigned char>(first_byte) >= kFirstWideByte; }

}  // namespace

std::string unwrapped(std::string_view text) {
  std::string joined;
  joined.reserve(text.size());
  for (const std::string_view word : split_words(text)) {
    const bool follows_wide = joined.size() >= 3 && is_wide(joined[joined.size() - 3]);
    if (!joined.empty() && !(follows_wide && is_wide(word.front()))) joined += ' ';
    joined += word;
  }
  return joined;
}

std::string key_of(std::string_view identity) { return content_hash(identity).substr(0, kKeyDigits); }

KeyedCorpus::KeyedCorpus(const Corpus& corpus) : corpus_(corpus) {
  const std::vector<Statement>& statements = corpus.statements;
  texts_.reserve(statements.size());
  contexts_.reserve(statements.size());
  const auto held = [&](std::string words, const std::string* likely) {
    if (likely != nullptr && *likely == words) return likely;
    return kept_.emplace_back(std::make_unique<const std::string>(std::move(words))).get();
  };
  std::vector<std::size_t> above;  // the latest statement at each lesser depth
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    if (i > 0 && statements[i - 1].place.file != statement.place.file) above.clear();
    while (!above.empty() && statements[above.back()].context.size() >= statement.context.size()) above.pop_back();
    std::string lead = unwrapped(statement.innermost_heading());
    if (!above.empty() && statement.context.back().role == Phrase::Role::lead_in)
      lead += (lead.empty() ? "" : " > ") + text(above.back());
    texts_.push_back(held(unwrapped(statement.text), &statement.text));
    contexts_.push_back(held(std::move(lead), i > 0 ? contexts_.back() : nullptr));
    above.push_back(i);
  }
}

std::string KeyedCorpus::wording_key(std::size_t statement) const {
  return key_of(context(statement) + '\n' + text(statement));
}

std::string KeyedCorpus::audience(std::size_t statement) const {
  const Statement& said = corpus_.statements[statement];
  return corpus_.file(said.place.file)->mode + '\n' + join(said.scope->globs, "\n");
}

std::string KeyedCorpus::identity(std::size_t statement) const {
  // A step also says what it comes after.
  const bool follows_step =
      statement > 0 && corpus_.statements[statement].is_step && corpus_.statements[statement - 1].is_step;
  return join({text(statement), context(statement), follows_step ? text(statement - 1) : "", audience(statement)},
              "\n");
}

std::vector<bool> changed_since(const KeyedCorpus& base, const KeyedCorpus& head) {
  std::unordered_set<std::string> before;
  for (std::size_t i = 0; i < base.size(); ++i) before.insert(base.identity(i));
  std::vector<bool> changed(head.size());
  for (std::size_t i = 0; i < head.size(); ++i) changed[i] = !before.contains(head.identity(i));
  return changed;
}

}  // namespace rcg::review
