#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "rcg/extract/fragments.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::explain {

using extract::Fragment;
using extract::Word;
using Words = std::vector<Word>;

// "src/payments/retry.py" gives "src payments retry".
std::string spelt_out(std::string path);

std::string last_heading(const Statement& rule);

// What data/occasions.txt says of words.
class Wording {
 public:
  explicit Wording(const extract::FragmentReader& reader);

  const extract::FragmentReader& reader() const { return reader_; }

  // Whether the word tells one piece of work from another.
  bool is_telling(const Word& word) const;
  bool is_kind_of_task(const Word& word) const { return kinds_.contains(word.key); }

  // Whether the words, telling though one may be, name work that almost any task has: "running tests".
  bool are_routine(const Words& words) const;
  bool names_document(const Word& word) const { return documents_.contains(word.key); }
  bool names_case(const Word& word) const { return cases_.contains(word.key); }

  // The first of `words` that is `word`, a synonym or an instance of it; or null.
  const Word* find(const Word& word, const Words& words) const;
  // The first of `words` that excludes `word`, unless `word` is there too; or null.
  const Word* find_opposite(const Word& word, const Words& words) const;

  // Whether the rule leaves what to do to judgement, or to a text that it only points to.
  bool is_open_ended(const Statement& rule) const;

 private:
  const extract::FragmentReader& reader_;
  std::map<std::string, std::string_view> kinds_;  // by key
  std::vector<Words> opposites_;
  std::vector<Words> routine_phrases_;
  std::set<std::string> routine_;
  std::set<std::string> cases_;
  std::set<std::string> documents_;
  std::set<std::string> pointing_;
};

}  // namespace rcg::explain
