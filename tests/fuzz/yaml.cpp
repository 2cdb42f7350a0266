// Everything that is read from YAML or JSON.

#include "fuzz/document.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/config/policy.hpp"

namespace rcg::fuzz {
namespace {

template <class Read>
bool is_valid(const Read& read) {
  try {
    read();
    return true;
  } catch (const config::SettingsError&) {
    return false;
  }
}

void add_acceptance(std::string_view input) {
  std::string edited;
  try {
    edited = config::edit_accepted(input, "a", {{.a = {"Use tabs"}, .b = {"Use spaces"}, .reason = "both"}});
  } catch (const Error&) {
    return;
  }
  const auto before = config::parse_accepted(input, "a");
  const auto after = config::parse_accepted(edited, "a");
  for (std::size_t i = 0; i < before.size(); ++i)
    require(before[i].a.size() == after.at(i).a.size() && before[i].b.size() == after.at(i).b.size(),
            "no acceptance is lost");
}

}  // namespace

void try_input(std::string_view input) {
  for (const char* format : {"rule-list", "claude-settings", "cursor-permissions", "gemini-settings"})
    checked_document(format, input);
  Glossary glossary;
  is_valid([&] { config::parse_config(input); });
  is_valid([&] { config::parse_glossary(input, "g", glossary); });
  is_valid([&] { config::parse_record(input, "r"); });
  if (is_valid([&] { config::parse_accepted(input, "a"); })) add_acceptance(input);
}

}  // namespace rcg::fuzz
