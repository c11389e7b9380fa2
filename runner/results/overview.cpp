#include "runner/results/overview.h"

#include "runner/results/causes.h"
#include "runner/results/findings.h"
#include "runner/results/json_members.h"

namespace runner {
namespace {

Json test_names(const std::vector<const TestResult*>& tests) {
  Json names = Json::array();
  for (const TestResult* test : tests) names.push_back(test->name);
  return names;
}

}  // namespace

std::string overview_json(const Results& results, const std::string& name) {
  Json json;
  json["name"] = name;
  json["causes"] = Json::array();
  for (const Cause& cause : causes_of(results)) {
    Json& item = json["causes"].emplace_back();
    item["title"] = cause.title;
    item["is_basic_call"] = cause.is_basic_call();
    item["tests"] = test_names(cause.tests);
  }
  for (std::size_t group = 0; group <= kPortabilityGroup; ++group) {
    json["groups"].push_back(label_of_group(group));
  }
  json["defects"] = Json::array();
  for (const Finding& finding : findings_of(results)) {
    Json& item = json["defects"].emplace_back();
    item["id"] = finding.id;
    item["group"] = label_of_group(finding.defect.group());
    item["state"] = name_of(finding.state);
    item["tests"] = finding.tests.size();
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace runner
