#include "explain/loading.hpp"

#include <fmt/format.h>

#include "explain/relevance.hpp"
#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

using judge::takes_in;

std::string why_activated(const RuleFile& file, const Load& load, const std::string& target) {
  if (file.task) return "loaded when its task is started";
  switch (load.scope.activation) {
    case Activation::always:
      return "always loaded";
    case Activation::directory:
      return target.empty() ? "loaded for " + quoted_globs(load.scope.globs)
                            : "loaded for its folder, which holds the target";
    case Activation::glob: {
      auto globs = load.scope.globs;
      std::erase_if(globs, [&](const std::string& pattern) { return !takes_in({pattern}, target); });
      return "loaded for files that match " + quoted_globs(globs);
    }
    case Activation::model:
      return "loaded if the model asks for it";
    case Activation::manual:
      break;
  }
  return "loaded if someone names it";
}

}  // namespace

std::string why_loaded(const RuleFile& file, const Load& load, const std::string& target) {
  std::string why = why_activated(file, load, target);
  if (!file.task && !file.mode.empty()) why += fmt::format(", in the mode `{}`", file.mode);
  if (load.followed) {
    why += fmt::format(", as {}:{} points to it", load.import.file, load.import.line);
  } else if (!load.import.file.empty()) {
    why += fmt::format(", through the import at {}:{}", load.import.file, load.import.line);
  } else if (load.entry != file.path) {
    why += fmt::format(", through the symlink {}", load.entry);
  }
  if (!load.proviso.empty()) why += ", " + load.proviso;
  if (!load.in_prompt) why += "; it is enforced, and the model does not read it";
  if (load.cut_at > 0) why += fmt::format("; a size cap cuts it at line {}", load.cut_at);
  if (!load.doubt.empty()) why += "; it is unconfirmed " + load.doubt;
  if (file.agents.empty()) why += "; no known agent finds it by itself";
  return why;
}

std::string quoted_globs(const std::vector<std::string>& globs) {
  constexpr std::size_t most_named = 3;
  if (globs.empty()) return "no file";
  auto named = globs;
  named.resize(std::min(globs.size(), most_named));
  return fmt::format("`{}`{}", join(named, "`, `"),
                     globs.size() > most_named ? fmt::format(" and {} more", globs.size() - most_named) : "");
}

Loading loading_of(const Corpus& corpus, std::size_t file_index, const Work& work) {
  const RuleFile& file = corpus.files[file_index];
  Loading loading{file_index};
  const Load* surest = nullptr;
  for (const Load& load : file.loads) {
    if (!takes_in(load.scope.globs, work.target)) continue;
    if (!load.agent.empty() && !contains(loading.agents, load.agent)) loading.agents.push_back(load.agent);
    const bool is_asked_about = load.agent == work.agent || (load.agent.empty() && file.binds_all);
    if (is_asked_about && (surest == nullptr || load.scope.activation < surest->scope.activation)) surest = &load;
  }
  std::ranges::sort(loading.agents);
  if (surest == nullptr) {
    loading.why = "it is for " + quoted_globs(file.scope.globs);
    return loading;
  }
  const bool is_on_demand = surest->scope.activation >= Activation::model || !file.mode.empty();
  loading.presence = is_on_demand && !file.constitution ? Presence::on_demand : Presence::loaded;
  loading.why =
      file.constitution ? "the constitution, which binds every agent" : why_loaded(file, *surest, work.target);
  return loading;
}

judge::Situation situation_of(const Work& work, const extract::Extractor& reader) {
  return {work.target, reader.words_of(work.task), reader.words_of(spelt_out(work.target))};
}

}  // namespace rcg::explain
