/* Linked between an exercise's tests and Unity, with the linker's --wrap. It chooses and orders the tests, and writes
 * one JSON line for each thing that happens to them. A verdict comes from Unity's count of failures, never from text. */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
#define MOST_TESTS 4096

typedef struct {
  void (*function)(void);
  const char *name;
  int line;
} Test;

/* Weak, so that a makefile's other programs link too. */
WEAK void __real_UnityDefaultTestRun(void (*function)(void), const char *name, int line);
WEAK int __real_UnityEnd(void);
WEAK void __real_UnityBegin(const char *file);
WEAK void setUp(void) {}
WEAK void tearDown(void) {}

static Test waiting[MOST_TESTS];
static int waiting_count, events, has_failed;
static pid_t owner;
/* A field of the "declared" event: the file in which the tests began. */
static char file_field[512];

/* Under make, which may run what it has built, the tests do nothing. exgen runs them afterwards. */
__attribute__((constructor)) static void start(void) {
  const char *path = getenv("EXGEN_EVENTS");
  if (!__real_UnityBegin) return;
  if (!path) _exit(0);
  events = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  owner = getpid();
  setvbuf(stdout, NULL, _IOLBF, 0);
}

static void emit(const char *event, const Test *test, const char *more) {
  if (getpid() != owner) return;
  dprintf(events, "{\"event\":\"%s\",\"id\":\"%s\"%s}\n", event, test ? test->name : "", more);
}

/* UnityEnd gives the failures so far. The totals that it prints are of no use here. */
static int failures(void) {
  int kept = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY), count;
  fflush(stdout);
  dup2(nowhere, STDOUT_FILENO);
  count = __real_UnityEnd();
  fflush(stdout);
  dup2(kept, STDOUT_FILENO);
  close(kept);
  close(nowhere);
  return count;
}

static void run(const Test *test) {
  int before;
  if (has_failed && getenv("EXGEN_FAIL_FAST")) return;
  before = failures();
  emit("declared", test, file_field);
  emit("started", test, "");
  __real_UnityDefaultTestRun(test->function, test->name, test->line);
  has_failed = failures() > before;
  emit("result", test, has_failed ? ",\"status\":\"failed\"" : ",\"status\":\"passed\"");
  emit("ended", test, "");
}

/* EXGEN_SELECT has names, each between spaces. */
static int is_selected(const char *name) {
  const char *list = getenv("EXGEN_SELECT");
  char word[512];
  snprintf(word, sizeof word, " %s ", name);
  return !list || strstr(list, word);
}

void __wrap_UnityBegin(const char *file) {
  if (file && !strpbrk(file, "\"\\")) snprintf(file_field, sizeof file_field, ",\"file\":\"%.480s\"", file);
  __real_UnityBegin(file);
}

void __wrap_UnityDefaultTestRun(void (*function)(void), const char *name, int line) {
  const Test test = {function, name, line};
  if (!is_selected(name)) return;
  if (getenv("EXGEN_SHUFFLE") && waiting_count < MOST_TESTS) waiting[waiting_count++] = test;
  else run(&test);
}

int __wrap_UnityEnd(void) {
  const char *seed = getenv("EXGEN_SHUFFLE");
  unsigned state = seed ? (unsigned)atol(seed) * 2654435761u : 0;
  while (waiting_count > 0) {
    const int chosen = (int)((double)rand_r(&state) / ((double)RAND_MAX + 1) * waiting_count);
    const Test test = waiting[chosen];
    waiting[chosen] = waiting[--waiting_count];
    run(&test);
  }
  emit("finished", NULL, "");
  return __real_UnityEnd();
}
