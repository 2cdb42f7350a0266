#pragma once

#include <libstemmer.h>

#include <memory>
#include <string>
#include <string_view>

namespace rcg::extract {

// One thread may use it.
class Stemmer {
 public:
  explicit Stemmer(std::string_view language) : stemmer_(sb_stemmer_new(std::string(language).c_str(), "UTF_8")) {}

  // The stem lasts until the next call.
  std::string_view operator()(std::string_view word) const {
    const auto* stem =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    return {reinterpret_cast<const char*>(stem), static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))};
  }

 private:
  struct Delete {
    void operator()(sb_stemmer* stemmer) const { sb_stemmer_delete(stemmer); }
  };
  std::unique_ptr<sb_stemmer, Delete> stemmer_;
};

}  // namespace rcg::extract
