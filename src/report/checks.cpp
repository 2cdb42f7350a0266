#include "rcg/report/checks.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "rcg/support/text.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

using results::CheckStanding;

std::string_view word_for_fails(const CheckStanding& standing) {
  return standing.fails == CheckStanding::Fails::no    ? "no"
         : standing.fails == CheckStanding::Fails::yes ? "yes"
                                                       : "if outright";
}

// A terminal follows no link, so each names its page instead. The examples stay as they are.
std::string with_links_spelt_out(std::string_view markdown) {
  std::string plain;
  bool is_in_example = false;
  for (std::string_view line : split(markdown, '\n')) {
    if (line.starts_with("````")) is_in_example = !is_in_example;
    for (auto middle = line.find("]("); !is_in_example && middle != std::string_view::npos; middle = line.find("](")) {
      const auto start = line.rfind('[', middle);
      const auto end = line.find(')', middle);
      const std::string_view target = line.substr(middle + 2, std::min(end, line.find('#', middle)) - middle - 2);
      plain.append(line.substr(0, start)).append(line.substr(start + 1, middle - start - 1));
      const auto path = std::filesystem::path("docs/reference/checks") / target;
      plain += fmt::format(" ({})", path.lexically_normal().generic_string());
      line.remove_prefix(end + 1);
    }
    if (!line.starts_with("````")) plain.append(is_in_example && !line.empty() ? "    " : "").append(line) += '\n';
  }
  return std::string(trim(plain));
}

std::string ways_out_of(const CheckStanding& standing) {
  const policy::Page& page = *standing.page;
  if (page.kind == policy::Page::Kind::remark) return "It is about one run of a command, and keeps its level.";
  const std::string lines = standing.is_adjustable
                                ? fmt::format("    fail_on: [{0}]\n    warn_on: [{0}]\n    turn_off: [{0}]", page.name)
                                : fmt::format("    fail_on: [{}]\n\nIt cannot be lowered or turned off.", page.name);
  return fmt::format(
      "{}To change what it does, put {} in .rcg/config.yaml, or give the flag of that name:\n\n{}",
      page.kind == policy::Page::Kind::check ? "If both rules are intended: rcg accept ID --reason \"...\"\n" : "",
      standing.is_adjustable ? "one of these" : "this", lines);
}

Json standing_json(const CheckStanding& standing) {
  const policy::Page& page = *standing.page;
  return {{"name", page.name},
          {"kind", page.kind == policy::Page::Kind::check ? "check" : "diagnostic"},
          {"group", page.group},
          {"level", standing.level},
          {"fails", standing.fails != CheckStanding::Fails::no},
          {"only_outright", standing.fails == CheckStanding::Fails::outright},
          {"adjustable", standing.is_adjustable},
          {"changed", standing.is_changed},
          {"summary", page.summary}};
}

std::string checks_as_text(const std::vector<CheckStanding>& standings) {
  constexpr std::string_view kRow = "{:<26}{:<11}{:<13}{}\n";
  std::string text;
  std::string_view group;
  for (const CheckStanding& standing : standings) {
    const policy::Page& page = *standing.page;
    if (std::exchange(group, page.group) != page.group)
      text += fmt::format("{}{:<26}{:<11}Fails\n", text.empty() ? "" : "\n", group, "Level");
    text += fmt::format(kRow, fmt::format("  {}", page.name),
                        fmt::format("{}{}", standing.level, standing.is_changed ? "*" : ""), word_for_fails(standing),
                        page.summary);
  }
  return text + fmt::format("\n{}Outright: the two rules cannot both be followed. `rcg checks NAME` explains one.\n",
                            std::ranges::any_of(standings, &CheckStanding::is_changed)
                                ? "* Changed by the settings or the flags.\n"
                                : "");
}

std::string checks_as_markdown(const std::vector<CheckStanding>& standings) {
  std::string text = "# Checks and diagnostics\n\nThose marked † cannot be lowered or turned off.\n";
  std::string_view group;
  for (const CheckStanding& standing : standings) {
    const policy::Page& page = *standing.page;
    if (std::exchange(group, page.group) != page.group)
      text += fmt::format("\n## {}\n\n| Name | Level | Fails | Finds |\n|---|---|---|---|\n", group);
    text += fmt::format("| [`{0}`]({0}.md){1} | {2} | {3} | {4} |\n", page.name, standing.is_adjustable ? "" : " †",
                        standing.level, word_for_fails(standing), page.summary);
  }
  return text;
}

}  // namespace

std::string render_checks(const std::vector<CheckStanding>& standings, std::string_view format) {
  if (format == "json") return json_document({{"checks", array_of(standings, standing_json)}});
  return format == "markdown" ? checks_as_markdown(standings) : checks_as_text(standings);
}

std::string render_page(const CheckStanding& standing, std::string_view format) {
  const policy::Page& page = *standing.page;
  if (format == "json") {
    Json json = standing_json(standing);
    json["text"] = page.text;
    return json_document(json);
  }
  const bool is_markdown = format == "markdown";
  return fmt::format("{}{}\n\n{}\n\nHere its level is {}. Fails the gate: {}.\n{}\n", is_markdown ? "# " : "",
                     page.name, is_markdown ? std::string(trim(page.text)) : with_links_spelt_out(page.text),
                     standing.level, word_for_fails(standing), ways_out_of(standing));
}

}  // namespace rcg::report
