// Slips in a call of `malloc`.

#include "source/edit_list.hpp"
#include "util/format.hpp"

namespace assay::edits {
namespace {

void editAllocation(EditList& edits, std::size_t name) {
    const Tokens& tokens = edits.tokens;
    const Span size{name + 2, tokens.partnerOf(name + 1)};
    const auto offer = [&](Span span, const std::string& text, const char* slip, int rarity) {
        edits.replace(span, text, slip, rarity).kin = format("{}\n{}", slip, rarity);
    };
    const char* tooSmall = "a block of memory is too small";
    const std::string bytes = tokens.textOf(size);
    if (tokens.find(size, {"+"}) == size.end)
        offer(size, bytes + " + 1", "a block of memory is a byte too small", 26);
    offer({name, size.end}, "calloc(1, " + bytes, "a block of memory has no first value", 34);

    const std::vector<Span> factors = tokens.split(size, {"*"});
    for (const Span factor : factors) {
        if (factors.size() > 1 && !factor.empty() && tokens[factor.first] != "sizeof")
            offer(factor, format("({} + 1)", tokens.textOf(factor)), tooSmall, 28);
    }
    // As in `cells = (int*) malloc(n)`.
    const std::size_t equals = tokens[name - 1] == ")" ? tokens.partnerOf(name - 1) - 1 : name - 1;
    if (!tokens.mentions(size, "sizeof") && tokens[equals] == "=" && tokens.isName(equals - 1) &&
        tokens[equals - 2] != "." && tokens[equals - 2] != "->") {
        offer(size,
              format("{} * sizeof *{}", size.size() == 1 ? bytes : "(" + bytes + ")",
                     tokens[equals - 1]),
              tooSmall, 20);
    }
}

}  // namespace

void editMemory(EditList& edits) {
    for (const std::size_t at : edits.ownCode()) {
        if (edits.tokens[at] == "malloc" && edits.tokens[at + 1] == "(" &&
            edits.tokens[at + 2] != ")")
            editAllocation(edits, at);
    }
}

}  // namespace assay::edits
