#include "rcg/process/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include "rcg/support/error.hpp"

namespace rcg {

FolderLock::FolderLock(const std::filesystem::path& folder, Mode mode, std::chrono::seconds patience)
    : folder_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const int operation = (mode == Mode::shared ? LOCK_SH : LOCK_EX) | LOCK_NB;
  while (flock(folder_.get(), operation) != 0 && errno == EWOULDBLOCK) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("another process has locked " + folder.string());
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace rcg
