#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger included_trigger(FrontMatter& front_matter) {
  if (front_matter.flag("alwaysApply").value_or(false)) return {};
  return front_matter.globs({"globs", "paths", "applyTo"}).value_or(Trigger{});
}

}  // namespace

// A document that only `include` or an import brings in.
Format included_format() { return {.name = "markdown", .trigger = included_trigger}; }

}  // namespace rcg::formats
