#include "rcg/policy/pages.hpp"

#include <fmt/format.h>

#include "rcg/config/input.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::embedded {
std::string_view conflicts_pages();
std::string_view stale_pages();
std::string_view content_pages();
std::string_view loading_pages();
std::string_view reading_pages();
std::string_view settings_pages();
std::string_view commands_pages();
}  // namespace rcg::embedded

namespace rcg::policy {
namespace {

std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
  return taken;
}

Level level_stated_in(std::string_view text) {
  take_until(text, "\nLevel: ");
  return text.starts_with("error") ? Level::error : text.starts_with("warning") ? Level::warning : Level::note;
}

void add_pages(std::string_view group, std::string_view files, Page::Kind kind, std::vector<Page>& pages) {
  for (take_until(files, "# `"); !files.empty(); take_until(files, "# `")) {
    const std::string_view name = take_until(files, "`\n\n");
    // What follows is made from this program's own output.
    const std::string_view text = take_until(files, "\n<!-- generated: standing -->");
    pages.push_back({name, kind, level_stated_in(text), group, text.substr(0, text.find('\n')), text});
  }
}

}  // namespace

const std::vector<Page>& all_pages() {
  static const std::vector<Page> pages = [] {
    std::vector<Page> all;
    add_pages("Conflicts", embedded::conflicts_pages(), Page::Kind::check, all);
    add_pages("Stale statements", embedded::stale_pages(), Page::Kind::diagnostic, all);
    add_pages("Content", embedded::content_pages(), Page::Kind::diagnostic, all);
    add_pages("Loading", embedded::loading_pages(), Page::Kind::diagnostic, all);
    add_pages("Reading", embedded::reading_pages(), Page::Kind::diagnostic, all);
    add_pages("Settings", embedded::settings_pages(), Page::Kind::diagnostic, all);
    add_pages("Commands", embedded::commands_pages(), Page::Kind::remark, all);
    return all;
  }();
  return pages;
}

const Page* page_of(std::string_view name) {
  const auto page = std::ranges::find(all_pages(), name, &Page::name);
  return page == all_pages().end() ? nullptr : &*page;
}

const Page& page_named(std::string_view given) {
  std::vector<std::string_view> names;
  for (const Page& page : all_pages()) {
    if (config::plain_key(page.name) == config::plain_key(given)) return page;
    names.push_back(page.name);
  }
  const std::string_view meant = config::nearest(given, names);
  throw Error(fmt::format("unknown check `{}`; {}", given,
                          meant.empty() ? "`rcg checks` lists them" : fmt::format("did you mean `{}`?", meant)));
}

}  // namespace rcg::policy
