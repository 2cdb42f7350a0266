#pragma once

#include <cstddef>
#include <vector>

#include "rcg/formats/file_lookup.hpp"
#include "rcg/model/rule_file.hpp"

// How much of a rule file reaches the model.
namespace rcg::formats {

struct PromptSize {
  std::size_t bytes = 0;
  std::size_t cut_bytes = 0;  // what the agent's size cap takes away
};

// `load` is an agent's way to `file`, which is one of `files`.
PromptSize size_in_prompt(FileLookup& source, const std::vector<RuleFile>& files, const RuleFile& file,
                          const Load& load);

}  // namespace rcg::formats
