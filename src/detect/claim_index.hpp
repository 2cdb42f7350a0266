#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "detect/claim.hpp"

namespace rcg::detect {

using Keys = std::vector<std::string>;

// Finds the claims worth comparing with one, without looking at the others: those under one of its keys, in a folder
// above or below its own.
//
// Past `crowd` such claims, a shared key is no sign of a shared subject. Then only those are found that have all of
// this claim's words, or no word that it lacks, so the work grows with the corpus and not with its square.
class ClaimIndex {
 public:
  static constexpr std::size_t crowd = 200;

  // Entries are numbered from 0 as they are added. Add them all before the first look-up.
  void add(const Claim& claim, const Keys& keys, const Keys& words);
  std::size_t count(const std::string& key);
  std::vector<std::size_t> find(const Claim& claim, const Keys& keys, const Keys& words);

 private:
  using Hashes = std::vector<std::size_t>;  // sorted

  struct Posting {
    std::size_t hash;
    std::string_view folder;
    std::size_t entry;
  };
  struct Entry {
    std::string_view folder;
    Hashes keys;
    Hashes words;
  };
  using Postings = std::vector<Posting>;
  using Runs = std::vector<std::span<const Posting>>;

  static Hashes hashes_of(const Keys& keys);
  static void sort(Postings& postings);
  static std::span<const Posting> under(const Postings& postings, std::size_t hash);
  static void add_runs(const Postings& postings, std::size_t hash, std::string_view folder, Runs& runs);
  void index_keys();
  void index_words();
  std::size_t rarest(const Hashes& words) const;
  std::vector<std::size_t> find_in_crowd(std::string_view folder, const Hashes& keys, const Hashes& words, Runs runs);

  std::vector<Entry> entries_;
  Postings by_key_;
  Postings by_word_;
  Postings by_rarest_word_;
};

}  // namespace rcg::detect
