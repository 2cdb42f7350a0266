#include "rcg/repo/text_diff.hpp"

#include "repo/libgit2_support.hpp"

namespace rcg {
namespace {

libgit2::Owned<git_patch> patch_between(const std::string& path, std::string_view old_text, std::string_view new_text,
                                        unsigned context_lines) {
  libgit2::initialise();
  git_diff_options options;
  libgit2::check(git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION));
  options.flags = GIT_DIFF_FORCE_TEXT;
  options.context_lines = context_lines;
  return libgit2::get(git_patch_free, git_patch_from_buffers, old_text.data(), old_text.size(), path.c_str(),
                      new_text.data(), new_text.size(), path.c_str(), &options);
}

}  // namespace

std::vector<Hunk> hunks_between(std::string_view old_text, std::string_view new_text) {
  const auto patch = patch_between("text", old_text, new_text, 0);
  std::vector<Hunk> hunks;
  for (std::size_t i = 0; i < git_patch_num_hunks(patch.get()); ++i) {
    const git_diff_hunk* hunk = nullptr;
    libgit2::check(git_patch_get_hunk(&hunk, nullptr, patch.get(), i));
    hunks.push_back({hunk->old_start + (hunk->old_lines == 0 ? 1 : 0), hunk->old_lines,
                     hunk->new_start + (hunk->new_lines == 0 ? 1 : 0), hunk->new_lines});
  }
  return hunks;
}

std::string unified_diff(const std::string& path, std::string_view old_text, std::string_view new_text) {
  git_buf buffer{};
  libgit2::check(git_patch_to_buf(&buffer, patch_between(path, old_text, new_text, 3).get()));
  std::string diff(buffer.ptr, buffer.size);
  git_buf_dispose(&buffer);
  return diff;
}

}  // namespace rcg
