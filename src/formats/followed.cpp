#include "formats/followed.hpp"

#include <deque>
#include <filesystem>

#include "formats/pointer_words.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::formats {
namespace {

using Force = Pointer::Force;

// A rule file may name an index, and that the rules. What lies further off is written for people.
constexpr int most_pointers_in_a_row = 2;
constexpr std::size_t most_followed_files = 2000;

// A file that may send the agent on.
struct Guide {
  std::string path;
  std::string skill;  // the folder of the skill that it is a part of
  int hops = 0;
};

bool is_skill(std::string_view path) { return ascii_lower(name_of_file(path)) == "skill.md"; }

bool is_in_agents_folder(std::string_view path) {
  return std::ranges::any_of(split(folder_of(path), '/'), [](std::string_view name) {
    return name.starts_with('.') && name != ".github" && (name == ".ai" || may_hold_rules(name));
  });
}

bool lays_down_rules(const Guide& from, Force force, const std::string& path, bool is_in_folder) {
  const bool is_skills = !from.skill.empty() && is_below(path, from.skill);
  const std::string name = is_skills ? path_from(from.skill, path) : path;
  if (force == Force::none && !is_skills) return false;
  const PointerWords in_name = pointer_words(name_of_file(name));
  const PointerWords in_path = pointer_words(name);
  const bool is_guide = in_name.guide > 0;
  if (in_path.record > 0 && (!is_guide || in_name.record > 0)) return false;
  if (is_skills) return force == Force::obey || ascii_lower(name_of_file(name)) != "readme.md";
  const bool is_among_guides = in_path.guide > 0;
  if (is_in_folder && (!is_among_guides || force < Force::read)) return false;
  if (force == Force::obey) return true;
  if (!is_guide && in_path.account > 0) return false;
  if (from.hops > 0) return force == Force::read && is_among_guides;
  return force == Force::read || is_among_guides || is_in_agents_folder(path);
}

// `web/docs/style.md` is about `web/`.
std::string folder_described_by(const std::string& path) {
  const std::string folder = folder_of(path);
  std::string described;
  for (const auto name : split(folder, '/')) {
    if (name.starts_with('.') || pointer_words(name).holder > 0 || has_text(ascii_lower(name), "doc")) break;
    described = in_folder(described, name);
  }
  return described;
}

class Follower {
 public:
  explicit Follower(Gathering& corpus) : corpus_(corpus) {}

  // Standing files go first, so that a document which both kinds name is no task's alone.
  void run() {
    std::deque<Guide> of_tasks;
    for (const auto& [path, file] : corpus_.files)
      (file.task ? of_tasks : guides_).push_back({path, is_skill(path) ? folder_of(path) : ""});
    follow_all();
    guides_ = std::move(of_tasks);
    follow_all();
  }

 private:
  void follow_all() {
    for (; !guides_.empty(); guides_.pop_front()) {
      const Guide& guide = guides_.front();
      for (const Pointer& pointer : corpus_.header_at(guide.path).pointers) {
        for (const Destination& target : targets_of(guide, pointer)) add(guide, pointer, target);
      }
    }
  }

  std::vector<Destination> targets_of(const Guide& guide, const Pointer& pointer) {
    const bool is_folder = pointer.target.ends_with('/');
    if (guide.skill.empty() && pointer.force < (is_folder ? Force::read : Force::mention)) return {};
    std::vector<std::string> folders{folder_of(guide.path), guide.skill};
    for (const ChainSeat& seat : corpus_.files.at(guide.path).seats) folders.push_back(seat.folder);
    folders.emplace_back();
    for (const std::string& folder : folders) {
      // Looking a path up has the hook watch it, so one that would not be followed is not looked up.
      const std::string written = in_folder(folder, pointer.target);
      if (!is_folder && !lays_down_rules(guide, pointer.force, plain_path(written), false)) continue;
      const Destination destination = follow(corpus_.source, written);
      if (destination.kind == Destination::Kind::file) return {destination};
      if (!is_folder || destination.kind != Destination::Kind::no_file) continue;
      const std::string& path = destination.entry.path;
      if (path.empty() || !lays_down_rules(guide, pointer.force, path + "/", true)) continue;
      std::vector<Destination> documents;
      for (const FileEntry& entry : corpus_.source.below(path, [&](std::string_view each) {
             return extension_of(each) == ".md" && lays_down_rules(guide, pointer.force, std::string(each), true);
           }))
        documents.push_back(follow(corpus_.source, entry.path));
      if (!documents.empty()) return documents;
    }
    return {};
  }

