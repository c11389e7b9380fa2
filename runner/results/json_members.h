#pragma once

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <utility>

#include "runner/results/results.h"

namespace runner {

using Json = nlohmann::ordered_json;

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

  static void convert(const Json& json, Defect& defect) {
    const Members members(json);
    for (const auto& [name, member] : kDefectTexts) members.get(name, defect.*member);
    members.get("affects", defect.affects);
    // Older files tell a gap in the simulator only by its empty evidence.
    if (!members.get("unsimulated", defect.unsimulated)) {
      defect.unsimulated = members.get("evidence", defect.evidence) && defect.evidence.empty();
    }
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
    members.get("checked", stack.checked);
    members.get("device_count", stack.device_count);
  }

  const Json& object_;
};

}  // namespace runner
