#include "runner/commands/used_names.h"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>

#include "runner/execution/process.h"
#include "runner/support/error.h"
#include "runner/support/files.h"

namespace runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxSourceMebibytes = 256;
constexpr const char* kChevrons = "<<<";
constexpr std::string_view kPerThread = "_spt";

const Strings kSourceFiles{"*.c",   "*.cc",  "*.cpp", "*.cxx", "*.c++", "*.cppm", "*.cu",
                           "*.h",   "*.hh",  "*.hpp", "*.hxx", "*.h++", "*.cuh",  "*.hip",
                           "*.inc", "*.inl", "*.ipp", "*.tpp", "*.tcc"};
const Strings kBuildFiles{"cmakelists.txt", "*.cmake", "*makefile*", "*.mk", "meson.build"};

// The first name stands for the second, too. Later rows build on earlier ones.
constexpr std::pair<const char*, const char*> kImplied[] = {
    {"__hipPushCallConfiguration", "hipLaunchKernelGGL"},
    {"hipLaunchKernelGGL", kChevrons},
    {kChevrons, "hipLaunchKernel"},
    {kChevrons, "__hipPushCallConfiguration"},
    {kChevrons, "__hipPopCallConfiguration"},
    {"hipExtLaunchKernelGGL", "hipExtLaunchKernel"},
    {"hipExtLaunchKernel", "hipExtLaunchKernelGGL"},
    {"__hipRegisterManagedVar", "__managed__"},
    {"__hipRegisterTexture", "texture"},
};

void add_implied(Names& names) {
  for (const auto& [name, implied] : kImplied) {
    if (names.contains(name)) names.insert(implied);
  }
}

bool is_in_name(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

// Strings are read too, since they may hold source for hipRTC.
void add_identifiers(std::string_view text, Names& names) {
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    std::size_t end = at + 1;
    if (is_in_name(c)) {
      while (end < text.size() && is_in_name(text[end])) ++end;
      names.emplace(text.substr(at, end - at));
    } else if (c == '\n' || c == '\r' || c == '"') {
      in_string = c == '"' && !in_string;
    } else if (c == '\\' || (c == '\'' && !in_string && text.substr(at).starts_with("'\""))) {
      ++end;
    } else if (c == '<' && text.substr(at).starts_with(kChevrons)) {
      names.insert(kChevrons);
    } else if (c == '/' && !in_string && text.substr(at).starts_with("//")) {
      end = text.find_first_of("\r\n", at);
    } else if (c == '/' && !in_string && text.substr(at).starts_with("/*")) {
      end = std::min(text.find("*/", at + 2), text.size()) + 2;
    }
    at = end;
  }
}

// Follows no link to a folder, and enters no hidden one, such as .git.
std::vector<fs::path> files_under(const std::string& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  return files;
}

void add_per_thread_forms(Names& names) {
  Names forms{"hipStreamPerThread"};
  for (const std::string& name : names) {
    if (name.starts_with("hip")) forms.insert(name + std::string(kPerThread));
  }
  names.merge(forms);
}

// "hipMemcpy_spt@hip_5.2", or "hipExtModuleLaunchKernel(ihipModuleSymbol_t*, ...)@hip_4.2".
void add_imported(std::string_view symbol, Names& names) {
  std::string name(symbol.substr(0, symbol.find_first_of("@(< ")));
  if (!name.starts_with("hip") && !name.starts_with("__hip")) return;
  // The headers rename a function when its structures change.
  if (matches_any({"*R0[0-9]00"}, name)) name.resize(name.rfind('R'));
  names.insert(name);
  if (!name.ends_with(kPerThread)) return;
  names.insert({name.substr(0, name.size() - kPerThread.size()), "hipStreamPerThread"});
}

}  // namespace

Names names_imported_by(const std::string& binary) {
  Process nm({"nm", "--dynamic", "--undefined-only", "--demangle", "--portability",
              fs::absolute(binary).string()});
  std::string output;
  while (nm.read(output)) continue;
  if (!nm.ended_well()) {
    throw InvalidRun(fmt::format("nm, of binutils, cannot list the imports of {}: {}", binary,
                                 first_line_of(output, 400)));
  }
  Names names;
  for (const std::string& line : split(output, '\n')) add_imported(line, names);
  if (names.empty()) {
    throw InvalidRun(binary +
                     " imports no HIP function. Name the linked program or shared library that "
                     "calls HIP, or use --source");
  }
  add_implied(names);
  return names;
}

Names names_used_in(const std::string& path) {
  const bool is_folder = fs::is_directory(path);
  Names names;
  bool has_source = false;
  bool is_per_thread = false;
  for (const fs::path& file : is_folder ? files_under(path) : std::vector<fs::path>{path}) {
    const std::string name = lowercase(file.filename());
    const bool is_source = !is_folder || matches_any(kSourceFiles, name);
    if (!is_source && !matches_any(kBuildFiles, name)) continue;
    const std::string text = read_file(file, kMaxSourceMebibytes);
    for (const char* words : {"HIP_API_PER_THREAD_DEFAULT_STREAM", "default-stream=per-thread"}) {
      is_per_thread |= text.find(words) != std::string::npos;
    }
    if (!is_source) continue;
    if (!is_folder && text.find('\0') != std::string::npos) {
      throw InvalidRun(path + " is not text in UTF-8; for a binary, use --program");
    }
    has_source = true;
    add_identifiers(text, names);
  }
  if (!has_source) {
    throw InvalidRun(fmt::format("{} holds no file such as {}; name any other source file itself",
                                 path, join(kSourceFiles, " ")));
  }
  add_implied(names);
  if (is_per_thread) add_per_thread_forms(names);
  return names;
}

}  // namespace runner
