#include <fmt/format.h>

#include <algorithm>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

// A clone may lack some branches, so what rests on the refs alone stays a warning.
std::optional<Report> disproof_of(Inquiry& inquiry, const Mention& mention) {
  const Fact* in_ci = nullptr;
  for (const Fact& fact : inquiry.project.facts()) {
    if (fact.kind != Fact::Kind::branch || has_text(fact.name, "*")) continue;
    if (fact.name == mention.name) return std::nullopt;
    if (in_ci == nullptr) in_ci = &fact;
  }
  ChangeLog* const log = inquiry.project.log();
  if (log == nullptr || log->has_branch(mention.name)) return std::nullopt;
  const std::string start = fmt::format("there is no branch `{}`", mention.name);
  if (in_ci != nullptr)
    return Report{mention.line, "setting",
                  fmt::format("{}, and {} runs on `{}`", start, in_ci->place.file, in_ci->name), in_ci->place};
  const std::optional<std::string> usual = inquiry.project.state().repository->default_branch();
  if (!usual || log->extent() == ChangeLog::Extent::shallow) return std::nullopt;
  return Report{.line = mention.line,
                .kind = "setting",
                .message = fmt::format("{}; the default is `{}`", start, *usual),
                .rests_on_past = true};
}

}  // namespace

void check_default_branch(Inquiry& inquiry, const Source& source) {
  for (const Mention& mention : source.file.mentions) {
    if (mention.kind != Mention::Kind::branch || !source.counts_on(mention) || !inquiry.wants("stale_fact", "setting"))
      continue;
    try {
      if (std::optional<Report> report = disproof_of(inquiry, mention)) inquiry.report(source, std::move(*report));
    } catch (const Error&) {
      return;  // Without git, the branches are not known.
    }
  }
}

}  // namespace rcg::stale
