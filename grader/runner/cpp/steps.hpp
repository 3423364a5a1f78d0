#pragma once

/// What the meter shares with the hook that is linked into each submission. It includes nothing, so
/// that the hook compiles at once.
struct AssaySteps {
    __INT64_TYPE__ fuel;
    __UINTPTR_TYPE__ placeMask;  ///< 0 unless hot spots are wanted
    __UINTPTR_TYPE__ codeBase;
    __UINT64_TYPE__* countByPlace;
};

extern "C" {
extern AssaySteps assaySteps;
void assayOutOfFuel();
void assayInitialisersBegin(void (*marker)());
}
