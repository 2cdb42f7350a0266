#include <fmt/format.h>

#include "rcg/support/encoding.hpp"
#include "rcg/support/escape.hpp"
#include "report/html/data.hpp"

namespace rcg::embedded {
std::string_view page_style();
std::string_view page_script();
}  // namespace rcg::embedded

namespace rcg::report {
namespace {

// The policy lets only this script and this style run, lets neither load anything, and bars them from parsing markup.
constexpr std::string_view kPage = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rule coherence</title>
<style>{style}</style>
<main><noscript>This report needs JavaScript. `rcg check` prints its findings as text.</noscript></main>
<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</html>
)";

std::string policy_hash(std::string_view text) { return to_base64(sha256(text)); }

void spell_out_strings(Json& json) {
  if (json.is_string()) json = one_line(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& part : json) spell_out_strings(part);
}

// Without a '<', no text can end the element that holds it.
std::string inert_json(Json json) {
  spell_out_strings(json);
  std::string text;
  for (const char c : json.dump()) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

std::string render_html(const results::OverviewResult& result) {
  return fmt::format(kPage, fmt::arg("script_hash", policy_hash(embedded::page_script())),
                     fmt::arg("style_hash", policy_hash(embedded::page_style())),
                     fmt::arg("style", embedded::page_style()), fmt::arg("data", inert_json(page_data(result))),
                     fmt::arg("script", embedded::page_script()));
}

}  // namespace rcg::report
