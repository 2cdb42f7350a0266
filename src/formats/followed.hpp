#pragma once

#include "formats/gathering.hpp"

namespace rcg::formats {

// Adds, as rules that are loaded on demand, the documents that the gathered files tell the agent to read and obey, and
// the files of a skill that the skill names.
void add_followed_documents(Gathering& corpus);

}  // namespace rcg::formats
