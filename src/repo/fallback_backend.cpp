#include <fmt/format.h>

#include "rcg/process/process.hpp"
#include "repo/git_backend.hpp"

namespace rcg {
namespace {

// `git -c` reaches a hook through these, and libgit2 sees none of them.
bool environment_changes_config() {
  return env_value("GIT_CONFIG_PARAMETERS") || env_value("GIT_CONFIG_COUNT") || env_value("GIT_CONFIG_GLOBAL") ||
         env_value("GIT_CONFIG_SYSTEM") || env_value("GIT_CONFIG_NOSYSTEM");
}

class FallbackBackend final : public GitBackend {
  template <class Method, class... Arguments>
  auto libgit2_first(Method method, const Arguments&... arguments) {
    try {
      return (*libgit2_.*method)(arguments...);
    } catch (const Error& rejection) {
      try {
        return (*plumbing_.*method)(arguments...);
      } catch (const ProgramNotFound& absence) {
        throw Error(fmt::format("{}; {}", rejection.what(), absence.what()));
      }
    }
  }

  template <class Method, class... Arguments>
  auto plumbing_first(Method method, const Arguments&... arguments) {
    try {
      return (*plumbing_.*method)(arguments...);
    } catch (const ProgramNotFound&) {
      return (*libgit2_.*method)(arguments...);
    }
  }

  template <class Method, class... Arguments>
  auto with_config(Method method, const Arguments&... arguments) {
    return environment_changes_config() ? plumbing_first(method, arguments...) : libgit2_first(method, arguments...);
  }

 public:
  FallbackBackend(std::unique_ptr<GitBackend> libgit2, std::unique_ptr<GitBackend> plumbing)
      : libgit2_(std::move(libgit2)), plumbing_(std::move(plumbing)) {}

  Shortcuts* shortcuts() override { return libgit2_->shortcuts(); }

  ObjectFormat object_format() const override { return libgit2_->object_format(); }

  std::optional<std::string> config(const std::string& key) override { return with_config(&GitBackend::config, key); }

  std::optional<std::string> symbolic_target(const std::string& ref) override {
    return libgit2_first(&GitBackend::symbolic_target, ref);
  }

  std::optional<Commit> find_commit(const std::string& revision) override {
    // libgit2 knows only part of this syntax: not @{push}, for one.
    if (revision.find_first_of("{:") != std::string::npos) return plumbing_first(&GitBackend::find_commit, revision);
    return libgit2_first(&GitBackend::find_commit, revision);
  }

  std::optional<std::string> merge_base(const std::string& id, const std::string& other_id) override {
    return libgit2_first(&GitBackend::merge_base, id, other_id);
  }

  std::vector<Commit> commits(const std::optional<std::string>& base_id, const std::string& tip_id) override {
    return libgit2_first(&GitBackend::commits, base_id, tip_id);
  }

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override {
    return libgit2_first(&GitBackend::read, id, type, max_bytes);
  }

  // git follows renamed folders and libgit2 does not, but git before 2.38 cannot merge without a work tree.
  MergedTree merge(const std::string& id, const std::string& other_id) override {
    try {
      return plumbing_->merge(id, other_id);
    } catch (const Error& refusal) {
      try {
        return libgit2_->merge(id, other_id);
      } catch (const Error& rejection) {
        throw Error(fmt::format("{}; {}", refusal.what(), rejection.what()));
      }
    }
  }

  std::vector<IndexEntry> index() override { return libgit2_first(&GitBackend::index); }

  // libgit2 drops a "!CLAUDE.md" that undoes a pattern of another ignore file, and so would hide the file.
  std::future<Untracked> untracked(const std::string& folder) override {
    return plumbing_first(&GitBackend::untracked, folder);
  }

  std::string converted_id(const std::string& path, const std::string& bytes) override {
    return with_config(&GitBackend::converted_id, path, bytes);
  }

  // Only git heeds all that bears on writing: core.sharedRepository, fsync, a ref's hooks and an identity's variables.
  std::optional<std::string> signature(Role role) override { return plumbing_first(&GitBackend::signature, role); }

  void write_objects(const std::string& type, const std::vector<std::string>& contents) override {
    plumbing_first(&GitBackend::write_objects, type, contents);
  }

  void update_ref(const std::string& ref, const std::string& id, const std::optional<std::string>& expected) override {
    plumbing_first(&GitBackend::update_ref, ref, id, expected);
  }

 private:
  std::unique_ptr<GitBackend> libgit2_;
  std::unique_ptr<GitBackend> plumbing_;
};

}  // namespace

std::unique_ptr<GitBackend> fallback_backend(std::unique_ptr<GitBackend> libgit2,
                                             std::unique_ptr<GitBackend> plumbing) {
  return std::make_unique<FallbackBackend>(std::move(libgit2), std::move(plumbing));
}

}  // namespace rcg
