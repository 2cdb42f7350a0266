#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/inputs.hpp"

namespace rcg::app {

// The inputs of some earlier commit, in a file of their own so that the hook need not open the store. They hold for
// HEAD as long as nothing that they cover has changed since, so a stale memo is never a wrong one.
struct HookMemo {
  std::string commit;
  Inputs inputs;
};

// Nothing if it is missing, damaged or another build's.
std::optional<HookMemo> load_hook_memo(const std::filesystem::path& git_dir);
// Where it cannot be written, the hook is only slower.
void save_hook_memo(const std::filesystem::path& git_dir, const HookMemo& memo);

}  // namespace rcg::app
