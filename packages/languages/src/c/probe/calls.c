/* Runs the calls of the probe on a program. Each call is followed by a test, which fails with what was observed. */
#define _POSIX_C_SOURCE 200809L
#include <stdarg.h>
#include <unistd.h>

#include "exgen_calls.h"
#include "unity.h"

static char report[4096];
static int task, kept_stdout;
static FILE *printed;

static void add(const char *format, ...) {
  const size_t used = strlen(report);
  va_list values;
  va_start(values, format);
  vsnprintf(report + used, sizeof report - used, format, values);
  va_end(values);
}

static void add_text(const char *text, size_t length) {
  add("\"");
  for (size_t at = 0; at < length && at < sizeof report; at++) {
    const unsigned char unit = (unsigned char)text[at];
    add(unit < ' ' || unit == '"' || unit == '\\' ? "\\u%04x" : "%c", unit);
  }
  add("\"");
}

static void add_item(const void *item, struct exgen_type type) {
  const int unused_bits = 64 - 8 * (int)type.size;
  unsigned long long bits = 0;
  const char *text = type.sort == EXGEN_TEXT ? *(const char *const *)item : NULL;
  /* Both x86-64 and ARM put the low byte first. */
  memcpy(&bits, item, type.size);
  switch (type.sort) {
  case EXGEN_BOOL: add(bits ? "true" : "false"); break;
  case EXGEN_CHAR: add_text(item, 1); break;
  case EXGEN_SIGNED: add("%lld", (long long)(bits << unused_bits) >> unused_bits); break;
  case EXGEN_UNSIGNED: add("%llu", bits); break;
  case EXGEN_REAL:
    if (type.size == sizeof(float)) add("{\"number\":\"%.7g\"}", *(const float *)item);
    else add("{\"number\":\"%.16g\"}", *(const double *)item);
    break;
  default:
    if (text) add_text(text, strlen(text));
    else add("null");
  }
}

/* A pointer does not know its length, so as many items are read as the caller expects. */
void exgen_gave(const void *value, struct exgen_type type, int items) {
  const char *first = type.is_pointer ? *(const char *const *)value : value;
  add("\"value\":");
  if (!first) add("null");
  else if (type.sort == EXGEN_OTHER || (type.is_pointer && items < 0)) add("{\"name\":\"\",\"texts\":[],\"fields\":[]}");
  else if (!type.is_pointer) add_item(first, type);
  else {
    add("[");
    for (int index = 0; index < items; index++) {
      add(index > 0 ? "," : "");
      add_item(first + (size_t)index * type.size, type);
    }
    add("]");
  }
  add(",");
}

void exgen_begin(int next) {
  task = next;
  snprintf(report, sizeof report, "observed %d {", task);
  fflush(stdout);
  printed = fopen("exgen-printed.txt", "w+");
  dup2(fileno(printed), STDOUT_FILENO);
}

static void fail(void) { TEST_FAIL_MESSAGE(report); }

void exgen_end(void) {
  static char text[sizeof report], name[32];
  fflush(stdout);
  dup2(kept_stdout, STDOUT_FILENO);
  rewind(printed);
  add("\"printed\":");
  add_text(text, fread(text, 1, sizeof text, printed));
  add("}");
  fclose(printed);
  snprintf(name, sizeof name, "report_%d", task);
  UnityDefaultTestRun(fail, name, __LINE__);
}

int main(void) {
  kept_stdout = dup(STDOUT_FILENO);
  UNITY_BEGIN();
  exgen_calls();
  return UNITY_END();
}
