// The listener for Catch2 2 and 3, and a main for tests that have none.
#ifdef EXGEN_LISTENER_ONLY
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#else
#define CATCH_CONFIG_RUNNER
#endif
#define CATCH_AMALGAMATED_CUSTOM_MAIN
// Before 2.13.5, Catch's handler of signals does not compile with today's C library.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "library.hpp"
#include "recorder.hpp"

namespace {

#if CATCH_VERSION_MAJOR >= 3
using Base = Catch::EventListenerBase;
using Handled = void;
const Catch::TestCaseInfo &info_of(const Catch::TestCaseHandle &test) { return test.getTestCaseInfo(); }
#else
using Base = Catch::TestEventListenerBase;
using Handled = bool;
const Catch::TestCaseInfo &info_of(const Catch::TestCase &test) { return test; }
#endif

std::string id_of(const Catch::TestCaseInfo &info) {
  return info.className.empty() ? info.name : std::string(info.className) + "::" + info.name;
}

struct Listener : Base {
  using Base::Base;
  exgen::Test test;

  void testRunStarting(const Catch::TestRunInfo &) override {
    for (const auto &each : Catch::getRegistryHub().getTestCaseRegistry().getAllTestsSorted(*m_config)) {
      const Catch::TestCaseInfo &info = info_of(each);
      exgen::declare(id_of(info), info.lineInfo.file, info.lineInfo.line);
      if (info.isHidden()) exgen::skip(id_of(info));
    }
  }

  void testCaseStarting(const Catch::TestCaseInfo &info) override {
    test.start(id_of(info));
    may_fail = info.okToFail();
  }

  Handled assertionEnded(const Catch::AssertionStats &stats) override {
    const Catch::AssertionResult &result = stats.assertionResult;
    if (result.isOk()) return Handled(true);
    std::string message = result.hasExpression() ? result.getExpressionInMacro() : "";
    if (result.hasExpandedExpression()) message += " is " + result.getExpandedExpression();
    if (result.hasMessage()) message += " " + std::string(result.getMessage());
    test.fail(message, result.getSourceInfo().file, result.getSourceInfo().line);
    return Handled(true);
  }

  void testCaseEnded(const Catch::TestCaseStats &stats) override {
    const Catch::Counts &counts = stats.totals.testCases;
    test.end(counts.failed == 0 && (may_fail || counts.passed == 0), counts.failed > 0);
  }

  void testRunEnded(const Catch::TestRunStats &) override { exgen::finish(); }

  bool may_fail = false;
};

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

#ifndef EXGEN_LISTENER_ONLY
__attribute__((weak)) int main(int count, char **arguments) { return Catch::Session().run(count, arguments); }
#endif
