#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <optional>

#include "runner/support/error.h"
#include "runner/support/files.h"
#include "runner/support/pattern.h"
#include "runner/support/text.h"

// Reads TOML files. A mistake throws InvalidRun with the file, the line and the cause.
namespace runner {

[[noreturn]] inline void refuse(const toml::source_region& where, const std::string& cause) {
  throw InvalidRun(*where.path + ":" + std::to_string(where.begin.line) + ": " + cause);
}

// A table whose keys are all known. Wherever a list is wanted, a single item will do.
class Table {
 public:
  Table(const toml::node& node, const Strings& keys) : table_(node.as_table()) {
    if (table_ == nullptr) refuse(node.source(), "expected a table of " + join(keys, ", "));
    for (const auto& [key, value] : *table_) {
      const std::string name(key.str());
      if (!contains(keys, name)) {
        refuse(value.source(), "unknown key '" + name + "'; the keys here are " + join(keys, ", "));
      }
    }
  }

  void require(const Strings& keys) const {
    for (const std::string& key : keys) {
      if (!table_->contains(key)) refuse(table_->source(), "'" + key + "' is missing");
    }
  }

  void check(const std::string& key, bool holds, const std::string& demand) const {
    if (!holds) refuse(table_->get(key)->source(), "'" + key + "' must be " + demand);
  }

  std::vector<const toml::node*> list(const std::string& key) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node->as_array()) items.push_back(&item);
    check(key, !items.empty(), "left out or have an item");
    return items;
  }

  Strings texts(const std::string& key) const {
    Strings texts;
    for (const toml::node* item : list(key)) {
      texts.push_back(printable(item->value_or(std::string())));
      check(key, !texts.back().empty(), "text in quotes, and not empty");
    }
    return texts;
  }

  std::string text(const std::string& key) const {
    check(key, !(*table_)[key].is_array(), "one text, not a list");
    return join(texts(key), "");
  }

  std::string choice(const std::string& key, const Strings& choices) const {
    std::string chosen = lowercase(text(key));
    check(key, chosen.empty() || contains(choices, chosen), "one of " + join(choices, ", "));
    return chosen;
  }

  std::optional<bool> flag(const std::string& key) const {
    check(key, !table_->contains(key) || (*table_)[key].is_boolean(), "true or false");
    return (*table_)[key].value<bool>();
  }

  std::optional<double> positive_number(const std::string& key) const {
    const auto number = (*table_)[key].value<double>();
    check(key, !table_->contains(key) || number > 0.0, "a number above 0");
    return number;
  }

  bool holds_number(const std::string& key) const { return (*table_)[key].is_number(); }

  // Gives the text to `parse`, and its complaint a place.
  template <typename Parse>
  void parse_text(const std::string& key, Parse parse) const {
    const std::string value = text(key);
    try {
      if (!value.empty()) parse(value);
    } catch (const InvalidRun& error) {
      refuse(table_->get(key)->source(), error.what());
    }
  }

 private:
  const toml::table* table_;
};

// toml++ limits the depth of brackets but not of dotted keys, and recurses over both.
inline void refuse_deep_keys(const std::string& text, const std::string& path) {
  static const Pattern kDeepKey(
      "(^|[[{,])[ \t]*(([^][\"'.=,#{} \t]+|\"([^\"\\]|\\\\.)*\"|'[^']*')[ \t]*\\.[ \t]*){16}");
  const std::string_view key = kDeepKey.first_in(text);
  if (key.empty()) return;
  const auto line = 1 + std::ranges::count(before(key, text), '\n');
  throw InvalidRun(path + ":" + std::to_string(line) + ": a key has more than 16 dotted parts");
}

inline toml::table read_toml(const std::string& path) {
  constexpr std::size_t kMaxMebibytes = 4;
  const std::string text = read_file(path, kMaxMebibytes);
  refuse_deep_keys(text, path);
  try {
    toml::table document = toml::parse(text, path);
    if (const toml::node* format = document.get("format"); format && format->value<int>() != 1) {
      refuse(format->source(), "this hipcts-run reads only format = 1");
    }
    return document;
  } catch (const toml::parse_error& error) {
    refuse(error.source(), std::string(error.description()));
  }
}

}  // namespace runner
