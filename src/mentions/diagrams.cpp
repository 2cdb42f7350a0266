#include <algorithm>

#include "mentions/site.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::mentions {
namespace {

struct Branch {
  int depth = 0;
  std::string path;  // ends in '/'; empty where it cannot be told, as below "<feature>/"
};

}  // namespace

std::vector<DiagramEntry> entries_of_diagram(const std::vector<std::string_view>& lines) {
  // Strokes and perhaps an icon, then the name, then what follows it.
  static const Pattern shape(
      R"(\A((?:[ \t|]|│|├|└|─|┣|┗|┃|━|[+`\\]?--+ |[-*] )*)(?:📁 ?|📂 ?|📄 ?)?([^\s#]+)(\z|\s*(?:#|//|←|<-|→|—|–|\()|\s\s|\s-+\s)?)");
  static const Pattern plain(R"(\A(?:\./|/)?([\w.@+\[\]()$-]+(?:/[\w.@+\[\]()$-]+)*/?)\z)");
  static const Pattern bare(R"(\A[\s|│]*(?:#|//|\z))");
  std::vector<DiagramEntry> entries;
  std::vector<Branch> open;
  std::size_t others = 0;
  std::size_t evident = 0;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const auto match = bare.is_in(lines[row]) ? std::nullopt : shape.find(lines[row]);
    if (!match) continue;
    const std::string_view written = (*match)[2];
    const int depth = count_code_points((*match)[1]);
    while (!open.empty() && open.back().depth >= depth) open.pop_back();
    if (open.empty() && (written == "." || written == "./" || written == "/")) continue;
    const bool is_odd = has_text(written, "..") || written.ends_with('.') || is_on_the_machine(written) ||
                        has_text(written, "(") != has_text(written, ")");
    const auto name = is_odd ? std::nullopt : plain.find(written);
    // A program with its arguments is no entry.
    const bool is_entry =
        name && ((*match)[3].data() != nullptr || written.ends_with('/') || has_text(lines[row], "─"));
    const bool is_evident = is_entry && (written.ends_with('/') || has_known_extension(written));
    others += is_entry ? 0 : 1;
    evident += is_evident ? 1 : 0;
    if (!is_entry || (!open.empty() && open.back().path.empty())) {
      open.push_back({depth, ""});
      continue;
    }
    const std::string path = (open.empty() ? "" : open.back().path) + std::string((*name)[1]);
    entries.push_back({row, (*name)[1], path});
    open.push_back({depth, has_known_extension(path) ? "" : path + (path.ends_with('/') ? "" : "/")});
  }
  return evident >= 2 && evident > others && 2 * evident >= entries.size() ? entries : std::vector<DiagramEntry>();
}

}  // namespace rcg::mentions
