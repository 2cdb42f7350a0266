#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/reviews.hpp"
#include "rcg/judge/judge.hpp"
#include "rcg/review/keys.hpp"

namespace rcg::review {

// What has been read beside what. Two statements have met if one task showed both, with either in question. A statement
// is unread if it was never in question, or if it has not met another that it can apply together with, as after a
// merge.
class Coverage {
 public:
  // Only the statements that are `wanted` count as unread; if that is empty, all may. `keyed` must outlive this object.
  Coverage(const KeyedCorpus& keyed, const std::vector<config::Reading>& readings,
           const std::vector<bool>& wanted = {});

  bool is_unread(std::size_t statement) const { return cohorts_[cohort_of_[statement]].is_unread; }
  // Copies count once.
  std::size_t unread_count() const;

  // Statements of one cohort have one audience and one history, so the answers below hold for all of them.
  std::size_t cohort_of(std::size_t statement) const { return cohort_of_[statement]; }
  bool apply_together(std::size_t cohort, std::size_t other) const;
  // Whether the first is unread, and has yet to meet the other.
  bool owes(std::size_t cohort, std::size_t other) const;

 private:
  struct Cohort {
    std::size_t member = 0;
    std::vector<std::size_t> asked_in;
    std::vector<bool> seen_in;  // by reading
    bool is_wanted = true;
    std::size_t size = 0;
    bool is_unread = false;
    std::string_view stem;  // with which every path in its scope starts
  };

  void form_cohorts(const std::vector<config::Reading>& readings, const std::vector<bool>& wanted);
  bool are_strangers(std::size_t cohort, std::size_t other) const;

  const KeyedCorpus& keyed_;
  std::vector<Cohort> cohorts_;
  std::vector<std::size_t> cohort_of_;
  mutable std::optional<judge::Judge> judge_;
};

// As if the weak readers had been asked nothing. They stay on the list, since other marks may refer to what they saw.
std::vector<config::Reading> without_weak_marks(std::vector<config::Reading> readings);

// The mark of one task. It spells out only how it differs from the nearest of the `earlier`.
config::Reading reading_of(const KeyedCorpus& keyed, const std::vector<std::size_t>& asked,
                           const std::vector<std::size_t>& shown, const std::vector<config::Reading>& earlier);

}  // namespace rcg::review
