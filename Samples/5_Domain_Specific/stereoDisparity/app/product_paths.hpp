#pragma once

#include "stereoDisparity/app/options.hpp"

namespace rungs::stereo {

// Names the products that a run should leave though the user did not, turns a sequence's folders
// into patterns, and refuses names that cannot work.
void settle_product_paths(Options& options, bool needs_a_result);

}  // namespace rungs::stereo
