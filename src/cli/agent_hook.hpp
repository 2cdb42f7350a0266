#pragma once

#include "cli/command_line.hpp"

namespace rcg::cli {

// `rcg hook agent`
Exit answer_agent(bool with_stats);

}  // namespace rcg::cli
