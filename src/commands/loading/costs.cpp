#include "commands/loading/costs.hpp"

#include <array>

#include "rcg/support/text.hpp"

namespace rcg::commands {

std::vector<explain::AgentCosts> costs_of(FileSet& files, const Corpus& corpus, const explain::Work& work) {
  formats::FileLookup source(files);
  return explain::costs_of(corpus.files, work, [&](const RuleFile& file, const Load& load) {
    return formats::size_in_prompt(source, corpus.files, file, load);
  });
}

bool is_on_loading(const Diagnostic& diagnostic) {
  constexpr std::array codes{"broken_import",   "excluded_by_agent", "ignored_file",         "import_not_followed",
                             "import_too_deep", "missing_trigger",   "invalid_front_matter", "shadowed",
                             "truncated",       "unread_extension",  "unread_folder",        "unread_name",
                             "unread_place",    "untracked_files"};
  return contains(codes, diagnostic.code);
}

}  // namespace rcg::commands
