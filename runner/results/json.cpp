#include "runner/results/json.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <unordered_set>

#include "runner/support/files.h"

namespace runner {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;
constexpr std::size_t kMaxResultsMebibytes = 128;
constexpr int kMaxDepth = 32;

std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6; }

Json encode(const Measurement& measured) {
  Json json;
  json["name"] = measured.name;
  // JSON has no infinity or NaN.
  json["value"] =
      std::isfinite(measured.value) ? Json(measured.value) : Json(std::to_string(measured.value));
  json["unit"] = measured.unit;
  json["kind"] = measured.kind;
  json["detail"] = measured.detail;
  return json;
}

Json encode(const Stack& stack) {
  Json json;
  for (const auto& [name, member] : kStackTexts) json[name] = stack.*member;
  json["simulated"] = stack.simulated;
  json["device_count"] = stack.device_count;
  for (const auto& [name, member] : kStackGroups) json[name] = stack.*member;
  return json;
}

void add_verdicts(Json& json, const Results& results) {
  const Verdicts verdicts = verdicts_of(results);
  json["verdicts"]["conformance"] = name_of(verdicts.conformance);
  json["verdicts"]["regression"] = name_of(verdicts.regression);
  const Tally tally(results.tests);
  for (const char* name : kStatusNames) json["counts"][name] = tally.of(*status_named(name));
}

// Reads the members of one object. A member that is absent or null leaves its target as it is.
class Members {
 public:
  explicit Members(const Json& object) : object_(object) {
    if (!object.is_object())
      throw InvalidRun(std::string("found ") + object.type_name() + " in place of an object");
  }

  template <typename Value>
  bool get(const char* key, Value& target) const {
    const auto found = object_.find(key);
    if (found == object_.end() || found->is_null()) return false;
    try {
      convert(*found, target);
    } catch (const std::exception& error) {
      throw InvalidRun(std::string("\"") + key + "\": " + error.what());
    }
    return true;
  }

  template <typename Value>
  void require(const char* key, Value& target) const {
    if (!get(key, target)) throw InvalidRun(std::string("\"") + key + "\" is missing");
  }

 private:
  static void expect(bool holds, const std::string& kind) {
    if (!holds) throw InvalidRun("must be " + kind);
  }

  template <typename Number>
  static void convert(const Json& json, Number& number) {
    if constexpr (std::is_same_v<Number, bool>) {
      expect(json.is_boolean(), "true or false");
    } else {
      expect(json.is_number_unsigned(), "a whole number");
      expect(std::in_range<Number>(json.get<std::uint64_t>()), "smaller");
    }
    json.get_to(number);
  }

  static void convert(const Json& json, double& number) {
    const std::string word = json.is_string() ? json.get<std::string>() : "";
    expect(json.is_number() || word.ends_with("inf") || word.ends_with("nan"), "a number");
    number = json.is_number() ? json.get<double>() : std::strtod(word.c_str(), nullptr);
  }

  static void convert(const Json& json, std::string& text) {
    expect(json.is_string(), "a string");
    text = printable(json.get<std::string>());
  }

  static void convert(const Json& json, Status& status) {
    std::string name;
    convert(json, name);
    const auto named = status_named(lowercase(name));
    if (!named) throw InvalidRun("there is no status '" + name + "'");
    status = *named;
  }

  template <typename Item>
  static void convert(const Json& json, std::vector<Item>& items) {
    expect(json.is_array(), "an array");
    for (const Json& item : json) convert(item, items.emplace_back());
  }

  template <typename Item>
  static void convert(const Json& json, std::map<std::string, Item>& items) {
    expect(json.is_object(), "an object");
    for (auto it = json.begin(); it != json.end(); ++it) convert(*it, items[printable(it.key())]);
  }

  static void convert(const Json& json, Measurement& measured) {
    const Members members(json);
    members.require("name", measured.name);
    members.require("value", measured.value);
    members.get("unit", measured.unit);
    members.get("kind", measured.kind);
    members.get("detail", measured.detail);
  }

  static void convert(const Json& json, DefectNote& note) {
    Members(json).get("summary", note.summary);
    Members(json).get("evidence", note.evidence);
  }

  static void convert(const Json& json, Shard& shard) {
    Members(json).require("index", shard.index);
    Members(json).require("count", shard.count);
    expect(shard.index >= 1 && shard.index <= shard.count && shard.count <= Shard::kMaxCount,
           "an index from 1 to a count of at most 10000");
  }

  static void convert(const Json& json, Stack& stack) {
    const Members members(json);
    for (const auto& [name, member] : kStackTexts) members.get(name, stack.*member);
    for (const auto& [name, member] : kStackGroups) members.get(name, stack.*member);
    members.get("simulated", stack.simulated);
    members.get("device_count", stack.device_count);
  }

  const Json& object_;
};

TestResult decode_test(const Json& json) {
  const Members members(json);
  TestResult test;
  members.require("name", test.name);
  members.require("status", test.status);
  if (!members.get("outcome", test.outcome)) {
    const bool hides_outcome = test.status == Status::known || test.status == Status::flaky;
    test.outcome = has_passed(test.status) ? Status::pass
                   : hides_outcome         ? Status::fail
                                           : test.status;
  }
  members.get("area", test.area);
  members.get("covers", test.covers);
  members.get("seconds", test.seconds);
  members.get("values_checked", test.values_checked);
  members.get("message", test.message);
  members.get("defect", test.defect);
  members.get("output", test.output);
  members.get("replay", test.replay);
  members.get("damaged_by", test.damaged_by);
  members.get("signature", test.signature);
  members.get("measurements", test.measurements);
  return test;
}

