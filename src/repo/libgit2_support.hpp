#pragma once

#include <git2.h>

#include <memory>
#include <string>

#include "rcg/support/error.hpp"

namespace rcg::libgit2 {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

// A shared libgit2 takes some 8 ms, most of it to parse certificates, so this waits until a repository is opened.
inline void initialise() {
  [[maybe_unused]] static const bool done = [] {
    git_libgit2_init();
    // git does not verify on reading either, and a tree walk takes 0.6 of the time.
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    // TreeDiff and the file sets keep the trees that they will need again.
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, std::size_t{0});
    return true;
  }();
}

inline void check(int status) {
  if (status >= 0) return;
  const git_error* error = git_error_last();
  throw Error(std::string("libgit2 says: ") + (error != nullptr ? error->message : "unknown error"));
}

// Calls a function that returns an object through its first argument. Null if it is not found.
template <class Object, class Function, class... Arguments>
Owned<Object> find(void (*release)(Object*), Function function, Arguments... arguments) {
  Object* object = nullptr;
  const int status = function(&object, arguments...);
  if (status == GIT_ENOTFOUND) return {nullptr, release};
  check(status);
  return {object, release};
}

// The same, where not finding it is an error.
template <class Object, class Function, class... Arguments>
Owned<Object> get(void (*release)(Object*), Function function, Arguments... arguments) {
  Owned<Object> object = find(release, function, arguments...);
  if (!object) check(GIT_ENOTFOUND);
  return object;
}

inline git_oid to_oid(const std::string& id) {
  git_oid oid;
  check(git_oid_fromstrp(&oid, id.c_str()));
  return oid;
}

inline std::string to_hex(const git_oid* oid) { return git_oid_tostr_s(oid); }

}  // namespace rcg::libgit2