  static std::string plain_path(const std::string& path) {
    return std::filesystem::path(path).lexically_normal().generic_string();
  }

  Loading loading_of(const Guide& guide, const Pointer& pointer, const std::string& path) const {
    const RuleFile& from = corpus_.files.at(guide.path);
    const auto known = corpus_.files.find(path);
    const auto meant = corpus_.meant.find(path);
    Loading loading{{}, from.mode, from.task, from.binds_all};
    if (known != corpus_.files.end()) loading = {{}, known->second.mode, known->second.task, known->second.binds_all};
    if (known == corpus_.files.end() && is_skill(path)) loading = {{}, path, true, from.binds_all};
    // A rule file stays one for its own files, whoever points to it.
    const std::vector<std::string>* own_globs = nullptr;
    if (known != corpus_.files.end() && !known->second.followed) own_globs = &known->second.scope.globs;
    if (meant != corpus_.meant.end()) own_globs = &meant->second.globs;
    const std::vector described{in_folder(glob::escape(folder_described_by(path)), "**")};
    for (const Load& first : from.loads) {
      if (!first.reaches(pointer.line)) continue;
      // A document is for the files that both its pointer and its own place are for.
      const bool is_narrower = guide.skill.empty() && glob::covers(first.scope.globs, described);
      const auto& globs = own_globs != nullptr ? *own_globs : is_narrower ? described : first.scope.globs;
      const auto does_as_much = [&](const Load& load) {
        return load.agent == first.agent && (!load.followed || glob::covers(load.scope.globs, globs));
      };
      if (known != corpus_.files.end() && std::ranges::any_of(known->second.loads, does_as_much)) continue;
      loading.ways.push_back({{.agent = first.agent,
                               .scope = {globs, std::max(first.scope.activation, Activation::model)},
                               .entry = path,
                               .import = {guide.path, pointer.line, pointer.line},
                               .proviso = first.proviso,
                               .doubt = first.doubt,
                               .followed = true}});
    }
    return loading;
  }

  void add(const Guide& guide, const Pointer& pointer, const Destination& target) {
    const std::string& path = target.entry.path;
    if (target.kind != Destination::Kind::file || path == guide.path || is_left_out(corpus_.config, path)) return;
    // A task is started, not read up.
    if (const auto own = corpus_.meant.find(path); own != corpus_.meant.end() && own->second.task) return;
    const Loading loading = loading_of(guide, pointer, path);
    const bool is_new = !corpus_.files.contains(path);
    if (loading.ways.empty() || (is_new && !can_read(guide, pointer, target.entry))) return;
    corpus_.add(target, format_by_extension(path), loading);
    if (!is_new) return;
    corpus_.files.at(path).followed = true;
    if (is_skill(path)) {
      guides_.push_back({path, folder_of(path)});
    } else if (guide.hops + 1 < most_pointers_in_a_row) {
      guides_.push_back({path, guide.skill, guide.hops + 1});
    }
  }

  // No agent loads it by itself, so one that cannot be read fails nothing.
  bool can_read(const Guide& guide, const Pointer& pointer, const FileEntry& entry) {
    if (++followed_ > most_followed_files) {
      if (followed_ > most_followed_files + 1) return false;
      corpus_.diagnostics.push_back({{guide.path, pointer.line, pointer.line},
                                     "too_many_imports",
                                     Level::warning,
                                     "the rules point to more than 2,000 documents, so rcg follows no more. List those "
                                     "that hold no rules under `exclude`"});
      return false;
    }
    const Header& header = corpus_.parsed(entry, format_by_extension(entry.path)).header;
    if (header.content == Header::Content::unreadable) corpus_.report_problem(entry, header, Level::warning);
    return header.content == Header::Content::rules;
  }

  Gathering& corpus_;
  std::deque<Guide> guides_;  // still to be read
  std::size_t followed_ = 0;
};

}  // namespace

void add_followed_documents(Gathering& corpus) { Follower(corpus).run(); }

}  // namespace rcg::formats
