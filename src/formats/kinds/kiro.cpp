#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger kiro_trigger(FrontMatter& front_matter) {
  const auto inclusion = front_matter.choice("inclusion", {"always", "fileMatch", "manual", "auto"});
  if (inclusion == "fileMatch") return front_matter.required_globs("inclusion", {"fileMatchPattern"});
  if (inclusion == "manual") return {Activation::manual};
  if (inclusion == "auto") return {Activation::model};
  return {};
}

}  // namespace

Format kiro_format() {
  return {.name = "kiro", .folders = {".kiro/steering/"}, .extensions = {".md"}, .trigger = kiro_trigger};
}

}  // namespace rcg::formats
