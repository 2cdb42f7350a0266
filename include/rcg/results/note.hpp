#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "rcg/results/history.hpp"

// The stored format of refs/notes/rcg. Every line but rcg's own figures is a person's, and is kept.
namespace rcg::results {

inline constexpr int kNoteVersion = 1;

struct Note {
  CommitEffect effect;
  // Beyond those that the note lists.
  std::size_t more_introduced = 0;
  std::size_t more_resolved = 0;
};

// The highest version in the note, or 0 if rcg wrote none of it.
int note_version(std::string_view note);

// `existing`, with rcg's paragraph brought up to date. A note of a newer version comes back unchanged.
std::string updated_note(const CommitEffect& effect, std::string_view existing);

// The figures of the newer version, or else the local ones, and what people wrote on either side.
std::string combined_note(const std::string& local, const std::string& remote);

// Throws Error unless the note has a well-formed paragraph of this version.
Note parse_note(std::string_view note);

}  // namespace rcg::results
