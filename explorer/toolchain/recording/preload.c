// The library that `record` preloads into a build. It appends each program that starts to a log.
//
// A program logs itself, in the constructor. One that cannot load the library (it is static, 32-bit
// or musl's) is logged by the exec that starts it. That exec also puts the library back into an
// environment that the build has cleared, and takes it out where ld.so would complain of it.
//
// An entry is a run of NUL-ended fields, each led by a letter, and ends with an empty one.
// process_log.py lists the letters. Its id is the offset at which it ends, and children inherit
// that in the variable PARENT, which, unlike a pid, is never reused and outlasts subshells.
//
// The compiler's command defines LOG and LIBRARY (paths), PARENT, and VARIABLES (those to log).
// Nothing here may call malloc: an exec can follow a vfork.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ID_DIGITS 16
#define LARGEST_RESPONSE_FILE (16 << 20)
#define PRELOAD "LD_PRELOAD="

typedef char *const *Strings;
typedef int Exec(const char *, Strings, Strings);
typedef int Spawn(pid_t *, const char *, const posix_spawn_file_actions_t *,
                  const posix_spawnattr_t *, Strings, Strings);

extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));
static Exec *next_execve, *next_execvpe;
static Spawn *next_spawn, *next_spawnp;
static char own_id[ID_DIGITS + 1] = "0000000000000000";
static pid_t own_pid;

// A shared ASan runtime aborts unless it is the first library.
const char *__asan_default_options(void) { return "verify_asan_link_order=0"; }

// The rest of `text` after `start`, or null.
static char *after(const char *text, const char *start) {
  size_t length = strlen(start);
  return strncmp(text, start, length) ? NULL : (char *)text + length;
}

static char *value_of(Strings environment, const char *name_and_sign) {
  char *value = NULL;
  while (environment && *environment && !(value = after(*environment, name_and_sign)))
    environment++;
  return value;
}

// Writing the log

// An entry is made twice: with no room, to learn its size, and then in earnest.
typedef struct {
  char *bytes;
  size_t size, room;
} Entry;

static void add(Entry *entry, char letter, const char *text) {
  size_t length = strlen(text);
  if (entry->size + length + 2 <= entry->room) {
    entry->bytes[entry->size] = letter;
    memcpy(entry->bytes + entry->size + 1, text, length + 1);
  }
  entry->size += length + 2;
}

