#pragma once

#include <fmt/format.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "rcg/model/candidate.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

// What a check is given, and what it gives back.
namespace rcg::checks {

using Evidence = Candidate::Evidence;
using Form = Claim::Form;
using Overlap = Candidate::Overlap;
using Role = Phrase::Role;
using Shape = Term::Shape;

// A statement in its place in the corpus, with the repetitions of it in its section, and perhaps one of its claims.
struct Located {
  Side side;
  const Statement* statement = nullptr;
  const RuleFile* file = nullptr;
  std::string_view folder;  // the deepest that holds all of its scope, with its last slash
};

struct ClaimRef {
  const Located* at = nullptr;
  const Claim* claim = nullptr;

  const Claim* operator->() const { return claim; }
  const Statement& statement() const { return *at->statement; }
  const RuleFile& file() const { return *at->file; }
  template <class Content>
  const Content& get() const {
    return std::get<Content>(claim->content);
  }
};

using ClaimRefs = std::vector<ClaimRef>;
using Candidates = std::vector<Candidate>;

class Input {
 public:
  Input(const Corpus& corpus, std::span<const std::size_t> chosen);

  const std::vector<Located>& statements() const { return statements_; }
  // The claims of one type, less those of permission lists and policies.
  template <class Content>
  ClaimRefs claims() const {
    ClaimRefs found;
    std::ranges::copy_if(prose_, std::back_inserter(found),
                         [](const ClaimRef& ref) { return ref->as<Content>() != nullptr; });
    return found;
  }
  const ClaimRefs& controls() const { return controls_; }

 private:
  std::vector<Located> statements_;
  ClaimRefs prose_;
  ClaimRefs controls_;
};

// False only where the judge would surely part the two, which spares a monorepo most of its pairs.
inline bool is_worth_comparing(const Located& a, const Located& b) {
  return a.statement->id != b.statement->id && (a.folder.starts_with(b.folder) || b.folder.starts_with(a.folder));
}

inline Candidate candidate_of(const ClaimRef& a, const ClaimRef& b, FindingType type, std::string reason) {
  return {.a = a.at->side,
          .b = b.at->side,
          .claim_a = a.claim,
          .claim_b = b.claim,
          .type = type,
          .reason = std::move(reason)};
}

// Visits each two claims about one thing whose values are spelt differently, the lesser value first.
template <class ThingOf, class ValueOf, class Visit>
void for_each_difference(const ClaimRefs& claims, ThingOf thing_of, ValueOf value_of, Visit visit) {
  std::map<std::string, std::map<decltype(value_of(claims.front())), ClaimRefs>> things;
  for (const ClaimRef& claim : claims) things[thing_of(claim)][value_of(claim)].push_back(claim);
  for (const auto& [thing, values] : things) {
    for (auto ours = values.begin(); ours != values.end(); ++ours) {
      for (auto theirs = std::next(ours); theirs != values.end(); ++theirs) {
        for (const ClaimRef& a : ours->second) {
          for (const ClaimRef& b : theirs->second) {
            if (is_worth_comparing(*a.at, *b.at)) visit(a, b);
          }
        }
      }
    }
  }
}

// The longer a sentence, the likelier that some part of it was misread.
inline bool is_short(const ClaimRef& ref, std::size_t most_words) {
  return split_words(ref.statement().text).size() <= most_words;
}

inline bool has_limit(const Claim& claim, Role role) {
  return std::ranges::any_of(claim.limits, [&](const Phrase& limit) { return limit.role == role; });
}

// One function for each file in this folder that is named after a check.
Candidates approval(const Input& input);
Candidates banned_in_example(const Input& input);
Candidates banned_in_recipe(const Input& input);
Candidates blanket_permission(const Input& input);
Candidates dead_permission(const Input& input);
Candidates denied_order(const Input& input);
Candidates file_location(const Input& input);
Candidates opposite_flags(const Input& input);
Candidates opposite_orders(const Input& input);
Candidates permitted_ban(const Input& input);
Candidates rival_choices(const Input& input);
Candidates rival_command(const Input& input);
Candidates step_order(const Input& input);
Candidates twin_lines(const Input& input);
Candidates two_amounts(const Input& input);
Candidates two_destinations(const Input& input);
Candidates two_settings(const Input& input);
Candidates two_versions(const Input& input);
Candidates undeclared_exception(const Input& input);

}  // namespace rcg::checks
