// The listener for GoogleTest, and a main for tests that have none.
#include "library.hpp"
#include "recorder.hpp"

namespace {

std::string id_of(const testing::TestInfo &info) { return std::string(info.test_suite_name()) + "." + info.name(); }

struct Listener : testing::EmptyTestEventListener {
  exgen::Test test;

  void OnTestProgramStart(const testing::UnitTest &all) override {
    for (int suite = 0; suite < all.total_test_suite_count(); suite++)
      for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++) {
        const testing::TestInfo &info = *all.GetTestSuite(suite)->GetTestInfo(at);
        exgen::declare(id_of(info), info.file(), info.line());
        if (!info.should_run() && id_of(info).find("DISABLED_") != std::string::npos) exgen::skip(id_of(info));
      }
  }

  void OnTestStart(const testing::TestInfo &info) override { test.start(id_of(info)); }

  void OnTestPartResult(const testing::TestPartResult &part) override {
    if (part.failed()) test.fail(part.summary(), part.file_name(), part.line_number());
  }

  void OnTestEnd(const testing::TestInfo &info) override { test.end(info.result()->Skipped(), info.result()->Failed()); }

  void OnTestProgramEnd(const testing::UnitTest &) override { exgen::finish(); }
};

// Before main, which may be the exercise's own.
__attribute__((unused)) const bool is_listening = (testing::UnitTest::GetInstance()->listeners().Append(new Listener), true);

}  // namespace

__attribute__((weak)) int main(int count, char **arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
