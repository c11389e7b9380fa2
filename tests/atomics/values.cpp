// Atomics without contention: every thread has a cell to itself.
#include "common/harness.h"
#include "tests/atomics/atomic_run.h"
#include "tests/atomics/lone_calls.h"

namespace hipcts {
namespace {

void check_values(const AtomicOverload& overload) {
  const AtomicWork work = one_cell_each(overload);
  for (const CellPlace place : {CellPlace::device, CellPlace::shared}) {
    AtomicRun run(overload, place, work);
    for (const AtomicForm form :
         {AtomicForm::plain, AtomicForm::result_unused, AtomicForm::generic_pointer}) {
      run.start(form);
      expect_each_call_alone(run.subject(), overload, work, run.finish());
    }
  }
}

CONFORMANCE_TABLE(AtomicValues) {
  for (const AtomicOverload& overload : atomic_overloads()) {
    const bool common_type = overload.type_name == "Unsigned" || overload.type_name == "Float";
    const bool smoke = common_type && overload.function.starts_with("atomic") &&
                       !overload.function.ends_with("_system");
    const std::string promise =
        fmt::format("In global and shared memory, {} stores {}{}.", overload.function,
                    what_is_stored(overload.operation),
                    overload.returns_value() ? " and returns the old value" : "");
    add_test("AtomicValues", overload.test_name(),
             {covers(overload.function), from_level(smoke ? Level::smoke : Level::standard),
              promises(promise, overload.written_in())},
             [=] { check_values(overload); });
  }
}

}  // namespace
}  // namespace hipcts
