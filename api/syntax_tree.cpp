#include "api/syntax_tree.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace api {
namespace {

std::string name_if_of_hip(const std::filesystem::path& file) {
  const std::string name = file.filename();
  const std::string folder = file.parent_path().filename();
  return folder == "hip" || folder == "amd_detail" || name.starts_with("__clang_hip_") ? name : "";
}

bool is_kept(Node& node) {
  if (node.kind == "CompoundStmt") node.inner.clear();  // marks a definition
  if (node.kind == "CompoundStmt" || node.kind == "DeprecatedAttr") return true;
  if (!node.kind.ends_with("Decl") || node.is_implicit) return false;
  const bool encloses = node.kind == "NamespaceDecl" || node.kind == "LinkageSpecDecl";
  return !node.header.empty() || encloses;
}

class TreeReader final : public nlohmann::json::json_sax_t {
 public:
  Node root;

  bool key(string_t& text) override {
    key_ = text;
    return true;
  }

  bool string(string_t& text) override {
    const Scope scope = scopes_.empty() ? Scope::other : scopes_.back();
    if (key_ == "file" && scope != Scope::includer) header_ = name_if_of_hip(text);
    if (key_ == "qualType" && scope == Scope::type) nodes_.back().type = text;
    if (scope != Scope::node) return true;
    if (key_ == "kind") nodes_.back().kind = text;
    if (key_ == "name") nodes_.back().name = text;
    if (key_ == "mangledName") nodes_.back().mangled_name = text;
    return true;
  }

  bool boolean(bool value) override {
    if (key_ == "isImplicit" && scopes_.back() == Scope::node) nodes_.back().is_implicit = value;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    const Scope around = scopes_.empty() ? Scope::inner : scopes_.back();
    Scope scope = key_ == "includedFrom" ? Scope::includer : Scope::other;
    if (around == Scope::node && key_ == "loc") scope = Scope::location;
    if (around == Scope::node && key_ == "type") scope = Scope::type;
    if (around == Scope::inner) {
      scope = Scope::node;
      nodes_.emplace_back();
    }
    scopes_.push_back(scope);
    return true;
  }

  bool end_object() override {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    // A location names its file only if the one before it had another.
    if (scope == Scope::location) nodes_.back().header = header_;
    if (scope != Scope::node) return true;
    Node node = std::move(nodes_.back());
    nodes_.pop_back();
    if (nodes_.empty()) {
      root = std::move(node);
    } else if (is_kept(node)) {
      nodes_.back().inner.push_back(std::move(node));
    }
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    const bool is_inner = key_ == "inner" && scopes_.back() == Scope::node;
    scopes_.push_back(is_inner ? Scope::inner : Scope::other);
    return true;
  }

  bool end_array() override {
    scopes_.pop_back();
    return true;
  }

  bool null() override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  enum class Scope { node, inner, location, includer, type, other };

  std::vector<Scope> scopes_;
  std::vector<Node> nodes_;
  std::string key_;
  std::string header_;
};

}  // namespace

bool Node::has(std::string_view inner_kind) const {
  return std::ranges::find(inner, inner_kind, &Node::kind) != inner.end();
}

Node read_syntax_tree(std::FILE* json) {
  TreeReader reader;
  // With several GPU architectures, another tree would follow.
  if (!nlohmann::json::sax_parse(json, &reader, nlohmann::json::input_format_t::json, false)) {
    throw std::runtime_error("the compiler gave no whole syntax tree");
  }
  return std::move(reader.root);
}

}  // namespace api
