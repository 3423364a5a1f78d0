// Takes the place of two functions of a prebuilt Catch2, which would report crashes in the runner's
// stead. A copy that is built from source is told not to by a macro.

// NOLINTBEGIN(readability-identifier-naming): Catch2's names
namespace Catch {

class FatalConditionHandler {
    void engage_platform();
    void disengage_platform() noexcept;
};

void FatalConditionHandler::engage_platform() {}
void FatalConditionHandler::disengage_platform() noexcept {}

}  // namespace Catch
// NOLINTEND(readability-identifier-naming)
