#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace selftest {

using nlohmann::json;

// A folder in which a test types commands. `hipcts` there is the sample program.
class Sandbox : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  // Runs a bash script, which must end with `status`.
  void run(int status, const std::string& script) {
    write("script", "PATH='" SAMPLE_BIN_DIR "':$PATH fixtures='" FIXTURES_DIR "'\n" + script);
    // NOLINTNEXTLINE(bugprone-command-processor): these tests type what a user would.
    const int ending = std::system(("cd '" + folder_ + "' && bash script >output 2>&1").c_str());
    output_ = read("output");
    EXPECT_EQ(WEXITSTATUS(ending), status) << script << "\n" << output_.substr(0, 4000);
  }

  void expect_output(const std::string& text) { EXPECT_THAT(output_, testing::HasSubstr(text)); }
  void expect_no_output(const std::string& text) {
    EXPECT_EQ(output_.find(text), std::string::npos) << output_;
  }

  void expect_refusal(const std::string& script, const std::string& cause) {
    run(2, script);
    expect_output(cause);
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder_ + "/" + name) << text;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ + "/" + name).rdbuf();
    return text.str();
  }

  json results() const { return json::parse(read("results/results.json")); }

  json result(const std::string& name) const {
    const json all = results();
    for (const json& test : all.at("tests")) {
      if (test.at("name") == name) return test;
    }
    throw std::runtime_error("no result for " + name);
  }

  // "pass fail pass", in the file's order.
  std::string statuses() const {
    const json all = results();
    std::string text;
    for (const json& test : all.at("tests")) {
      text += (text.empty() ? "" : " ") + test.at("status").get<std::string>();
    }
    return text;
  }

  // What the sample's tests record about their surroundings.
  enum Fact { kPid, kDevice, kLength };
  int recorded(const std::string& name, Fact fact) const {
    return result(name).at("measurements").at(fact).at("value");
  }

 private:
  std::string folder_ = testing::TempDir() + "hipcts-selftest-XXXXXX";
  std::string output_;
};

}  // namespace selftest
