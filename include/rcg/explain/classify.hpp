#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/explain/work.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/providers/models.hpp"
#include "rcg/review/standing.hpp"

namespace rcg::explain {

// From the mildest to the gravest.
enum class Label { disjoint_applicability, compatible, insufficient_evidence, valid_override, unresolved_conflict };

struct Step {
  enum class Answer { skipped, yes, no, unknown };

  Answer answer = Answer::skipped;
  std::string reason;
};

// The spellings of JSON, which are a contract.
std::string_view name_of(Label label);
std::string_view name_of(Step::Answer answer);

struct Classification {
  Label label = Label::insufficient_evidence;
  Step evidence;         // is there enough of it?
  Step applicability;    // can both rules apply to this file and task?
  Step incompatibility;  // do they demand different outcomes of one decision?
  Step precedence;       // does something rank them?
  // The two rules that decided it, by place. One with no `id` is a text in which rcg reads no rule.
  Statement a;
  Statement b;
  std::optional<Supersedes::Basis> basis;  // of a valid override
  bool a_wins = false;
  std::optional<double> confidence;  // in the answer on incompatibility, if a check or a model gave one
  Work work;
};

// A rule that is given as text joins the corpus from this line of its file on, and is reported with line 0.
inline constexpr int first_line_of_texts = 100'000'000;

// One of the two things to classify: the rules of one line, or of one text.
struct Operand {
  std::vector<std::size_t> rules;  // in the corpus
  Statement stand_in;              // its place and text, for when there are none
  std::string unloaded;            // why the agent does not get it, if the corpus was not narrowed to that agent
};

// Of several rules on a side, the gravest pair counts. `findings` tell what a model has found already, and
// `verdicts` what readers have.
// A `model` decides the step on incompatibility in place of the checks.
Classification classify(const Corpus& corpus, const std::vector<Finding>& findings,
                        const std::vector<review::Standing>& verdicts, Operand a, Operand b, const Work& work,
                        const extract::Extractor& reader, providers::Judge* model = nullptr);

}  // namespace rcg::explain
