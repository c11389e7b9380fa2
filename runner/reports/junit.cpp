#include "runner/reports/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

namespace runner {
namespace {

using Cases = std::vector<const TestResult*>;

void set(pugi::xml_node node, const char* attribute, const std::string& value) {
  node.append_attribute(attribute) = value.c_str();
}

void set_time(pugi::xml_node node, double seconds) {
  set(node, "time", fmt::format("{:.3f}", seconds));
}

void set_counts(pugi::xml_node node, const Cases& cases, bool with_skipped) {
  Tally tally;
  double seconds = 0;
  for (const TestResult* test : cases) {
    tally.add(test->status);
    seconds += test->seconds;
  }
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = tally.where(is_unexpected) - tally.of(Status::error);
  node.append_attribute("errors") = tally.of(Status::error);
  if (with_skipped)
    node.append_attribute("skipped") = tally.of(Status::skip) + tally.of(Status::known);
  set_time(node, seconds);
}

std::string headline_of(const TestResult& test) {
  return printable(replace_all(test.message.substr(0, 200), "\n", " "));
}

void add_case(pugi::xml_node suite, const TestResult& test, const Results& results) {
  pugi::xml_node node = suite.append_child("testcase");
  const std::size_t dot = test.name.find('.');
  set(node, "classname", test.area + "." + test.name.substr(0, dot));
  set(node, "name", test.name.substr(dot + 1));
  set_time(node, test.seconds);
  if (test.status == Status::pass) return;

  if (is_unexpected(test.status)) {
    pugi::xml_node failure = node.append_child(test.status == Status::error ? "error" : "failure");
    set(failure, "type", name_of(test.status));
    set(failure, "message", headline_of(test));
    failure.text() = (test.message + "\n" + test.explanation("")).c_str();
  } else {
    const char* kind = results.fails_conformance(test) ? "known defect" : "portability difference";
    const std::string prefix = test.status == Status::known
                                   ? fmt::format("{} {}: ", kind, join(test.failed_through(), ", "))
                                   : "";
    set(node.append_child("skipped"), "message", prefix + headline_of(test));
  }
  if (!test.output.empty()) node.append_child("system-out").text() = test.output.c_str();
}

void add_properties(pugi::xml_node suite, const Results& results) {
  pugi::xml_node properties = suite.append_child("properties");
  const Facts facts{{"stack", describe(results.stack)},
                    {"simulated", results.stack.simulated ? "true" : "false"},
                    {"level", results.level},
                    {"seed", std::to_string(results.seed)}};
  for (const auto& [name, value] : facts) {
    pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  }
}

}  // namespace

std::string to_junit(const Results& results) {
  Cases all;
  for (const TestResult& test : results.tests) all.push_back(&test);
  TestResult incomplete;
  incomplete.name = "Run.IsComplete";
  incomplete.area = kAreaOfRun;
  incomplete.status = Status::error;
  incomplete.message = "the run is incomplete: " + results.stopped;
  if (!results.complete) all.push_back(&incomplete);

  std::map<std::string, Cases> areas;
  for (const TestResult* test : all) areas[test->area].push_back(test);

  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "hipcts");
  set_counts(root, all, /*with_skipped=*/false);
  for (const auto& [area, cases] : areas) {
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", area);
    set_counts(suite, cases, /*with_skipped=*/true);
    add_properties(suite, results);
    for (const TestResult* test : cases) add_case(suite, *test, results);
  }
  std::ostringstream out;
  document.save(out, " ");
  return std::move(out).str();
}

}  // namespace runner
