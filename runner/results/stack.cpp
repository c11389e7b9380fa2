#include "runner/results/stack.h"

#include <fmt/format.h>

namespace runner {
namespace {

// "libamdhip64" for any version of it, so that two versions are compared with each other.
std::string library_name(const std::string& path) {
  const std::string file = path.substr(path.rfind('/') + 1);
  return file.substr(0, file.find(".so"));
}

Facts flatten(const Stack& stack) {
  Facts facts{{"simulated", stack.simulated ? "yes" : "no"},
              {"checked", stack.checked ? "yes" : "no"},
              {"device_count", std::to_string(stack.device_count)}};
  for (const auto& [name, member] : kStackTexts) facts[name] = stack.*member;
  for (const auto& [name, version] : stack.firmware) facts["firmware " + name] = version;
  for (const auto& [name, value] : stack.environment) facts["$" + name] = "'" + value + "'";
  for (const auto& [path, build_id] : stack.libraries) {
    facts[library_name(path) + " path"] += path;
    facts[library_name(path) + " build id"] += build_id;
  }
  return facts;
}

Facts essential_facts(Stack stack) {
  if (stack.simulated) {
    stack.kernel = stack.amdgpu = "";
    stack.firmware.clear();
  }
  Facts facts = flatten(stack);
  std::erase_if(facts, [](const auto& fact) {
    const std::string& name = fact.first;
    return name == "device_count" || name.ends_with(" path") || name.ends_with("_VISIBLE_DEVICES");
  });
  return facts;
}

}  // namespace

Strings differences(Facts a, Facts b) {
  for (const auto& fact : b) a.try_emplace(fact.first);
  const auto shown = [](const std::string& value) { return value.empty() ? "(none)" : value; };
  Strings lines;
  for (const auto& [name, value] : a) {
    if (value != b[name]) {
      lines.push_back(fmt::format("{}: {} -> {}", name, shown(value), shown(b[name])));
    }
  }
  return lines;
}

std::string describe(const Stack& stack) {
  return fmt::format("HIP {} (headers {}, {}{}{}) on {}, {}{}", stack.hip_version,
                     stack.header_version, stack.compiler,
                     stack.device_flags.empty() ? "" : " with ", stack.device_flags, stack.arch,
                     stack.device, stack.simulated ? ", SIMULATED GPU" : "");
}

Strings differences(const Stack& a, const Stack& b) { return differences(flatten(a), flatten(b)); }

Strings essential_differences(const Stack& a, const Stack& b) {
  return differences(essential_facts(a), essential_facts(b));
}

std::string lost_devices(const Stack& before, const Stack& now) {
  const auto choice_of_gpus = [](Facts environment) {
    std::erase_if(environment,
                  [](const auto& fact) { return !fact.first.ends_with("_VISIBLE_DEVICES"); });
    return environment;
  };
  if (now.device_count >= before.device_count || now.simulated != before.simulated ||
      choice_of_gpus(before.environment) != choice_of_gpus(now.environment)) {
    return "";
  }
  return fmt::format("HIP counts {}, and counted {} before", counted(now.device_count, "GPU"),
                     before.device_count);
}

}  // namespace runner
