// Preloaded into rcg, it counts the calls that change a file, and lets a fault strike at one of them.
//   FAULT_AT=N       the call to strike at; without it, the number of calls is printed at exit
//   FAULT_SIGNAL=N   the signal to raise there; without it, the disk is full from then on
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static long calls;
static long fault_at;
static int fault_signal;

static long number_in(const char* variable) {
  const char* text = getenv(variable);
  return text ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void) {
  fault_at = number_in("FAULT_AT");
  fault_signal = (int)number_in("FAULT_SIGNAL");
  signal(SIGINT, SIG_DFL);  // as on a terminal, even if the tests run in the background
  unsetenv("LD_PRELOAD");   // git is not under test
}

__attribute__((destructor)) static void finish(void) {
  if (fault_at == 0) fprintf(stderr, "writes: %ld\n", calls);
}

static int fails(void) {
  ++calls;
  if (fault_at == 0 || calls < fault_at) return 0;
  if (fault_signal != 0) {
    if (calls == fault_at) kill(getpid(), fault_signal);
    return 0;
  }
  errno = ENOSPC;
  return 1;
}

static int is_file(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
ssize_t write(int file, const void* bytes, size_t count) {
  return is_file(file) && fails() ? -1 : REAL(write)(file, bytes, count);
}

ssize_t writev(int file, const struct iovec* pieces, int count) {
  return is_file(file) && fails() ? -1 : REAL(writev)(file, pieces, count);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return fails() ? -1 : REAL(pwrite)(file, bytes, count, offset);
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  return fails() ? -1 : REAL(pwrite64)(file, bytes, count, offset);
}

int rename(const char* from, const char* to) { return fails() ? -1 : REAL(rename)(from, to); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
