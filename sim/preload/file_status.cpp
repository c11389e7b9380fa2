// The C library calls that ask about a path. For one of the driver's, they ask about its stand-in.

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "sim/machine/export.h"
#include "sim/preload/interposing.h"
#include "sim/preload/sysfs.h"

#define HIPSIM_ASKS(Result, name, parameters, ...)                            \
  HIPSIM_EXPORT Result name parameters noexcept {                             \
    static auto* const next = hipsim::next_definition<decltype(name)>(#name); \
    path = hipsim::stand_in_for(path);                                        \
    return next(__VA_ARGS__);                                                 \
  }

HIPSIM_ASKS(int, stat, (const char* path, struct stat* status), path, status)
HIPSIM_ASKS(int, stat64, (const char* path, struct stat64* status), path, status)
HIPSIM_ASKS(int, lstat, (const char* path, struct stat* status), path, status)
HIPSIM_ASKS(int, lstat64, (const char* path, struct stat64* status), path, status)
HIPSIM_ASKS(int, fstatat, (int at, const char* path, struct stat* status, int flags), at, path,
            status, flags)
HIPSIM_ASKS(int, fstatat64, (int at, const char* path, struct stat64* status, int flags), at, path,
            status, flags)
HIPSIM_ASKS(int, statx, (int at, const char* path, int flags, unsigned mask, struct statx* status),
            at, path, flags, mask, status)
HIPSIM_ASKS(int, access, (const char* path, int mode), path, mode)
HIPSIM_ASKS(int, eaccess, (const char* path, int mode), path, mode)
HIPSIM_ASKS(int, euidaccess, (const char* path, int mode), path, mode)
HIPSIM_ASKS(int, faccessat, (int at, const char* path, int mode, int flags), at, path, mode, flags)
HIPSIM_ASKS(ssize_t, getxattr, (const char* path, const char* name, void* value, size_t size), path,
            name, value, size)
HIPSIM_ASKS(ssize_t, lgetxattr, (const char* path, const char* name, void* value, size_t size),
            path, name, value, size)
HIPSIM_ASKS(ssize_t, listxattr, (const char* path, char* names, size_t size), path, names, size)
HIPSIM_ASKS(ssize_t, llistxattr, (const char* path, char* names, size_t size), path, names, size)
