#include "providers/curl.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "rcg/support/error.hpp"

namespace rcg::providers {
namespace {

#ifdef __APPLE__
constexpr const char* kLibcurl = "/usr/lib/libcurl.4.dylib";
#else
constexpr const char* kLibcurl = "libcurl.so.4";
#endif

Curl load_libcurl() {
  void* const library = dlopen(kLibcurl, RTLD_LAZY);
  if (library == nullptr) throw Error(fmt::format("cannot load libcurl ({}); install the package libcurl4", dlerror()));
#define RCG_CURL(name) reinterpret_cast<decltype(&curl_##name)>(dlsym(library, "curl_" #name))
  if (RCG_CURL(url) == nullptr) throw Error("models need libcurl 7.62 or later, and this system's is older");
  RCG_CURL(global_init)(CURL_GLOBAL_DEFAULT);
  return {RCG_CURL(easy_init),      RCG_CURL(easy_reset),   RCG_CURL(easy_cleanup),  RCG_CURL(easy_setopt),
          RCG_CURL(easy_getinfo),   RCG_CURL(easy_perform), RCG_CURL(easy_strerror), RCG_CURL(slist_append),
          RCG_CURL(slist_free_all), RCG_CURL(getdate),      RCG_CURL(url),           RCG_CURL(url_set),
          RCG_CURL(url_get),        RCG_CURL(url_cleanup),  RCG_CURL(free)};
#undef RCG_CURL
}

}  // namespace

const Curl& libcurl() {
  static const Curl loaded = load_libcurl();
  return loaded;
}

}  // namespace rcg::providers
