#include "lsp/editor.hpp"

#include <algorithm>

#include "lsp/uri.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

namespace fs = std::filesystem;

const std::string& uri_in(const Json& params) {
  return params.at("textDocument").at("uri").get_ref<const std::string&>();
}

Json version_in(const Json& params) {
  const Json& document = params.at("textDocument");
  return document.contains("version") && document["version"].is_number_integer() ? document["version"] : Json();
}

void send_diagnostics(const std::string& uri, const Json& list, const Json& version) {
  Json params{{"uri", uri}, {"diagnostics", list}};
  if (!version.is_null()) params["version"] = version;
  Channel::send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
}

Json list_of(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) list.push_back(problem.published);
  return list;
}

}  // namespace

void Editor::change_folders(const Json& added, const Json& removed) {
  for (const Json* folders : {&removed, &added}) {
    for (const Json& folder : *folders) {
      std::error_code error;
      const fs::path path = fs::canonical(path_of_uri(folder.at("uri").get<std::string>()).value_or(""), error);
      folders_.erase(path);
      if (folders == &added && !error) folders_.insert(path);
    }
  }
  for (auto& [uri, document] : documents_) place(document);
  note_change_on_disk();
}

void Editor::place(Document& document) {
  const fs::path real = fs::weakly_canonical(document.named);
  document.root = root_of(real, folders_);
  document.path = real.lexically_relative(document.root.folder).generic_string();
  projects_.try_emplace(document.root, document.root);
}

void Editor::open(const Json& params) {
  const std::optional<fs::path> named = path_of_uri(uri_in(params));
  // git's own files, such as the message of a commit, are no part of a work tree.
  if (!named || contains(*named, fs::path(".git"))) return;
  Document document{named->lexically_normal(), params.at("textDocument").at("text").get<std::string>(),
                    version_in(params), ++turns_};
  place(document);
  note_coming_or_going(document);
  documents_.insert_or_assign(uri_in(params), std::move(document));
}

void Editor::change(const Json& params) {
  const auto found = documents_.find(uri_in(params));
  if (found == documents_.end()) return;
  Document& document = found->second;
  for (const Json& edit : params.at("contentChanges")) {
    const bool is_part = edit.contains("range") && !edit["range"].is_null();
    const Span span =
        is_part ? Text(document.text, encoding_).span_of_range(edit["range"]) : Span{0, document.text.size()};
    document.text.replace(span.start, span.end - span.start, edit.at("text").get_ref<const std::string&>());
  }
  document.version = version_in(params);
  document.turn = ++turns_;
  document.awaits_answer = true;
  Open& open = projects_.at(document.root);
  open.is_due |= open.project.minds(document.path);
}

// Code that is saved may lose a name that the rules use.
void Editor::save(const Json& params) {
  const auto saved = documents_.find(uri_in(params));
  if (saved == documents_.end()) return;
  Open& open = projects_.at(saved->second.root);
  open.is_due |= !open.project.assessment().snapshot.corpus.files.empty();
}

void Editor::close(const Json& params) {
  if (const auto closed = documents_.extract(uri_in(params))) note_coming_or_going(closed.mapped());
}

void Editor::note_coming_or_going(const Document& document) {
  Open& open = projects_.at(document.root);
  const fs::path file = document.root.folder / document.path;
  std::error_code error;
  open.is_due |= open.project.minds(document.path) || open.project.watch().has(file) || !fs::exists(file, error);
}

void Editor::note_change_on_disk() {
  for (auto& [root, open] : projects_) open.is_due = true;
}

void Editor::catch_up() {
  bool has_news =
      std::erase_if(projects_, [&](const auto& project) {
        return std::ranges::none_of(documents_, [&](const auto& each) { return each.second.root == project.first; });
      }) > 0;
  for (auto& [root, open] : projects_) {
    if (!std::exchange(open.is_due, false) && !open.project.watch().sees_change()) continue;
    check(root, open);
    has_news = true;
  }
  if (has_news) publish();
}

void Editor::check(const Root& root, Open& open) {
  std::map<std::uint64_t, std::string> uris_by_turn;
  fs::path named_root = root.folder;
  for (const auto& [uri, document] : documents_) {
    if (document.root != root) continue;
    uris_by_turn[document.turn] = uri;
    for (fs::path above = document.named; above.has_relative_path(); above = above.parent_path()) {
      if (std::error_code error; fs::equivalent(above, root.folder, error)) named_root = above;
    }
  }
  open.problems.clear();
  View& view = open.view.emplace(open.project, named_root, encoding_);
  FileChanges buffers;
  for (const auto& [turn, uri] : uris_by_turn) {
    const Document& document = documents_.at(uri);
    buffers[document.path] = document.text;
    view.add_open_file(document.path, uri);
  }
  open.project.check(std::move(buffers));
  // Someone who is working on other files is not told about the rules.
  if (std::ranges::none_of(view.open_files(), [&](const auto& file) { return open.project.owns(file.first); })) return;
  open.problems = problems_of(view);
  for (const Diagnostic& diagnostic : view.assessment().snapshot.diagnostics) {
    if (diagnostic.place.file.empty() && diagnostic.level != Level::note &&
        open.remarks.insert(diagnostic.message).second)
      Channel::send({{"method", "window/showMessage"},
                     {"params", {{"type", 2}, {"message", "rcg: " + one_line(diagnostic.message)}}}});
  }
}

void Editor::publish() {
  // Of two projects that hold a file, the inner one comes later, and an open file has only its own.
  std::map<std::string, Json> lists;
  for (const auto& [root, open] : projects_) {
    for (const auto& [path, problems] : open.problems) lists[open.view.value().uri_of(path)] = list_of(problems);
  }
  for (const auto& [uri, document] : documents_) {
    const std::optional<Checked> checked = find(uri);
    lists.erase(uri);
    if (checked) lists[uri] = list_of(checked->problems);
  }
  // These go first, as one file may be left under one spelling and named under another.
  for (const auto& [uri, list] : published_) {
    if (!lists.contains(uri)) send_diagnostics(uri, Json::array(), {});
  }
  for (const auto& [uri, list] : lists) {
    const auto open = documents_.find(uri);
    const auto before = published_.find(uri);
    const bool is_awaited = open != documents_.end() && std::exchange(open->second.awaits_answer, false);
    if (is_awaited || (before == published_.end() ? !list.empty() : before->second != list))
      send_diagnostics(uri, list, open != documents_.end() ? open->second.version : Json());
  }
  std::erase_if(lists, [](const auto& each) { return each.second.empty(); });
  published_ = std::move(lists);
}

std::optional<Editor::Checked> Editor::find(const std::string& uri) {
  static const std::vector<Problem> none;
  const auto found = documents_.find(uri);
  if (found == documents_.end()) return std::nullopt;
  const Document& document = found->second;
  Open& open = projects_.at(document.root);
  if (!open.view || !open.project.owns(document.path) || open.view->text_of(document.path).bytes() != document.text)
    return std::nullopt;
  // An edit must reach the buffer that asks for it.
  open.view->add_open_file(document.path, uri);
  const auto problems = open.problems.find(document.path);
  return Checked{*open.view, document.path, problems == open.problems.end() ? none : problems->second};
}

}  // namespace rcg::lsp
