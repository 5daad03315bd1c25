#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace rungs::test {

// Runs a check once for each instruction set that was built and that this processor has.
template <class Check>
void on_every_vector_target(Check check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace rungs::test