// Ninja deletes a response file as soon as its command ends.
static void add_response_file(Entry *entry, const char *name) {
  int file = open(name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return;
  off_t length = lseek(file, 0, SEEK_END); // It fails on a pipe, which must stay unread.
  if (length >= 0 && length <= LARGEST_RESPONSE_FILE) {
    add(entry, '@', name);
    if (entry->size + length + 2 <= entry->room) {
      char *field = entry->bytes + entry->size;
      field[0] = pread(file, field + 1, length, 0) == length ? 'T' : '?';
      length = strlen(field + 1);
    }
    entry->size += length + 2;
  }
  close(file);
}

static void describe(Entry *entry, const char *folder, Strings words, Strings environment) {
  static const char *const logged[] = {VARIABLES};
  const char *parent = value_of(environment, PARENT "=");
  add(entry, 'P', parent ? parent : own_id);
  add(entry, 'D', folder);
  for (; words && *words; words++) {
    add(entry, 'W', *words);
    const char *name = after(*words, "@") ?: after(*words, "-Wl,@");
    if (name)
      add_response_file(entry, name);
  }
  for (; environment && *environment; environment++)
    for (size_t at = 0; at < sizeof logged / sizeof *logged; at++)
      if (after(*environment, logged[at]))
        add(entry, 'V', *environment);
  entry->size++;
}

// One write to a file that is open for appending is never interleaved with another.
static void append(const Entry *entry, char *id) {
  int log = open(LOG, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (log < 0)
    return;
  if (write(log, entry->bytes, entry->size) != (ssize_t)entry->size)
    unlink(LOG); // The disk is full. No log is better than one with a gap.
  off_t end = lseek(log, 0, SEEK_CUR);
  for (int at = ID_DIGITS; id && at--; end /= 10)
    id[at] = '0' + end % 10;
  close(log);
}

static void log_start(Strings words, Strings environment, char *id) {
  char folder[PATH_MAX];
  Entry entry = {0};
  if (!getcwd(folder, sizeof folder))
    return;
  describe(&entry, folder, words, environment);
  char *bytes = mmap(NULL, entry.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (bytes == MAP_FAILED)
    return;
  entry = (Entry){bytes, 0, entry.size};
  describe(&entry, folder, words, environment);
  if (entry.size <= entry.room)
    append(&entry, id);
  munmap(bytes, entry.room);
}

static void log_failure(int status, void *unused) {
  char bytes[ID_DIGITS + 3] = {0};
  Entry entry = {bytes, 0, sizeof bytes};
  if (status && getpid() == own_pid) {
    add(&entry, 'F', own_id);
    entry.size++;
    append(&entry, NULL);
  }
}

// Starting up

static void find_next(void) {
  if (next_spawnp)
    return;
  next_execve = dlsym(RTLD_NEXT, "execve");
  next_execvpe = dlsym(RTLD_NEXT, "execvpe");
  next_spawn = dlsym(RTLD_NEXT, "posix_spawn");
  next_spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
}

// glibc passes main's arguments to a constructor.
__attribute__((constructor)) static void start(int count, char **words, char **environment) {
  int error = errno;
  find_next();
  own_pid = getpid();
  log_start(words, environment, own_id);
  char *parent = value_of(environment, PARENT "=");
  if (parent && strlen(parent) == ID_DIGITS)
    memcpy(parent, own_id, ID_DIGITS);
  on_exit(log_failure, NULL);
  errno = error;
}

// Starting another program

typedef enum { LOADS_LIBRARY, STATIC, FOREIGN } Kind;

// A script counts as loading the library, and so does what cannot be run at all.
static Kind kind_of(const char *path) {
  ElfW(Ehdr) header;
  ElfW(Phdr) segment;
  Kind kind = LOADS_LIBRARY;
  int file = access(path, X_OK) ? -1 : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return kind;
  if (pread(file, &header, sizeof header, 0) == sizeof header &&
      !memcmp(header.e_ident, ELFMAG, SELFMAG)) {
    int is_native = header.e_ident[EI_CLASS] == __ehdr_start.e_ident[EI_CLASS] &&
                    header.e_machine == __ehdr_start.e_machine;
    kind = is_native ? STATIC : FOREIGN;
    for (int at = 0; kind == STATIC && at < header.e_phnum; at++) {
      char loader[256] = {0};
      if (pread(file, &segment, sizeof segment, header.e_phoff + at * sizeof segment) > 0 &&
          segment.p_type == PT_INTERP && pread(file, loader, sizeof loader - 1, segment.p_offset) > 0)
        kind = strstr(loader, "ld-musl") ? FOREIGN : LOADS_LIBRARY;
    }
  }
  close(file);
  return kind;
}

static Kind kind_on_path(const char *name) {
  if (strchr(name, '/'))
    return kind_of(name);
  for (const char *folder = value_of(environ, "PATH=") ?: "/bin:/usr/bin";;) {
    size_t length = strcspn(folder, ":");
    char path[length + strlen(name) + 2];
    strcpy(stpcpy(mempcpy(path, folder, length), length ? "/" : ""), name);
    if (!access(path, X_OK))
      return kind_of(path);
    if (!folder[length])
      return LOADS_LIBRARY;
    folder += length + 1;
  }
}

typedef struct {
  Exec *exec;
  Spawn *spawn;
  pid_t *pid;
  const posix_spawn_file_actions_t *actions;
  const posix_spawnattr_t *attributes;
} Call;

static int run(Call call, Kind kind, const char *program, Strings words, Strings given) {
  // A daemon that the build started may outlive the log.
  int is_preloaded = kind != FOREIGN && !access(LOG, W_OK);
  const char *libraries = value_of(given, PRELOAD) ?: "";
  char preload[sizeof PRELOAD + strlen(libraries) + sizeof LIBRARY];
  char *list = stpcpy(preload, PRELOAD), *end = stpcpy(list, libraries);
  char *own = strstr(list, LIBRARY);
  if (is_preloaded && !own)
    strcpy(stpcpy(end, *list ? ":" : ""), LIBRARY);
  if (!is_preloaded && own)
    memmove(own, own + strlen(LIBRARY), strlen(own + strlen(LIBRARY)) + 1);

  char parent[sizeof PARENT + ID_DIGITS + 1], *id = stpcpy(parent, PARENT "=");
  const char *inherited = value_of(given, PARENT "=");
  strcpy(id, inherited && strlen(inherited) == ID_DIGITS ? inherited : own_id);
  if (kind != LOADS_LIBRARY)
    log_start(words, given, id);

  size_t count = 0, kept = 0;
  while (given && given[count])
    count++;
  char *environment[count + 3];
  for (size_t at = 0; at < count; at++)
    if (!after(given[at], PRELOAD) && !after(given[at], PARENT "="))
      environment[kept++] = given[at];
  environment[kept++] = parent;
  if (*list)
    environment[kept++] = preload;
  environment[kept] = NULL;
  if (call.exec)
    return call.exec(program, words, environment);
  return call.spawn(call.pid, program, call.actions, call.attributes, words, environment);
}

int execve(const char *path, Strings words, Strings environment) {
  find_next();
  return run((Call){next_execve}, kind_of(path), path, words, environment);
}

int execvpe(const char *name, Strings words, Strings environment) {
  find_next();
  return run((Call){next_execvpe}, kind_on_path(name), name, words, environment);
}

int execv(const char *path, Strings words) { return execve(path, words, environ); }

int execvp(const char *name, Strings words) { return execvpe(name, words, environ); }

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, Strings words, Strings environment) {
  find_next();
  Call call = {NULL, next_spawn, pid, actions, attributes};
  return run(call, kind_of(path), path, words, environment);
}

int posix_spawnp(pid_t *pid, const char *name, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, Strings words, Strings environment) {
  find_next();
  Call call = {NULL, next_spawnp, pid, actions, attributes};
  return run(call, kind_on_path(name), name, words, environment);
}
