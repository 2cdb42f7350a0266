#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "lsp/problems.hpp"

namespace rcg::lsp {

// What the editor has open, and what it has been told. An event only notes what is due, so a burst costs one check.
class Editor {
 public:
  explicit Editor(Encoding encoding) : encoding_(encoding) {}

  void change_folders(const Json& added, const Json& removed);
  // These take the parameters of their notifications.
  void open(const Json& params);
  void change(const Json& params);
  void save(const Json& params);
  void close(const Json& params);
  void note_change_on_disk();

  // Checks the projects that have changed, in the editor or on disk, and publishes what is new.
  void catch_up();

  struct Checked {
    View& view;
    const std::string& path;
    const std::vector<Problem>& problems;
  };
  // Nothing unless it is open, and its text is what was checked.
  std::optional<Checked> find(const std::string& uri);

 private:
  struct Document {
    std::filesystem::path named;  // by the editor, perhaps through symlinks
    std::string text;
    Json version;
    std::uint64_t turn = 0;  // of its last change; the later of two buffers on one file counts
    Root root;
    std::string path;  // from the root
    bool awaits_answer = true;
  };

  struct Open {
    explicit Open(const Root& root) : project(root) {}

    Project project;
    std::optional<View> view;
    Problems problems;
    std::set<std::string> remarks;  // that concern no file
    bool is_due = true;
  };

  void place(Document& document);
  void note_coming_or_going(const Document& document);
  void check(const Root& root, Open& open);
  void publish();

  Encoding encoding_;
  std::set<std::filesystem::path> folders_;
  std::map<std::string, Document> documents_;  // by URI
  std::map<Root, Open> projects_;
  std::map<std::string, Json> published_;  // by URI; none is empty
  std::uint64_t turns_ = 0;
};

}  // namespace rcg::lsp
