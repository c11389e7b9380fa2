// hipcts-reproducers, with a `hipcc` that makes a shell script of a reproducer's second line.
#include "selftest/runner/sandbox.h"

namespace selftest {

class Reproducers : public Sandbox {
 protected:
  static constexpr const char* kShows = "echo 'x: got 1, want 2'; exit 1";

  void SetUp() override {
    Sandbox::SetUp();
    write("hipcc", R"(#!/bin/bash
      echo "$*" >>../../../compiled
      body=$(sed -n 2p "${@: -3:1}")
      [[ $body != error ]] && printf '#!/bin/bash\n%s\n' "$body" >"${@: -1}" && chmod +x "${@: -1}")");
    run(0,
        "chmod +x hipcc; mkdir -p e/reproducers; hipcts-run --target sim --filter "
        "'Good.First:Skips.*'");
    see_newest("5.2.21153");
  }

  void see_newest(const std::string& version) {
    write("e/seen.toml", "seen = [{runtime = '5.2.21153'}, {runtime = '" + version + "'}]");
  }

  void write_entry(const std::string& rest, const std::string& tests = "Good.First") {
    write("e/a.toml", "[[defect]]\nid = 'a'\nsummary = 's'\nevidence = 'e'\ntests = '" + tests +
                          "'\nfails = {how = 'crash'}\n" + rest);
  }

  void try_with(int status, const std::string& body, const std::string& flags = "") {
    write("e/reproducers/a.hip", "// hipcc " + flags + "a.hip -o a && ./a\n" + body + "\n");
    run(status, "PATH=$PWD:$PATH hipcts-reproducers results --expectations-dir e --out built");
  }
};

TEST_F(Reproducers, MustShowTheDefectWhereTheEntryApplies) {
  write_entry("stacks = {arch = 'gfx90a'}");
  try_with(0, kShows);
  for (const char* body : {"exit 0", "exit 2", "exit 1", "kill -SEGV $$", "error"})
    try_with(1, body);
  try_with(1, std::string("echo 'hipsim: not simulated: x'; ") + kShows);
  write_entry("intermittent = true");
  try_with(0, "exit 0");
  write_entry("", "Skips.*");
  try_with(0, "exit 2");
}

TEST_F(Reproducers, MustNotShowItElsewhere) {
  write_entry("stacks = {arch = 'gfx1100'}");
  for (const char* body : {"exit 0", "exit 2"}) try_with(0, body);
  for (const char* body : {kShows, "exit 3", "error"}) try_with(1, body);
  see_newest("7.2.1");
  try_with(0, "error");
}

TEST_F(Reproducers, AreJudgedByTheirOwnFlagsAndCompiledOnce) {
  write_entry("stacks = {device_flags = '-O0'}");
  try_with(0, kShows, "-O0 ");
  try_with(0, kShows, "-O0 ");
  try_with(1, kShows);
  EXPECT_EQ(read("compiled"),
            "--offload-arch=gfx90a -O0 a.hip -o a\n--offload-arch=gfx90a a.hip -o a\n");
}

TEST_F(Reproducers, NoEntryMayLackItsRatingOrItsReproducer) {
  const std::string check = "hipcts-reproducers --expectations-dir e";
  const auto expect_gap = [&](const std::string& words) {
    run(1, check);
    expect_output(words);
  };
  write_entry("basis = 'hip'");
  expect_gap("a has no impact");
  write_entry("impact = 'wrong-status'");
  expect_gap("a has no basis");
  write_entry("impact = 'leak'\nbasis = 'hip'\nstacks = {runtime = '<6'}");
  expect_gap("has no reproducer");
  see_newest("7.2.1");
  run(0, check);
  write("e/reproducers/a.hip", "// hipcc b.hip -o b && ./b\n");
  expect_gap("whose first line is not");
  run(0, "mv e/reproducers/{a,b}.hip");
  expect_gap("b.hip is named after no defect");
}

}  // namespace selftest
