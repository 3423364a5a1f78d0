// libFuzzer's way in. ASSAY_FUZZ_TARGET names the target; see scripts/fuzz.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("ASSAY_FUZZ_TARGET");
    static const auto target = assay::fuzzTargets().at(name != nullptr ? name : "");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
