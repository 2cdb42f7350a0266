#include "rcg/repo/notes.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <random>
#include <set>
#include <thread>

#include "rcg/support/text.hpp"
#include "repo/commit_writer.hpp"
#include "repo/git_program.hpp"
#include "repo/note_tree.hpp"

namespace rcg {
namespace {

// A ref that cannot be updated though nobody else moves it has a stale lock, or is read-only.
constexpr int most_idle_attempts = 10;
constexpr int most_idle_pushes = 2;

void pause_before_retry(int attempt) {
  std::random_device random;
  std::this_thread::sleep_for(std::chrono::milliseconds(20 * attempt + static_cast<int>(random() % 20)));
}

std::set<std::string> notes_that_differ(NoteTree& one, NoteTree& other) {
  const auto left = one.blobs();
  const auto right = other.blobs();
  std::map<std::string, std::string> unshared;
  std::ranges::set_symmetric_difference(left, right, std::inserter(unshared, unshared.end()));
  std::set<std::string> commits;
  for (const auto& note : unshared) commits.insert(note.first);
  return commits;
}

}  // namespace

Notes::Notes(const Repository& repository, std::string ref)
    : repository_(repository), backend_(backend_of(repository)), ref_(std::move(ref)) {}

std::optional<std::string> Notes::read(const std::string& commit) const {
  return NoteTree(backend_, backend_->find_commit(ref_)).read(commit);
}

std::size_t Notes::write(const std::vector<std::string>& commits, const Writer& writer) const {
  FileChanges changes;
  advance([&](const Tip& tip) -> std::optional<std::string> {
    NoteTree tree(backend_, tip);
    changes.clear();
    for (const std::string& id : commits) {
      const std::optional<std::string> before = tree.read(id);
      if (std::string after = writer(id, before); after != before) changes[tree.path_of(id)] = std::move(after);
    }
    return changes.empty() ? std::nullopt : std::optional(commit(tip, changes));
  });
  return changes.size();
}

std::size_t Notes::fetch(const std::string& remote, const Combiner& combine) const {
  return take_in(download(remote), combine);
}

Notes::Exchange Notes::push(const std::string& remote, const Combiner& combine) const {
  Exchange exchange;
  Tip theirs = download(remote);
  for (int idle = 0;;) {
    exchange.received += take_in(theirs, combine);
    const Tip ours = backend_->find_commit(ref_);
    if (!ours || ours == theirs) return exchange;
    const ProcessResult result = GitProgram(repository_.location())
                                     .run({"push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--",
                                           remote, ours->id + ':' + ref_});
    if (result.status == 0) {
      NoteTree sent(backend_, ours);
      NoteTree replaced(backend_, theirs);
      exchange.sent = notes_that_differ(sent, replaced).size();
      return exchange;
    }
    pause_before_retry(idle);
    const Tip refused = std::exchange(theirs, download(remote));
    if (theirs == refused && ++idle == most_idle_pushes) throw_git_failure(result);
  }
}

// `git notes add` and git_note_create overwrite the ref, and lose half the notes of four concurrent writers.
void Notes::advance(const std::function<std::optional<std::string>(const Tip&)>& next) const {
  Tip tip = backend_->find_commit(ref_);
  for (int idle = 0;;) {
    const std::optional<std::string> id = next(tip);
    if (!id) return;
    try {
      backend_->update_ref(ref_, *id, tip ? std::optional(tip->id) : std::nullopt);
      return;
    } catch (const Error& error) {
      pause_before_retry(idle);
      const Tip expected = std::exchange(tip, backend_->find_commit(ref_));
      idle = tip == expected ? idle + 1 : 0;
      if (idle == most_idle_attempts) throw Error(fmt::format("cannot update {}: {}", ref_, error.what()));
    }
  }
}

std::string Notes::commit(const Tip& tip, const FileChanges& changes, const Tip& merged) const {
  // A CI job often has no identity.
  const std::string writer =
      backend_->signature(Role::committer).value_or(fmt::format("rcg <> {} +0000", std::time(nullptr)));
  NewCommit made{std::nullopt, changes, {}, writer, merged ? "Merge rcg's notes" : "Update rcg's notes"};
  if (tip) {
    made.base_tree = tip->tree;
    made.parents.push_back(tip->id);
  }
  if (merged) made.parents.push_back(merged->id);
  return write_commit(*backend_, made);
}

Notes::Tip Notes::download(const std::string& remote) const {
  const GitProgram git(repository_.location());
  const std::string landing = fmt::format("refs/rcg/fetched-{:08x}", std::random_device()());
  // Without the empty refmap, a configured "+refs/notes/*" would overwrite the local notes on the way.
  const ProcessResult result =
      git.run({"fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-auto-gc",
               "--no-recurse-submodules", "--refmap=", "--", remote, ref_ + ':' + landing});
  if (has_text(result.err, "couldn't find remote ref")) return std::nullopt;
  if (result.status != 0) throw_git_failure(result);
  Tip tip = backend_->find_commit(landing);
  git.output({"update-ref", "-d", landing});
  return tip;
}

std::size_t Notes::take_in(const Tip& theirs, const Combiner& combine) const {
  if (!theirs) return 0;
  FileChanges changes;
  advance([&](const Tip& ours) -> std::optional<std::string> {
    changes.clear();
    const std::optional<std::string> base_id = ours ? backend_->merge_base(ours->id, theirs->id) : std::nullopt;
    if (base_id == theirs->id) return std::nullopt;
    NoteTree base(backend_, base_id ? backend_->find_commit(*base_id) : std::nullopt);
    NoteTree local(backend_, ours);
    NoteTree remote(backend_, theirs);
    for (const std::string& id : notes_that_differ(base, remote)) {
      const std::optional<std::string> own = local.read(id);
      std::optional<std::string> note = remote.read(id);
      if (own && own != base.read(id) && own != note) note = note ? combine(*own, *note) : own;
      if (note != own) changes[local.path_of(id)] = note;
    }
    return !ours || base_id == ours->id ? theirs->id : commit(ours, changes, theirs);
  });
  return changes.size();
}

}  // namespace rcg