void check_format(const Json& format) {
  if (format == kFormat) return;
  throw InvalidRun("has format " + dump(format) + ", and this hipcts-run reads format 1");
}

void decode_run(const Json& json, Results& results) {
  if (!json.is_object() || !json.contains("format") || !json.value("tests", Json()).is_array()) {
    throw InvalidRun(R"(not a results file: it needs "format" and an array "tests")");
  }
  const Members members(json);
  members.require("complete", results.complete);
  members.require("stack", results.stack);
  members.get("seed", results.seed);
  members.get("level", results.level);
  members.get("repeat", results.repeat);
  members.get("arguments", results.arguments);
  members.get("shard", results.shard);
  members.get("selection", results.selection);
  if (!members.get("selected", results.selected)) results.selected = results.tests.size();
  members.get("stopped", results.stopped);
  members.get("started", results.started);
  members.get("seconds", results.seconds);
  members.get("warnings", results.warnings);
  members.get("defects", results.defects);
}

// Takes each test out of the tree as soon as it is parsed, so the tree stays small.
Results parse_results(const std::string& text) {
  using Event = Json::parse_event_t;
  Results results;
  std::unordered_set<std::string> names;
  std::string member;
  const auto on_event = [&](int depth, Event event, Json& parsed) {
    if (depth > kMaxDepth) throw InvalidRun("nested too deeply");
    if (depth == 1 && event == Event::key) parsed.get_to(member);
    if (depth == 1 && event == Event::value && member == "format") check_format(parsed);
    if (depth != 2 || event == Event::object_start || event == Event::key || member != "tests") {
      return true;
    }
    try {
      const std::string& name = results.tests.emplace_back(decode_test(parsed)).name;
      if (!names.insert(name).second) throw InvalidRun(name + " appears twice");
    } catch (const InvalidRun& error) {
      throw InvalidRun("test " + std::to_string(names.size() + 1) + ": " + error.what());
    }
    return false;
  };
  decode_run(Json::parse(text, on_event), results);
  return results;
}

// A power cut can tear the last line of a run in progress. The lines before it still count.
std::optional<Results> parse_before_torn_line(std::string text) {
  const std::size_t last_line = text.rfind("\n{");
  if (last_line == std::string::npos || last_line == 0) return std::nullopt;
  text.resize(text[last_line - 1] == ',' ? last_line - 1 : last_line);
  try {
    Results results = parse_results(text.append(kResultsClosing));
    if (!results.complete) return results;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::string to_json(const TestResult& test) {
  Json json;
  json["name"] = test.name;
  json["area"] = test.area;
  json["covers"] = test.covers;
  json["status"] = name_of(test.status);
  if (test.outcome != test.status) json["outcome"] = name_of(test.outcome);
  json["seconds"] = to_microsecond(test.seconds);
  json["values_checked"] = test.values_checked;
  json["message"] = test.message;
  json["defect"] = test.defect.empty() ? Json() : Json(test.defect);
  if (!test.output.empty()) json["output"] = test.output;
  if (!test.replay.empty()) json["replay"] = test.replay;
  if (!test.damaged_by.empty()) json["damaged_by"] = test.damaged_by;
  if (!test.signature.empty()) json["signature"] = test.signature;
  for (const Measurement& measured : test.measurements) {
    json["measurements"].push_back(encode(measured));
  }
  return dump(json);
}

std::string to_json(const Results& results, bool with_verdicts) {
  Json json;
  json["format"] = kFormat;
  json["seed"] = results.seed;
  json["level"] = results.level;
  json["complete"] = results.complete;
  if (!results.stopped.empty()) json["stopped"] = results.stopped;
  if (with_verdicts) add_verdicts(json, results);
  json["repeat"] = results.repeat;
  json["arguments"] = results.arguments;
  json["shard"]["index"] = results.shard.index;
  json["shard"]["count"] = results.shard.count;
  json["selection"] = results.selection;
  json["selected"] = results.selected;
  json["started"] = results.started;
  json["seconds"] = to_microsecond(results.seconds);
  json["stack"] = encode(results.stack);
  json["warnings"] = results.warnings;
  json["defects"] = Json::object();
  for (const auto& [id, note] : results.defects) {
    json["defects"][id]["summary"] = note.summary;
    json["defects"][id]["evidence"] = note.evidence;
  }
  json["tests"] = Json::array();

  std::string text = dump(json, 1);
  text.resize(text.rfind(']'));
  for (const TestResult& test : results.tests) {
    text.append(&test == results.tests.data() ? "\n" : ",\n").append(to_json(test));
  }
  text += kResultsClosing;
  return text;
}

Results read_results(const std::string& path) {
  std::string text = read_file(path, kMaxResultsMebibytes);
  try {
    return parse_results(text);
  } catch (const Json::exception& error) {
    if (auto results = parse_before_torn_line(std::move(text))) return std::move(*results);
    const std::string cause = error.what();
    throw InvalidRun(path + ": not JSON in UTF-8:" + clipped(cause.substr(cause.find(' ')), 400));
  } catch (const InvalidRun& error) {
    throw InvalidRun(path + ": " + error.what());
  }
}

std::string ctest_resources_json(const std::vector<int>& devices) {
  Json json;
  json["version"]["major"] = 1;
  json["version"]["minor"] = 0;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    json["local"][0]["gpus"][i]["id"] = std::to_string(devices[i]);
  }
  return dump(json, 1) + "\n";
}

std::string valid_utf8(const std::string& bytes) {
  return Json::parse(dump(bytes)).get<std::string>();
}

}  // namespace runner
