// Linked last into every submission, so that these run before and after its own initialisers.

extern "C" void assayInitialisersBegin();
extern "C" void assayInitialisersEnd();

[[gnu::constructor(101)]] static void first() { assayInitialisersBegin(); }
[[gnu::constructor]] static void last() { assayInitialisersEnd(); }
