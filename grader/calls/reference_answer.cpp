#include "calls/reference_answer.hpp"

#include "assay/codec.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"

namespace assay {

std::string recordOf(const ReferenceAnswer& answer) {
    wire::Writer writer;
    wire::encode(writer, answer);
    return toHex(writer.bytes);
}

ReferenceAnswer answerIn(const std::string& record) {
    const std::string bytes = fromHex(record);
    wire::Reader reader(bytes);
    ReferenceAnswer answer;
    wire::decode(reader, answer);
    return answer;
}

}  // namespace assay
