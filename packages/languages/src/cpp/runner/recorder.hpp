// Writes one JSON line for each thing that a test framework tells its listener. Printed text plays no part.
#pragma once
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace exgen {

inline std::string quoted(const std::string &text) {
  std::string json = "\"";
  for (const unsigned char unit : text.substr(0, 4000)) {
    char escape[8];
    std::snprintf(escape, sizeof escape, unit < ' ' || unit == '"' || unit == '\\' ? "\\u%04x" : "%c", unit);
    json += escape;
  }
  return json + '"';
}

inline void emit(const char *event, const std::string &id, const std::string &more = "") {
  static const pid_t owner = getpid();
  static const char *const path = std::getenv("EXGEN_EVENTS");
  static const int events = path ? open(path, O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
  if (getpid() == owner) dprintf(events, "{\"event\":\"%s\",\"id\":%s%s}\n", event, quoted(id).c_str(), more.c_str());
}

inline std::string place(const char *file, long line) {
  return file && line > 0 ? ",\"file\":" + quoted(file) + ",\"line\":" + std::to_string(line) : "";
}

inline void declare(const std::string &id, const char *file, long line) { emit("declared", id, place(file, line)); }

inline void skip(const std::string &id) { emit("result", id, ",\"status\":\"skipped\""); }

inline void finish() { emit("finished", ""); }

// The test that is running, and its first failure.
class Test {
public:
  void start(const std::string &name) {
    id = name;
    failure.clear();
    emit("started", id);
  }

  void fail(const std::string &message, const char *file, long line) {
    if (failure.empty()) failure = ",\"message\":" + quoted(message) + place(file, line);
  }

  void end(bool is_skipped, bool has_failed) {
    if (is_skipped) skip(id);
    else emit("result", id, has_failed ? ",\"status\":\"failed\"" + failure : ",\"status\":\"passed\"");
    emit("ended", id);
    if (is_skipped || !has_failed || !std::getenv("EXGEN_FAIL_FAST")) return;
    finish();
    _exit(1);
  }

private:
  std::string id, failure;
};

}  // namespace exgen
