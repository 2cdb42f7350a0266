#include "extract/outline.hpp"

#include "extract/phrases.hpp"
#include "extract/sentences.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kMostLeadIns = 4;
constexpr std::size_t kMostBeforeTitle = 2;  // passages

}  // namespace

Outline::Outline(const std::vector<Passage>& passages, WordPool& pool) : passages_(passages), pool_(pool) {
  const auto first = std::ranges::find(passages, PassageKind::heading, &Passage::kind);
  if (first == passages.end() || static_cast<std::size_t>(first - passages.begin()) > kMostBeforeTitle) return;
  const auto& last = passages.back().headings;
  if (!last.empty() && last.front() == first->text) title_ = &first->text;
}

bool Outline::is_under_title(const Passage& passage) const {
  return title_ != nullptr && !passage.headings.empty() && passage.headings.front() == *title_;
}

void Outline::clear() {
  entries_.clear();
  lead_ins_.clear();
  last_ = nullptr;
}

Outline::Entry& Outline::entry_for(std::string_view text, Role role) {
  const auto [entry, is_new] = entries_.try_emplace({text, role});
  if (is_new && text.size() <= longest_sentence)
    entry->second.frame = read_frame(tag(text, pool_).tokens, role, pool_.lexicon);
  return entry->second;
}

const Frame& Outline::frame_for(std::string_view text, Role role) { return entry_for(text, role).frame; }

Outline::Entry* Outline::lead_in_at(int index) {
  const auto [entry, is_new] = lead_ins_.try_emplace(index);
  const Passage& passage = passages_[index];
  // A paragraph that ends in a full stop is only the one before the list.
  if (!is_new ||
      (passage.kind == PassageKind::paragraph && (passage.text.ends_with('.') || passage.text.ends_with("。"))))
    return entry->second;
  const auto sentences = split_sentences(passage.text, pool_.lexicon);
  if (!sentences.empty()) entry->second = &entry_for(sentences.back(), Role::label);
  return entry->second;
}

const Outline::Above& Outline::above(const Passage& passage) {
  const Passage* last = std::exchange(last_, &passage);
  if (last == &passage || (last != nullptr && last->parent == passage.parent && last->headings == passage.headings))
    return above_;
  std::vector<Entry*> entries;
  entries.reserve(passage.headings.size() + kMostLeadIns);
  for (const std::string& heading : passage.headings) entries.push_back(&entry_for(heading, Role::heading));
  const auto headings = std::ssize(entries);
  for (int parent = passage.parent; parent >= 0 && entries.size() < headings + kMostLeadIns;
       parent = passages_[parent].parent) {
    if (Entry* lead_in = lead_in_at(parent)) entries.insert(entries.begin() + headings, lead_in);
  }
  above_.frames.clear();
  std::vector<Phrase> context(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto& [frame, phrase] = *entries[i];
    if (!phrase) {
      phrase = make_phrase(frame.role == Role::label ? Role::lead_in : Role::heading, frame.tokens, pool_.lexicon);
      // Its words are part of each item's claims already.
      if (frame.stance == Frame::Stance::orders) phrase->terms.clear();
    }
    above_.frames.push_back(&frame);
    context[i] = *phrase;
  }
  if (is_under_title(passage)) {
    context.front().role = Role::title;
    if (headings > 1) above_.frames.erase(above_.frames.begin());
  }
  above_.context = std::move(context);
  return above_;
}

}  // namespace rcg::extract
