#include "detect/claim_index.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace rcg::detect {
namespace {

constexpr std::size_t no_word = 0;

template <class T>
void sort_and_deduplicate(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

ClaimIndex::Hashes ClaimIndex::hashes_of(const Keys& keys) {
  Hashes hashes(keys.size());
  std::transform(keys.begin(), keys.end(), hashes.begin(), std::hash<std::string>());
  sort_and_deduplicate(hashes);
  return hashes;
}

void ClaimIndex::sort(Postings& postings) {
  std::sort(postings.begin(), postings.end(), [](const Posting& a, const Posting& b) {
    return std::tie(a.hash, a.folder, a.entry) < std::tie(b.hash, b.folder, b.entry);
  });
}

std::span<const ClaimIndex::Posting> ClaimIndex::under(const Postings& postings, std::size_t hash) {
  const auto first =
      std::partition_point(postings.begin(), postings.end(), [&](const Posting& each) { return each.hash < hash; });
  return {first, std::partition_point(first, postings.end(), [&](const Posting& each) { return each.hash == hash; })};
}

// A folder sorts directly before everything inside it.
void ClaimIndex::add_runs(const Postings& postings, std::size_t hash, std::string_view folder, Runs& runs) {
  const auto all = under(postings, hash);
  for (std::size_t size = 0; !all.empty(); size = folder.find('/', size) + 1) {
    const auto above = folder.substr(0, size);
    const bool is_own = size == folder.size();
    const auto first =
        std::partition_point(all.begin(), all.end(), [&](const Posting& each) { return each.folder < above; });
    runs.emplace_back(first, std::partition_point(first, all.end(), [&](const Posting& each) {
                        return is_own ? each.folder.starts_with(above) : each.folder == above;
                      }));
    if (is_own) break;
  }
}

void ClaimIndex::add(const Claim& claim, const Keys& keys, const Keys& words) {
  entries_.push_back({claim.folder, hashes_of(keys), hashes_of(words)});
}

void ClaimIndex::index_keys() {
  if (!by_key_.empty()) return;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    for (const auto key : entries_[entry].keys) by_key_.push_back({key, entries_[entry].folder, entry});
  }
  sort(by_key_);
}

void ClaimIndex::index_words() {
  if (!by_rarest_word_.empty()) return;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    for (const auto word : entries_[entry].words) by_word_.push_back({word, entries_[entry].folder, entry});
  }
  sort(by_word_);
  for (std::size_t entry = 0; entry < entries_.size(); ++entry)
    by_rarest_word_.push_back({rarest(entries_[entry].words), entries_[entry].folder, entry});
  sort(by_rarest_word_);
}

std::size_t ClaimIndex::rarest(const Hashes& words) const {
  const auto found = std::min_element(words.begin(), words.end(), [&](std::size_t a, std::size_t b) {
    return under(by_word_, a).size() < under(by_word_, b).size();
  });
  return found == words.end() ? no_word : *found;
}

std::size_t ClaimIndex::count(const std::string& key) {
  index_keys();
  return under(by_key_, std::hash<std::string>()(key)).size();
}

std::vector<std::size_t> ClaimIndex::find(const Claim& claim, const Keys& keys, const Keys& words) {
  index_keys();
  const auto sought = hashes_of(keys);
  Runs runs;
  for (const auto key : sought) add_runs(by_key_, key, claim.folder, runs);
  std::vector<std::size_t> found;
  for (const auto run : runs) {
    if (found.size() + run.size() > crowd) return find_in_crowd(claim.folder, sought, hashes_of(words), runs);
    for (const auto& posting : run) found.push_back(posting.entry);
  }
  sort_and_deduplicate(found);
  return found;
}

std::vector<std::size_t> ClaimIndex::find_in_crowd(std::string_view folder, const Hashes& keys, const Hashes& words,
                                                   Runs runs) {
  if (!words.empty()) {
    index_words();
    runs.clear();
    add_runs(by_word_, rarest(words), folder, runs);
    add_runs(by_rarest_word_, no_word, folder, runs);
    for (const auto word : words) add_runs(by_rarest_word_, word, folder, runs);
  }
  std::vector<std::size_t> found;
  for (const auto run : runs) {
    // So many rules of one kind say the same thing, and the first of them are enough to show it.
    const auto limit = found.size() + crowd;
    for (auto posting = run.begin(); posting != run.end() && found.size() < limit; ++posting) {
      const auto& other = entries_[posting->entry];
      if ((std::includes(other.words.begin(), other.words.end(), words.begin(), words.end()) ||
           std::includes(words.begin(), words.end(), other.words.begin(), other.words.end())) &&
          std::find_first_of(keys.begin(), keys.end(), other.keys.begin(), other.keys.end()) != keys.end())
        found.push_back(posting->entry);
    }
  }
  sort_and_deduplicate(found);
  return found;
}

}  // namespace rcg::detect
