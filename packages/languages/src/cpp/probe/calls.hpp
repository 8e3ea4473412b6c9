// Runs the calls of the probe on a program. Each is reported as a test that fails with what was observed.
#pragma once
#include <cxxabi.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "exgen_recorder.hpp"

namespace exgen {

template <class T> std::string show(const T &value);

template <class Items, class Show> std::string joined(const Items &items, Show show_item) {
  std::string json;
  for (const auto &item : items) json += (json.empty() ? "" : ",") + show_item(item);
  return "[" + json + "]";
}

template <class T> std::string show(const T &value) {
  const auto show_item = [](const auto &item) { return show(item); };
  std::ostringstream text;
  if constexpr (std::is_same_v<T, bool>) return value ? "true" : "false";
  else if constexpr (std::is_same_v<T, char>) return exgen::quoted(std::string(1, value));
  else if constexpr (std::is_arithmetic_v<T>) {
    text.precision(sizeof(T) == sizeof(float) ? 7 : 16);
    text << +value;
    return "{\"number\":\"" + text.str() + "\"}";
  } else if constexpr (std::is_null_pointer_v<T>) return "null";
  else if constexpr (std::is_convertible_v<T, const char *>) return value ? exgen::quoted(value) : "null";
  else if constexpr (std::is_convertible_v<T, std::string_view>) return exgen::quoted(std::string(value));
  else if constexpr (requires { value.has_value(), *value; }) return value ? show(*value) : "null";
  else if constexpr (requires { typename T::mapped_type; }) return "{\"map\":" + joined(value, show_item) + "}";
  else if constexpr (requires { typename T::key_type; }) return "{\"set\":" + joined(value, show_item) + "}";
  else if constexpr (requires { value.begin() != value.end(); }) return joined(value, show_item);
  else if constexpr (requires { std::tuple_size<T>::value; })
    return std::apply([](const auto &...parts) {
      return joined(std::vector<std::string>{show(parts)...}, [](const std::string &json) { return json; });
    }, value);
  else {
    if constexpr (std::is_pointer_v<T>) {
      if (!value) return "null";
    } else if constexpr (std::is_class_v<T> && requires { text << value; }) text << value;
    return "{\"name\":\"\",\"fields\":[],\"texts\":[" + (text.str().empty() ? "" : exgen::quoted(text.str())) + "]}";
  }
}

inline Test test;
inline int task;
inline const int kept_stdout = dup(STDOUT_FILENO);

inline void begin(int next) {
  const std::string id = "task_" + std::to_string(task = next);
  declare(id, nullptr, 0);
  test.start(id);
  const int printed = open("exgen-printed.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  dup2(printed, STDOUT_FILENO);
  close(printed);
}

inline void end(const std::string &fields = "") {
  std::cout.flush();
  std::fflush(stdout);
  dup2(kept_stdout, STDOUT_FILENO);
  std::ostringstream printed;
  printed << std::ifstream("exgen-printed.txt").rdbuf();
  const std::string json = "{" + fields + "\"printed\":" + exgen::quoted(printed.str()) + "}";
  test.fail("observed " + std::to_string(task) + " " + json, nullptr, 0);
  test.end(false, true);
}

template <class Call> void end_with(Call call) {
  if constexpr (std::is_void_v<decltype(call())>) call(), end();
  else end("\"value\":" + show(call()) + ",");
}

// For the exception that is being handled.
inline void end_with_error() {
  const std::string name = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr);
  std::vector<std::string> types{name.substr(name.rfind(':') + 1), name};
  std::string message;
  try {
    throw;
  } catch (const std::exception &error) {
    message = error.what();
    if (dynamic_cast<const std::logic_error *>(&error)) types.push_back("logic_error");
    if (dynamic_cast<const std::runtime_error *>(&error)) types.push_back("runtime_error");
    types.push_back("exception");
  } catch (...) {
  }
  end("\"error\":{\"isOwn\":true,\"types\":" + show(types) + ",\"message\":" + exgen::quoted(message) + "},");
}

}  // namespace exgen
