# The small libraries. An installed one is always taken. For one that is missing, a pinned release is
# built along with the suite.
option(HIPCTS_DOWNLOAD_LIBRARIES "Download a pinned release of each library that is missing" ON)
set(HIPCTS_ARCHIVE_DIR "" CACHE PATH "Holds those releases' archives, for a machine without network")

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
# Conda tells CMake of its environment only if that has a compiler.
list(APPEND CMAKE_SYSTEM_PREFIX_PATH $ENV{CONDA_PREFIX})

# Unpacks a release from GitHub, and sets `source` to its folder.
function(hipcts_fetch repository tag sha256)
  get_filename_component(name "${repository}" NAME)
  string(REGEX REPLACE "^v" "" version "${tag}")
  set(url "https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz")
  get_filename_component(archive "${HIPCTS_ARCHIVE_DIR}/${name}-${version}.tar.gz" ABSOLUTE)
  string(TOLOWER "${name}" key)
  string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${name}" unpacked_copy)
  string(CONCAT advice "install it, or save ${url} as ${name}-${version}.tar.gz in the folder "
                       "that -DHIPCTS_ARCHIVE_DIR names")
  if(HIPCTS_ARCHIVE_DIR AND EXISTS "${archive}")
    set(url "${archive}")
  elseif(NOT ${unpacked_copy} AND NOT EXISTS "${FETCHCONTENT_BASE_DIR}/${key}-src/CMakeLists.txt")
    if(HIPCTS_ARCHIVE_DIR OR NOT HIPCTS_DOWNLOAD_LIBRARIES)
      message(FATAL_ERROR "${name} is missing: ${advice}.")
    endif()
    message(NOTICE "${name} is missing, so it is downloaded. Without network, ${advice}.")
  endif()
  # The subfolder does not exist, so the library's own CMake project is not run.
  FetchContent_Declare(${key} URL "${url}" URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${key})
  set(source "${${key}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# Makes `target` of a library's headers in FOLDERS, and of any SOURCES.
function(hipcts_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;SOURCES;LINK")
  string(MAKE_C_IDENTIFIER "library_${target}" name)
  if(arg_SOURCES)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_compile_options(${name} PRIVATE -O1 -w)
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${arg_FOLDERS})
  target_link_libraries(${name} ${scope} ${arg_LINK})
  add_library(${target} ALIAS ${name})
endfunction()

find_package(fmt 8 QUIET)
if(NOT fmt_FOUND)
  hipcts_fetch(fmtlib/fmt 10.2.1 1250e4cc58bf06ee631567523f48848dc4596133e163f02615c97f78bab6c811)
  hipcts_add_library(fmt::fmt FOLDERS "${source}/include" SOURCES "${source}/src/format.cc")
  hipcts_add_library(fmt::fmt-header-only LINK fmt::fmt)
endif()

find_package(CLI11 2.1 QUIET)
if(NOT CLI11_FOUND)
  hipcts_fetch(CLIUtils/CLI11 v2.3.2 aac0ab42108131ac5d3344a9db0fdf25c4db652296641955720a4fbe52334e22)
  hipcts_add_library(CLI11::CLI11 FOLDERS "${source}/include")
endif()

if(HIPCTS_BUILD_SUITE OR HIPCTS_BUILD_RUNNER)
  find_package(nlohmann_json 3.10 QUIET)
  if(NOT nlohmann_json_FOUND)
    hipcts_fetch(nlohmann/json v3.11.3 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
    hipcts_add_library(nlohmann_json::nlohmann_json FOLDERS "${source}/include")
  endif()
endif()

if(HIPCTS_BUILD_SUITE OR HIPCTS_BUILD_SELFTESTS)
  # Some systems package GoogleMock apart, and GoogleTest's own file then refers to it in vain.
  find_path(HIPCTS_GMOCK_INCLUDE_DIR gmock/gmock.h HINTS ${GTest_ROOT} ENV CPATH PATH_SUFFIXES include)
  if(HIPCTS_GMOCK_INCLUDE_DIR OR GTest_DIR)
    find_package(GTest 1.11 CONFIG QUIET)
  endif()
  if(NOT GTest_FOUND)
    hipcts_fetch(google/googletest v1.14.0
                 8ad598c73ad796e0d8280b082cebd82a630d73e73cd3c70057938a6501bba5d7)
    hipcts_add_library(GTest::gtest FOLDERS "${source}/googletest" "${source}/googletest/include"
                       SOURCES "${source}/googletest/src/gtest-all.cc" LINK Threads::Threads)
    hipcts_add_library(GTest::gtest_main SOURCES "${source}/googletest/src/gtest_main.cc"
                       LINK GTest::gtest)
    hipcts_add_library(GTest::gmock FOLDERS "${source}/googlemock" "${source}/googlemock/include"
                       SOURCES "${source}/googlemock/src/gmock-all.cc" LINK GTest::gtest)
  endif()
endif()

# The runner travels to other machines, so it takes toml++ as headers and pugixml as an archive.
if(HIPCTS_BUILD_RUNNER)
  find_path(HIPCTS_TOML_INCLUDE_DIR toml++/toml.h HINTS ENV CPATH)
  if(HIPCTS_TOML_INCLUDE_DIR)
    hipcts_add_library(hipcts::toml FOLDERS "${HIPCTS_TOML_INCLUDE_DIR}")
  else()
    hipcts_fetch(marzer/tomlplusplus v3.3.0
                 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
    hipcts_add_library(hipcts::toml FOLDERS "${source}/include")
  endif()

  find_path(HIPCTS_PUGIXML_INCLUDE_DIR pugixml.hpp HINTS ENV CPATH)
  find_library(HIPCTS_PUGIXML_LIBRARY NAMES libpugixml.a pugixml NAMES_PER_DIR HINTS ENV LIBRARY_PATH)
  if(HIPCTS_PUGIXML_INCLUDE_DIR AND HIPCTS_PUGIXML_LIBRARY)
    hipcts_add_library(hipcts::pugixml FOLDERS "${HIPCTS_PUGIXML_INCLUDE_DIR}"
                       LINK "${HIPCTS_PUGIXML_LIBRARY}")
  else()
    hipcts_fetch(zeux/pugixml v1.14 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)
    hipcts_add_library(hipcts::pugixml FOLDERS "${source}/src" SOURCES "${source}/src/pugixml.cpp")
  endif()

  # From mid-2023 RE2 needs Abseil, and then only its shared library is whole.
  find_path(HIPCTS_RE2_INCLUDE_DIR re2/re2.h HINTS ENV CPATH)
  set(names libre2.a re2)
  if(HIPCTS_RE2_INCLUDE_DIR)
    file(STRINGS "${HIPCTS_RE2_INCLUDE_DIR}/re2/re2.h" needs_abseil REGEX "^#include .absl/")
    if(needs_abseil)
      set(names libre2.so)
    endif()
  endif()
  find_library(HIPCTS_RE2_LIBRARY NAMES ${names} NAMES_PER_DIR HINTS ENV LIBRARY_PATH)
  if(HIPCTS_RE2_INCLUDE_DIR AND HIPCTS_RE2_LIBRARY)
    hipcts_add_library(hipcts::re2 FOLDERS "${HIPCTS_RE2_INCLUDE_DIR}" LINK "${HIPCTS_RE2_LIBRARY}")
  else()
    hipcts_fetch(google/re2 2023-03-01 7a9a4824958586980926a300b4717202485c4b4115ac031822e29aa4ef207e48)
    file(GLOB sources "${source}/re2/*.cc")
    hipcts_add_library(hipcts::re2 FOLDERS "${source}" LINK Threads::Threads
                       SOURCES ${sources} "${source}/util/rune.cc" "${source}/util/strutil.cc")
  endif()
endif()

# MPFR is not small, and GCC itself needs it, so every system has a package.
if(HIPCTS_BUILD_SUITE)
  find_path(HIPCTS_MPFR_INCLUDE_DIR mpfr.h HINTS ENV CPATH)
  find_path(HIPCTS_GMP_INCLUDE_DIR gmp.h HINTS ENV CPATH)
  find_library(HIPCTS_MPFR_LIBRARY mpfr HINTS ENV LIBRARY_PATH)
  if(NOT HIPCTS_MPFR_INCLUDE_DIR OR NOT HIPCTS_GMP_INCLUDE_DIR OR NOT HIPCTS_MPFR_LIBRARY)
    message(FATAL_ERROR "MPFR or GMP is missing. Install libmpfr-dev or mpfr-devel, or take mpfr "
                        "from a module, Spack or conda and add its prefix to CMAKE_PREFIX_PATH.")
  endif()
  hipcts_add_library(hipcts::mpfr FOLDERS "${HIPCTS_MPFR_INCLUDE_DIR}" "${HIPCTS_GMP_INCLUDE_DIR}"
                     LINK "${HIPCTS_MPFR_LIBRARY}")
endif()
