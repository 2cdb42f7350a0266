#pragma once

#include <map>
#include <string>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/edit_feedback.hpp"

namespace rcg::commands {

// What a session has been told: a name for each piece of news, and one for the thing that it is about. It is forgotten
// once that thing is gone, so that a problem which comes back is news again.
using Told = std::map<std::string, std::string>;

// For when the rules have changed unchecked, which may have mended any problem. Related rules stay told.
void forget_problems(Told& told);

// What the files on disk say with the texts `after`, that they do not with those `before`. It leaves out what is in
// `told`, and adds the rest to it. Throws Error if the rules cannot be checked.
results::EditFeedback news_of_edit(engine::Workspace& workspace, const FileChanges& before, const FileChanges& after,
                                   Told& told);

}  // namespace rcg::commands
