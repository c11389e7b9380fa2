#include "runner/results/secrets.h"

#include <fmt/format.h>
#include <unistd.h>

#include "runner/support/pattern.h"

namespace runner {
namespace {

// From clr's flags.hpp, ROCr's flag.h, and the manuals of HIP, comgr and CUDA.
constexpr std::string_view kKnownSettings =
    " "
    "AMD_COMGR_CACHE AMD_COMGR_EMIT_VERBOSE_LOGS AMD_COMGR_REDIRECT_LOGS AMD_COMGR_SAVE_TEMPS "
    "AMD_COMGR_USE_VFS AMD_CPU_AFFINITY AMD_DIRECT_DISPATCH AMD_LOG_LEVEL AMD_LOG_LEVEL_FILE "
    "AMD_LOG_MASK AMD_OPT_FLUSH AMD_SERIALIZE_COPY AMD_SERIALIZE_KERNEL "
    "CUDA_DEVICE_MAX_CONNECTIONS CUDA_DEVICE_ORDER CUDA_FORCE_PTX_JIT CUDA_LAUNCH_BLOCKING "
    "CUDA_MANAGED_FORCE_DEVICE_ALLOC CUDA_MODULE_LOADING CUDA_VERSION CUDA_VISIBLE_DEVICES "
    "DEBUG_CLR_BLIT_KERNARG_OPT DEBUG_CLR_GRAPH_PACKET_CAPTURE DEBUG_CLR_KERNARG_HDP_FLUSH_WA "
    "DEBUG_CLR_LIMIT_BLIT_WG DEBUG_CLR_MAX_BATCH_SIZE DEBUG_HIP_7_PREVIEW DEBUG_HIP_BLOCK_SYNC "
    "DEBUG_HIP_DYNAMIC_QUEUES DEBUG_HIP_FORCE_ASYNC_QUEUE DEBUG_HIP_FORCE_GRAPH_QUEUES "
    "DEBUG_HIP_GRAPH_BATCH_SIZE DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING DEBUG_HIP_KERNARG_COPY_OPT "
    "DEBUG_HIP_MEM_POOL_VMHEAP "
    "GPU_BLIT_ENGINE_TYPE GPU_DEVICE_ORDINAL GPU_DUMP_CODE_OBJECT GPU_ENABLE_COOP_GROUPS "
    "GPU_ENABLE_PAL GPU_ENABLE_WAVE32_MODE GPU_ENABLE_WGP_MODE GPU_FLUSH_ON_EXECUTION "
    "GPU_FORCE_64BIT_PTR GPU_FORCE_BLIT_COPY_SIZE GPU_FORCE_QUEUE_PROFILING GPU_IMAGE_DMA "
    "GPU_MAX_HEAP_SIZE GPU_MAX_HW_QUEUES GPU_MAX_REMOTE_MEM_SIZE GPU_MAX_WORKGROUP_SIZE "
    "GPU_NUM_MEM_DEPENDENCY GPU_PINNED_MIN_XFER_SIZE GPU_PINNED_XFER_SIZE "
    "GPU_SINGLE_ALLOC_PERCENT GPU_STAGING_BUFFER_SIZE GPU_STREAMOPS_CP_WAIT "
    "HIPRTC_COMPILE_OPTIONS_APPEND HIPRTC_LINK_OPTIONS_APPEND HIPRTC_USE_RUNTIME_UNBUNDLER "
    "HIP_CLANG_PATH HIP_DEVICE_LIB_PATH HIP_ENABLE_DEFERRED_LOADING HIP_FORCE_DEV_KERNARG "
    "HIP_FORCE_QUEUE_PROFILING HIP_FORCE_SPIRV_CODEOBJECT HIP_HIDDEN_FREE_MEM HIP_HOST_COHERENT "
    "HIP_INITIAL_DM_SIZE HIP_LAUNCH_BLOCKING HIP_MEM_POOL_SUPPORT HIP_MEM_POOL_USE_VM HIP_PATH "
    "HIP_PLATFORM HIP_SKIP_ABORT_ON_GPU_ERROR HIP_TRACE_API HIP_USE_RUNTIME_UNBUNDLER "
    "HIP_VISIBLE_DEVICES HIP_VMEM_MANAGE_SUPPORT "
    "HSA_ALLOCATE_QUEUE_DEV_MEM HSA_COOP_CU_COUNT HSA_CU_MASK HSA_CU_MASK_SKIP_INIT "
    "HSA_DISABLE_CACHE HSA_DISABLE_COREDUMP_ON_EXCEPTION HSA_DISABLE_FRAGMENT_ALLOCATOR "
    "HSA_DISABLE_IMAGE HSA_ENABLE_DEBUG HSA_ENABLE_INTERRUPT HSA_ENABLE_IPC_MODE_LEGACY "
    "HSA_ENABLE_MWAITX HSA_ENABLE_PEER_SDMA HSA_ENABLE_SCRATCH_ALT "
    "HSA_ENABLE_SCRATCH_ASYNC_RECLAIM HSA_ENABLE_SDMA HSA_ENABLE_SDMA_GANG HSA_ENABLE_SRAMECC "
    "HSA_FORCE_FINE_GRAIN_PCIE HSA_FORCE_SDMA_SIZE HSA_MAX_QUEUES HSA_NO_SCRATCH_RECLAIM "
    "HSA_NO_SCRATCH_THREAD_LIMITER HSA_OVERRIDE_CPU_AFFINITY_DEBUG HSA_OVERRIDE_GFX_VERSION "
    "HSA_SCRATCH_MEM HSA_SCRATCH_SINGLE_LIMIT HSA_SCRATCH_SINGLE_LIMIT_ASYNC HSA_SVM_GUARD_PAGES "
    "HSA_TOOLS_LIB HSA_USERPTR_FOR_PAGED_MEM HSA_USE_SVM HSA_XNACK "
    "ROCR_VISIBLE_DEVICES ROC_ACTIVE_WAIT_TIMEOUT ROC_AQL_QUEUE_SIZE ROC_CPU_WAIT_FOR_SIGNAL "
    "ROC_ENABLE_LARGE_BAR ROC_ENABLE_PRE_VEGA ROC_GLOBAL_CU_MASK ROC_HMM_FLAGS ROC_P2P_SDMA_SIZE "
    "ROC_SIGNAL_POOL_SIZE ROC_SKIP_KERNEL_ARG_COPY ROC_SYSTEM_SCOPE_SIGNAL ROC_USE_FGS_KERNARG ";

constexpr std::string_view kHidden = "hidden:";

bool suggests_secret(const std::string& name) {
  static const Pattern kSecret("key|token|secret|pass|credential|auth|cookie");
  return kSecret.occurs_in(lowercase(name)) && !is_known_setting(name);
}

bool is_unknown_setting(const std::string& name) {
  static const Pattern kSetting("^(HIP|HSA|GPU|ROCR|AMD|ROC|CUDA)_");
  return kSetting.occurs_in(name) && !is_known_setting(name);
}

// The name may follow others, as in --export=ALL,TOKEN=1234. The rest of the word is its value.
std::string without_secret_assignment(std::string_view word) {
  static const Pattern kName("[-[:alnum:]_]+=");
  std::string_view rest = word;
  for (std::string_view found; !(found = kName.first_in(rest)).empty();) {
    rest = after(found, rest);
    const std::string name(found.substr(0, found.size() - 1));
    if (!suggests_secret(name) && !is_unknown_setting(name)) continue;
    if (rest.starts_with('$') || rest.starts_with("\"$")) break;
    std::string start(before(rest, word));
    std::erase_if(start, [](char c) { return c == '\'' || c == '"'; });
    return shell_line({start}) + (name.starts_with('-') ? "hidden" : "\"$" + name + "\"");
  }
  return std::string(word);
}

}  // namespace

bool is_known_setting(const std::string& name) {
  static const Pattern kOverrideForOneGpu("^HSA_OVERRIDE_GFX_VERSION_[0-9]+$");
  return kKnownSettings.find(" " + name + " ") != std::string_view::npos ||
         kOverrideForOneGpu.occurs_in(name);
}

std::string stored_value(const std::string& name, const std::string& value) {
  if (is_known_setting(name)) return value;
  return std::string(kHidden) + digest_of(value + name).substr(0, 4);
}

Secrets::Secrets(const std::string& launcher) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    const std::string name = setting.substr(0, setting.find('='));
    const std::string value = setting.substr(std::min(name.size() + 1, setting.size()));
    const auto is_in_launcher = [&launcher](const std::string& text) {
      return launcher.find(text) != std::string::npos;
    };
    const bool is_passed =
        !value.starts_with('/') && !is_known_setting(name) &&
        (is_in_launcher("$" + name) || is_in_launcher("${" + name) || is_in_launcher(value));
    // A shorter value would be found where it is something else.
    if (value.size() >= 6 && (is_passed || suggests_secret(name))) values_[name] = value;
  }
}

std::string Secrets::removed_from(std::string text) const {
  for (const auto& [name, value] : values_) {
    text = replace_all(text, value, fmt::format("${{{}}}", name));
  }
  return text;
}

std::string without_secret_assignments(const std::string& line) {
  static const Pattern kWord(
      R"(([^[:space:]'"\]|\\.|'([^']|[[:space:]])*'|"([^"\]|\\.|[[:space:]])*")+)");
  std::string result;
  std::string_view rest = line;
  for (std::string_view word; !(word = kWord.first_in(rest)).empty();) {
    result += before(word, rest);
    rest = after(word, rest);
    result += without_secret_assignment(word);
  }
  return result.append(rest);
}

void hide_secrets(Results& results) {
  for (auto& [name, value] : results.stack.environment) {
    if (!value.starts_with(kHidden)) value = stored_value(name, value);
  }
  for (TestResult& test : results.tests) test.replay = without_secret_assignments(test.replay);
}

}  // namespace runner
