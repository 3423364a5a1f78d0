// Linked into every submission, to run before the submission's own initialisers.

extern "C" void assayInitialisersBegin(void (*marker)());

[[gnu::constructor(101)]] static void marker() { assayInitialisersBegin(marker); }
