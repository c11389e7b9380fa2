#include "runner/results/json.h"

#include <cmath>
#include <unordered_set>

#include "runner/results/findings.h"
#include "runner/results/json_members.h"
#include "runner/results/secrets.h"
#include "runner/support/files.h"
#include "runner/support/pattern.h"

namespace runner {
namespace {

constexpr const char* kLacksResults = "the file is marked complete, but lacks results";
constexpr int kFormat = 1;
constexpr std::size_t kMaxResultsMebibytes = 256;
constexpr int kMaxDepth = 32;
// In values, keys and brackets. A tree of them takes far more memory than their text.
constexpr std::size_t kMaxItemsOfTest = 20'000;
constexpr std::size_t kMaxItemsOfRun = 100'000;
constexpr std::size_t kMaxItems = 36'000'000;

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
  if (stack.checked) json["checked"] = true;
  json["device_count"] = stack.device_count;
  for (const auto& [name, member] : kStackGroups) json[name] = stack.*member;
  return json;
}

Json encode(const Defect& defect) {
  Json json;
  json["summary"] = defect.summary;
  json["evidence"] = defect.evidence;
  for (const auto& [name, member] : kDefectTexts) {
    if (!(defect.*member).empty()) json[name] = defect.*member;
  }
  if (!defect.affects.empty()) json["affects"] = defect.affects;
  if (defect.unsimulated || defect.evidence.empty()) json["unsimulated"] = defect.unsimulated;
  return json;
}

Json encode_defects(const Results& results, bool with_states) {
  Json json = Json::object();
  for (const auto& [id, defect] : results.defects) json[id] = encode(defect);
  if (!with_states) return json;
  for (const Finding& finding : findings_of(results)) {
    if (json.contains(finding.id)) json[finding.id]["state"] = name_of(finding.state);
  }
  return json;
}

void add_verdicts(Json& json, const Results& results) {
  const Verdicts verdicts = verdicts_of(results);
  json["verdicts"]["conformance"] = name_of(verdicts.conformance);
  json["verdicts"]["regression"] = name_of(verdicts.regression);
  const Tally tally(results.tests);
  for (const char* name : kStatusNames) json["counts"][name] = tally.of(*status_named(name));
}

// Files without "wrong_values" have the counts in their messages, unless those were clipped.
std::optional<std::uint64_t> wrong_values_in(std::string_view message) {
  static const Pattern kCount("[0-9]+ of [0-9]+ results differ");
  if (message.find(" bytes left out") != std::string_view::npos) return std::nullopt;
  message = message.substr(0, message.find("\nrun again alone: "));
  std::uint64_t sum = 0;
  for (std::string_view found; !(found = kCount.first_in(message)).empty();) {
    sum += std::strtoull(std::string(found).c_str(), nullptr, 10);
    message = after(found, message);
  }
  return sum == 0 ? std::nullopt : std::optional(sum);
}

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
  members.get("source", test.origin.source);
  members.get("promise", test.origin.promise);
  members.get("written_in", test.origin.written_in);
  members.get("covers", test.covers);
  members.get("seconds", test.seconds);
  members.get("values_checked", test.values_checked);
  members.get("message", test.message);
  if (std::uint64_t count = 0; members.get("wrong_values", count)) test.wrong_values = count;
  if (!json.contains("wrong_values") && has_failed(test.status) && test.status != Status::flaky) {
    test.wrong_values = wrong_values_in(test.message);
  }
  members.get("defect", test.defect);
  members.get("other_defects", test.other_defects);
  members.get("absent_defects", test.absent_defects);
  members.get("left_out", test.left_out);
  members.get("calls", test.calls);
  members.get("output", test.output);
  members.get("replay", test.replay);
  members.get("damaged_by", test.damaged_by);
  members.get("not_rerun", test.not_rerun);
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
  if (!members.get("selected", results.selected)) results.selected = results.finished();
  members.get("above_level", results.above_level);
  members.get("stopped", results.stopped);
  members.get("started", results.started);
  members.get("seconds", results.seconds);
  members.get("stack_is_unseen", results.stack_is_unseen);
  members.get("warnings", results.warnings);
  members.get("defects", results.defects);
  members.get("defects_of_stack", results.defects_of_stack);
  members.get("setup", results.setup);
  if (results.complete && results.finished() < results.selected) {
    results.complete = false;
    results.stopped = kLacksResults;
  }
  hide_secrets(results);
}

// Takes each test out of the tree as soon as it is parsed, so the tree stays small.
Results parse_results(const std::string& text) {
  using Event = Json::parse_event_t;
  Results results;
  std::unordered_set<std::string> names;
  std::string member;
  std::size_t items = 0;
  std::size_t items_of_run = 0;
  std::size_t items_of_test = 0;
  const auto on_event = [&](int depth, Event event, Json& parsed) {
    if (depth > kMaxDepth) throw InvalidRun("nested too deeply");
    const bool is_in_test = depth >= 2 && member == "tests";
    if (++items > kMaxItems ||
        (is_in_test ? ++items_of_test > kMaxItemsOfTest : ++items_of_run > kMaxItemsOfRun)) {
      throw InvalidRun("more JSON values than the limit for a results file");
    }
    if (depth == 1 && event == Event::key) parsed.get_to(member);
    if (depth == 1 && event == Event::value && member == "format") check_format(parsed);
    if (depth != 2 || event == Event::object_start || event == Event::key || member != "tests") {
      return true;
    }
    items_of_test = 0;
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
    if (!results.complete && results.stopped != kLacksResults) return results;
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
  if (!test.origin.source.empty()) json["source"] = test.origin.source;
  if (!test.origin.promise.empty()) json["promise"] = test.origin.promise;
  if (!test.origin.written_in.empty()) json["written_in"] = test.origin.written_in;
  json["covers"] = test.covers;
  json["status"] = name_of(test.status);
  if (test.outcome != test.status) json["outcome"] = name_of(test.outcome);
  json["seconds"] = to_microsecond(test.seconds);
  json["values_checked"] = test.values_checked;
  if (has_failed(test.outcome)) {
    json["wrong_values"] = test.wrong_values ? Json(*test.wrong_values) : Json();
  }
  json["message"] = test.message;
  json["defect"] = test.defect.empty() ? Json() : Json(test.defect);
  if (!test.other_defects.empty()) json["other_defects"] = test.other_defects;
  if (!test.absent_defects.empty()) json["absent_defects"] = test.absent_defects;
  if (!test.left_out.empty()) json["left_out"] = test.left_out;
  if (!test.calls.empty()) json["calls"] = test.calls;
  if (!test.output.empty()) json["output"] = test.output;
  if (!test.replay.empty()) json["replay"] = test.replay;
  if (!test.damaged_by.empty()) json["damaged_by"] = test.damaged_by;
  if (test.not_rerun) json["not_rerun"] = true;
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
  json["above_level"] = results.above_level;
  json["started"] = results.started;
  json["seconds"] = to_microsecond(results.seconds);
  json["stack"] = encode(results.stack);
  json["setup"] = results.setup;
  json["stack_is_unseen"] = results.stack_is_unseen;
  json["warnings"] = results.warnings;
  json["defects_of_stack"] = results.defects_of_stack;
  json["defects"] = encode_defects(results, with_verdicts);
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

}  // namespace runner
