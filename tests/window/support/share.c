// Preloaded into the app, this makes one folder behave like a network share that has stopped answering: opening
// anything under $SHARE blocks for as long as the file $SHARE_IS_DEAD exists.

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void wait_for_share(const char *path) {
  const char *share = getenv("SHARE");
  if (strncmp(path, share, strlen(share)) != 0) return;
  while (access(getenv("SHARE_IS_DEAD"), F_OK) == 0) usleep(50000);
}

DIR *opendir(const char *path) {
  wait_for_share(path);
  return ((DIR *(*)(const char *))dlsym(RTLD_NEXT, "opendir"))(path);
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  wait_for_share(path);
  return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, "open64"))(path, flags, mode);
}
